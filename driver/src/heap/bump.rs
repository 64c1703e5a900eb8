//! A short job's allocator: it hands out a fixed region and takes nothing back. Past that, and in any other job, glibc
//! does the work.
//!
//! On one glibc heap, a small file's two threads put each other to sleep several times, and a heap each costs as much
//! to set up. This saves 6% of the time.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ops::Range;
use std::ptr::copy_nonoverlapping;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::HUGE_PAGE;

/// A usual file takes 2 or 3 MiB.
const SIZE: usize = 5 * HUGE_PAGE;
/// What a thread takes at once for its small blocks.
const CHUNK: usize = 32 << 10;
/// That of a chunk. Channels ask for as much.
const ALIGN: usize = 128;
const UNOPENED: usize = usize::MAX;

static mut REGION: [u8; SIZE] = [0; SIZE];
/// The offset of what no thread has taken.
static UNTAKEN: AtomicUsize = AtomicUsize::new(UNOPENED);

thread_local! {
    /// The offsets that are left of this thread's chunk.
    static OWN: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

struct Bump;

#[global_allocator]
static ALLOCATOR: Bump = Bump;

fn region() -> *mut u8 {
    (&raw mut REGION).cast()
}

/// Starts to serve, and returns the addresses that it will use.
pub(super) fn open() -> Range<usize> {
    let start = region().addr();
    _ = UNTAKEN.compare_exchange(UNOPENED, start.next_multiple_of(HUGE_PAGE) - start, Relaxed, Relaxed);
    start.next_multiple_of(HUGE_PAGE)..start + SIZE
}

fn holds(block: *mut u8) -> bool {
    block.addr().wrapping_sub(region().addr()) < SIZE
}

/// The block is zeroed, since no byte is given out twice.
#[inline]
fn take(layout: Layout) -> Option<*mut u8> {
    let (next, end) = OWN.get();
    let start = next + (region().addr().wrapping_add(next).wrapping_neg() & (layout.align() - 1));
    if start + layout.size() <= end {
        OWN.set((start + layout.size(), end));
        return Some(region().wrapping_add(start));
    }
    if UNTAKEN.load(Relaxed) < SIZE { take_chunk(layout) } else { None }
}

#[inline(never)]
fn take_chunk(layout: Layout) -> Option<*mut u8> {
    let is_small = layout.size() <= CHUNK / 8;
    let size = if is_small { CHUNK } else { layout.size().min(SIZE).next_multiple_of(ALIGN) };
    let start = UNTAKEN.fetch_add(size, Relaxed);
    if start + size >= SIZE || layout.align() > ALIGN {
        super::prepare_main_heap();
        return None;
    }
    if is_small {
        OWN.set((start + layout.size(), start + CHUNK));
    }
    Some(region().wrapping_add(start))
}

// SAFETY: `take` gives each byte of the region to one caller only, and aligned. Every other block is the system's.
unsafe impl GlobalAlloc for Bump {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises hold for `System` too, here and below.
        take(layout).unwrap_or_else(|| unsafe { System.alloc(layout) })
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        take(layout).unwrap_or_else(|| unsafe { System.alloc_zeroed(layout) })
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if !holds(block) {
            // SAFETY: as above.
            unsafe { System.dealloc(block, layout) }
        }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above; and the new block is another, with room for what is copied.
        unsafe {
            if !holds(block) {
                return System.realloc(block, layout, size);
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                copy_nonoverlapping(block, moved, layout.size().min(size));
            }
            moved
        }
    }
}

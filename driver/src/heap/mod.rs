//! Puts the heaps on huge pages, which spares a compilation most of its page faults.
//!
//! An allocator such as mimalloc does the same, but spreads its size classes over twice the memory. Each thread keeps a
//! heap of its own: where cores share no cache, two threads on one heap are no faster than one.
//!
//! Every step is advice: if one fails, the heap works as before.

mod bump;

use std::hint::black_box;
use std::ops::Range;
use std::sync::Once;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use nix::libc::{
    M_ARENA_MAX, M_MMAP_THRESHOLD, M_TOP_PAD, M_TRIM_THRESHOLD, MADV_HUGEPAGE, madvise, malloc, mallopt, sbrk,
};

const HUGE_PAGE: usize = 2 << 20;
/// Address space only. A main heap that outgrows it continues on ordinary pages.
const RESERVED: usize = 256 << 20;
/// The size and the alignment of the heap that glibc gives any other thread.
const THREAD_HEAP: usize = 64 << 20;
/// The most that glibc allows.
const LARGEST_UNMAPPED: usize = 32 << 20;
/// So large that they come from the end of the heap. The main one has already served a command line of any length.
const MAIN_PROBE: usize = 16 << 20;
const THREAD_PROBE: usize = 256 << 10;

static IS_SHARED: AtomicBool = AtomicBool::new(false);

/// Must run once, before there is another thread. A job that `is_short` does not pay for a second heap.
pub fn prepare(is_short: bool) {
    if is_short {
        IS_SHARED.store(true, Relaxed);
        // SAFETY: no other thread runs.
        unsafe { mallopt(M_ARENA_MAX, 1) };
        ask_for_huge_pages(bump::open());
    } else {
        prepare_main_heap();
    }
}

fn prepare_main_heap() {
    static PREPARED: Once = Once::new();
    // SAFETY: `mallopt` takes the heap's lock, and `sbrk(0)` changes nothing.
    PREPARED.call_once(|| unsafe {
        mallopt(M_TOP_PAD, RESERVED as i32);
        mallopt(M_MMAP_THRESHOLD, LARGEST_UNMAPPED as i32);
        mallopt(M_TRIM_THRESHOLD, i32::MAX);
        move_to_huge_pages(MAIN_PROBE, |_| sbrk(0) as usize);
        mallopt(M_TOP_PAD, THREAD_HEAP as i32);
    });
}

/// For a thread that has just started.
pub fn prepare_thread() {
    if !IS_SHARED.load(Relaxed) {
        move_to_huge_pages(THREAD_PROBE, |free| free.next_multiple_of(THREAD_HEAP));
    }
}

/// Uses up this thread's heap as far as a huge page's boundary. `end` is told where its free part begins.
fn move_to_huge_pages(probe_size: usize, end: fn(usize) -> usize) {
    // SAFETY: the blocks are never used.
    unsafe {
        let probe = black_box(malloc(probe_size));
        if !probe.is_null() {
            let free = probe as usize + probe_size;
            let start = free.next_multiple_of(HUGE_PAGE);
            ask_for_huge_pages(start..end(free));
            black_box(malloc(start - free));
        }
    }
}

fn ask_for_huge_pages(addresses: Range<usize>) {
    // SAFETY: this changes the contents of no page.
    unsafe { madvise(addresses.start as *mut _, addresses.len(), MADV_HUGEPAGE) };
}

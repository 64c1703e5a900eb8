//! Puts glibc's heap on huge pages, which spares a compilation most of its page faults.
//!
//! An allocator such as mimalloc does the same, but spreads its size classes over twice the memory.

use nix::libc::{
    M_ARENA_MAX, M_MMAP_THRESHOLD, M_TOP_PAD, M_TRIM_THRESHOLD, MADV_HUGEPAGE, madvise, malloc, mallopt, sbrk,
};

const HUGE_PAGE: usize = 2 << 20;
/// Address space only. A heap that outgrows it continues on ordinary pages.
const RESERVED: usize = 256 << 20;
/// The most that glibc allows.
const LARGEST_UNMAPPED: usize = 32 << 20;

/// Every step is advice: if one fails, the heap works as before.
pub fn prepare() {
    // SAFETY: no other thread runs yet. The blocks are never used, and `madvise` does not change the heap's contents.
    unsafe {
        mallopt(M_ARENA_MAX, 1);
        mallopt(M_TOP_PAD, RESERVED as i32);
        mallopt(M_MMAP_THRESHOLD, LARGEST_UNMAPPED as i32);
        mallopt(M_TRIM_THRESHOLD, i32::MAX);
        // Makes the heap grow, and ends where its free part begins.
        let probe = 256 << 10;
        let block = std::hint::black_box(malloc(probe));
        mallopt(M_TOP_PAD, HUGE_PAGE as i32);
        if block.is_null() {
            return;
        }
        let free = block as usize + probe;
        let start = free.next_multiple_of(HUGE_PAGE);
        madvise(start as *mut _, (sbrk(0) as usize).saturating_sub(start), MADV_HUGEPAGE);
        std::hint::black_box(malloc(start - free));
    }
}

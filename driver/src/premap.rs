//! Maps mcc's usual code while a thread has nothing else to do, which spares the busy thread those page faults.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// What Linux maps at each fault.
const PIECE: usize = 64 << 10;

// From the linker script that `build.rs` writes.
unsafe extern "C" {
    static mcc_usual_start: u8;
    static mcc_usual_end: u8;
}

static MAPPED: AtomicUsize = AtomicUsize::new(0);

/// Says whether a piece was left.
pub fn next_piece() -> bool {
    let start = &raw const mcc_usual_start;
    let length = (&raw const mcc_usual_end).addr() - start.addr();
    let next = MAPPED.fetch_update(Relaxed, Relaxed, |mapped| (mapped < length).then_some(mapped + PIECE));
    // SAFETY: the byte lies in the program's code, which is readable.
    next.map(|offset| unsafe { start.wrapping_add(offset).read_volatile() }).is_ok()
}

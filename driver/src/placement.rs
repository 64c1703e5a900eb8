//! Starts each thread on another core than its parent's.
//!
//! Linux often leaves a new thread beside its parent for a millisecond or two, which is all that a small file takes.

use mcc_middle::threads::Preparation;
use nix::sched::{sched_getaffinity, sched_getcpu, sched_setaffinity};
use nix::unistd::Pid;

const THIS_THREAD: Pid = Pid::from_raw(0);

/// Called by the parent. Gives what the new thread runs first.
pub fn plan() -> Preparation {
    let parent = sched_getcpu();
    Box::new(move || {
        _ = parent.and_then(leave);
        crate::heap::prepare_thread();
    })
}

/// The scheduler is free to move the thread back afterwards.
fn leave(core: usize) -> nix::Result<()> {
    if sched_getcpu()? != core {
        return Ok(());
    }
    let allowed = sched_getaffinity(THIS_THREAD)?;
    let mut others = allowed;
    others.unset(core)?;
    sched_setaffinity(THIS_THREAD, &others)?;
    sched_setaffinity(THIS_THREAD, &allowed)
}

//! How every stage starts a thread, and waits for another.

use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

/// Enough for the deepest nesting that the limits allow, in a debug build.
const STACK_SIZE: usize = 16 << 20;
/// Longer than a batch usually takes. Waking a sleeper costs the busy thread tens of microseconds in a virtual machine.
const PATIENCE: Duration = Duration::from_micros(300);

/// What a new thread does first.
pub type Preparation = Box<dyn FnOnce() + Send>;

/// Called before each thread starts.
pub static ON_START: OnceLock<fn() -> Preparation> = OnceLock::new();

/// Does a little of the process's own work for a thread that waits, and says whether there was any.
pub static ON_IDLE: OnceLock<fn() -> bool> = OnceLock::new();

/// `None` if the system refuses a thread.
pub fn start<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    let prepare = ON_START.get().map(|plan| plan());
    let run = move || {
        prepare.into_iter().for_each(|prepare| prepare());
        work()
    };
    let thread = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, run).ok()?;
    // If it starts on this core, it would otherwise not run until this thread's time is up.
    thread::yield_now();
    Some(thread)
}

/// Does some work that has piled up elsewhere, and says whether there was any.
pub type Backlog<'a> = &'a (dyn Fn() -> bool + Sync);

/// Works on `backlog` while it waits. Without any, it offers the core to others for a while, and then dozes.
/// `None` once the sender has gone.
pub fn receive<T>(queue: &Receiver<T>, backlog: Backlog) -> Option<T> {
    let mut idle_since = None;
    loop {
        match queue.try_recv() {
            Err(TryRecvError::Empty) => {}
            outcome => return outcome.ok(),
        }
        if backlog() || ON_IDLE.get().is_some_and(|chore| chore()) {
            idle_since = None;
        } else if idle_since.get_or_insert_with(Instant::now).elapsed() < PATIENCE {
            thread::yield_now();
        } else {
            match queue.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) => {}
                outcome => return outcome.ok(),
            }
        }
    }
}

//! Works through a list on several threads.

use std::num::NonZero;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// How many may run, given `-j`.
pub fn threads(limit: Option<NonZero<usize>>) -> usize {
    /// Heeds the control group's quota, which takes fifteen system calls.
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    limit.map_or_else(|| *CORES, NonZero::get)
}

/// Takes up the items in their order, and returns the results in that order.
pub fn map<I: Sync, T: Send>(items: &[I], threads: usize, work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let drain = || -> Vec<(usize, T)> {
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        taken.map_while(|index| Some((index, work(items.get(index)?)))).collect()
    };
    let mut results = thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let workers: Vec<_> = (1..threads).map_while(|_| mcc_middle::threads::start(scope, drain)).collect();
        let mut results = drain();
        results.extend(workers.into_iter().flat_map(|worker| worker.join().expect("a panic ends the process")));
        results
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

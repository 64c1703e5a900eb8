//! Shares out threads: among the sources if there are several, else among the stages of the one.

use std::cmp::Reverse;
use std::env;
use std::num::NonZero;

use crate::cli::Source;
use crate::parallel;

/// Less source than this is translated before another thread could help.
const WORTH_A_THREAD: usize = 16 << 10;

/// A smaller source takes a few milliseconds at most.
pub const SMALL_SOURCE: usize = 256 << 10;

/// In one system call, for a small input. So it knows of no quota.
#[cfg(target_os = "linux")]
fn allowed_cores() -> usize {
    use nix::sched::{CpuSet, sched_getaffinity};
    let count = |set: CpuSet| (0..CpuSet::count()).filter(|&core| set.is_set(core) == Ok(true)).count();
    sched_getaffinity(nix::unistd::Pid::from_raw(0)).map_or(1, count)
}

#[cfg(not(target_os = "linux"))]
fn allowed_cores() -> usize {
    parallel::threads(None)
}

/// How many commands `make` runs at once, going by its `MAKEFLAGS`. A bare `-j` sets no limit.
fn jobs_of_make(flags: &str) -> usize {
    let mut options = flags.split(' ').take_while(|&word| word != "--");
    options.find_map(|word| word.strip_prefix("-j")).map_or(1, |count| count.parse().unwrap_or(usize::MAX))
}

/// The threads that the stages of one source may use.
#[derive(Clone, Copy)]
pub struct Allowance {
    limit: Option<NonZero<usize>>,
    sources: usize,
}

impl Allowance {
    pub fn is_alone(self) -> bool {
        self.sources == 1
    }

    pub fn threads(self) -> usize {
        parallel::threads(self.limit) / self.sources
    }

    /// For a source of `size` bytes. Where other commands fill the cores, a small one's second thread slows them by up to
    /// a fifth. A large one is likely to outlast them.
    pub fn has_second_thread(self, size: usize) -> bool {
        if self.limit.is_some() || !self.is_alone() {
            return self.threads() >= 2;
        }
        let flags = env::var("MAKEFLAGS").ok().filter(|_| size < SMALL_SOURCE);
        allowed_cores() / 2 >= flags.map_or(1, |flags| jobs_of_make(&flags))
    }
}

/// Applies `work` to each source, and returns the results in their order.
pub fn map<T: Send>(
    sources: &[&Source],
    limit: Option<NonZero<usize>>,
    work: impl Fn(&Source, Allowance) -> T + Sync,
) -> Vec<T> {
    let allowance = Allowance { limit, sources: sources.len() };
    if let [source] = sources {
        return vec![work(source, allowance)];
    }
    // The largest go first, so that none is left running alone at the end.
    let size = |source: &Source| source.path.metadata().map_or(0, |file| file.len() as usize);
    let mut queue: Vec<(usize, usize)> = sources.iter().map(|source| size(source)).enumerate().collect();
    queue.sort_by_key(|&(_, size)| Reverse(size));
    let threads = match queue.iter().skip(1).map(|(_, size)| size).sum::<usize>() {
        ..WORTH_A_THREAD => 1,
        _ => parallel::threads(limit).min(sources.len()),
    };
    let mut results = parallel::map(&queue, threads, |&(index, _)| (index, work(sources[index], allowance)));
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

#[test]
fn the_jobs_of_make() {
    for (flags, jobs) in [
        ("", 1),
        ("ks", 1),
        (" -j8 --jobserver-auth=3,4", 8),
        ("s -j12 --jobserver-auth=fifo:/tmp/GMfifo1 -- CFLAGS=-O2", 12),
        (" -j", usize::MAX),
        (" -- ARGUMENTS=-v\\ -j3", 1),
    ] {
        assert_eq!(jobs_of_make(flags), jobs, "{flags}");
    }
}

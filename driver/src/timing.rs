//! `-ftime-report`.

use std::sync::Mutex;
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub enum Phase {
    Read,
    FrontEnd,
    BackEnd,
    Link,
    Write,
}

const NAMES: [&str; 5] = ["reading sources", "front end", "back end", "linking", "writing"];

pub struct Timer {
    /// Unset, nothing is measured.
    start: Option<Instant>,
    spent: Mutex<[Duration; NAMES.len()]>,
}

thread_local! {
    /// The time of the phases that ran within the one that this thread is in.
    static NESTED: std::cell::Cell<Duration> = const { std::cell::Cell::new(Duration::ZERO) };
}

impl Timer {
    pub fn new(enabled: bool) -> Self {
        Self { start: enabled.then(Instant::now), spent: Mutex::default() }
    }

    /// Counts the time of `work` towards `phase`, except for any phase measured within it.
    pub fn measure<T>(&self, phase: Phase, work: impl FnOnce() -> T) -> T {
        let start = self.start.map(|_| (Instant::now(), NESTED.take()));
        let result = work();
        if let Some((start, earlier)) = start {
            let elapsed = start.elapsed();
            let own = elapsed.saturating_sub(NESTED.replace(earlier + elapsed));
            self.spent.lock().expect("a panic ends the process")[phase as usize] += own;
        }
        result
    }

    /// Phases overlap when they run on several threads, so their sum may exceed the elapsed time.
    pub fn report(&self) -> String {
        let Some(start) = self.start else { return String::new() };
        let spent = *self.spent.lock().expect("a panic ends the process");
        let rows = NAMES.into_iter().zip(spent).chain([("elapsed", start.elapsed())]);
        rows.map(|(name, time)| format!("{name:<16}{:>10.3} ms\n", time.as_secs_f64() * 1e3)).collect()
    }
}

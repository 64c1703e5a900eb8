//! Supplies the parser with tokens: from a preprocessor on the parser's thread at first, and then, if the input is large,
//! from one on a thread of its own.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::Scope;

use mcc_middle::threads::{self, Backlog};

use crate::preprocess::{Outcome, Preprocessor};
use crate::token::{Batch, TokenSource};

/// An input that fills this many batches has shown itself large enough to pay for a thread.
const BATCHES_BEFORE_THREAD: usize = 48;
/// How far the preprocessor may run ahead.
const QUEUED_BATCHES: usize = 32;

pub struct Tokens<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    /// What the thread works on whenever it is ahead; `None` if no further thread may start.
    backlog: Option<Backlog<'env>>,
    local: Option<Box<Preprocessor<'env>>>,
    batches: usize,
    worker: Option<Worker<'env>>,
    ended: bool,
}

/// Batches circle between the two threads, so none is allocated after the first few.
struct Worker<'env> {
    hand_over: Sender<Box<Preprocessor<'env>>>,
    filled: Receiver<Batch>,
    emptied: Sender<Batch>,
    /// Sent back together, so that the thread seldom changes between its two jobs.
    spent: Vec<Batch>,
    outcome: Receiver<Outcome>,
}

fn wait_for<T>(queue: &Receiver<T>) -> T {
    threads::receive(queue, &|| false).expect("the preprocessor runs to the end")
}

impl<'scope, 'env> Tokens<'scope, 'env> {
    /// An input that `is_large` need not show it.
    pub fn new(
        scope: &'scope Scope<'scope, 'env>,
        backlog: Option<Backlog<'env>>,
        is_large: bool,
        prepare: impl FnOnce() -> Preprocessor<'env>,
    ) -> Self {
        let mut tokens = Tokens { scope, backlog, local: None, batches: 0, worker: None, ended: false };
        if is_large {
            tokens.start_thread();
        }
        tokens.local = Some(Box::new(prepare()));
        tokens
    }

    /// The thread gets ready while this one fills one more batch. If the system refuses it, this one fills them all.
    fn start_thread(&mut self) -> Option<()> {
        let backlog = self.backlog.take()?;
        let ((hand_over, handed), (emptied, to_fill)) = (channel(), channel());
        let ((send, filled), (conclude, outcome)) = (channel(), channel());
        let run = move || {
            let mut preprocessor: Box<Preprocessor> = threads::receive(&handed, &|| false)?;
            let returned = std::iter::from_fn(|| threads::receive(&to_fill, backlog));
            let mut batches = std::iter::repeat_with(Batch::default).take(QUEUED_BATCHES).chain(returned);
            for mut batch in &mut batches {
                preprocessor.fill(&mut batch);
                let is_last = batch.is_last();
                send.send(batch).ok()?;
                if is_last {
                    break;
                }
            }
            conclude.send(preprocessor.finish()).ok()?;
            // The backlog is served until the parser has finished.
            batches.for_each(drop);
            Some(())
        };
        threads::start(self.scope, run)?;
        self.worker = Some(Worker { hand_over, filled, emptied, spent: Vec::new(), outcome });
        Some(())
    }

    pub fn finish(mut self) -> Outcome {
        // Should the parser give up early, the outcome must not depend on how far ahead the preprocessor ran.
        let mut unread = Batch::default();
        while !self.ended {
            self.fill(&mut unread);
        }
        let remote = || {
            let Worker { emptied, filled, outcome, .. } = self.worker?;
            drop(emptied);
            // This returns when the thread ends, and spares the scope a sleep.
            threads::receive(&filled, &|| false);
            Some(wait_for(&outcome))
        };
        self.local.map(|local| local.finish()).or_else(remote).expect("the preprocessor is on one thread or the other")
    }
}

impl TokenSource for Tokens<'_, '_> {
    fn fill(&mut self, batch: &mut Batch) {
        self.batches += 1;
        if self.batches == BATCHES_BEFORE_THREAD {
            self.start_thread();
        }
        if let Some(preprocessor) = &mut self.local {
            preprocessor.fill(batch);
            if let Some(worker) = &self.worker
                && let Some(local) = self.local.take_if(|_| !batch.is_last())
            {
                worker.hand_over.send(local).expect("the thread waits for this");
            }
        } else if let Some(worker) = &mut self.worker {
            worker.spent.push(std::mem::replace(batch, wait_for(&worker.filled)));
            if worker.spent.len() >= QUEUED_BATCHES / 4 {
                worker.spent.drain(..).for_each(|spent| _ = worker.emptied.send(spent));
            }
        }
        self.ended = batch.is_last();
    }
}

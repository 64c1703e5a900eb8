//! Joins the front end to the back end: by a plain call at first, then, if the module proves large, by a queue to
//! another thread. Either way the back end sees the same definitions in the same order.

use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};
use std::thread::{self, Scope, ScopedJoinHandle};

use mcc_middle::ir::{Data, Function, ModuleSink};
use mcc_middle::{Position, threads};

use super::threads::Allowance;
use crate::internal_error::working_on;
use crate::timing::{Phase, Timer};

/// A module with this many instructions has shown itself large enough to pay for a thread.
const INSTRUCTIONS_BEFORE_THREAD: usize = 6000;
/// A batch is sent when it is full by either measure, so that the threads seldom wake each other.
const BATCH_INSTRUCTIONS: usize = 500;
const BATCH_DEFINITIONS: usize = 64;
/// How far the front end may run ahead, while the back end is busy with a long function.
const QUEUED_BATCHES: usize = 32;

#[derive(Default)]
struct Batch {
    definitions: Vec<Definition>,
    /// The first `used` hold the functions of `definitions`; the rest are empty, and kept for their buffers.
    functions: Vec<Function>,
    used: usize,
    instructions: usize,
}

enum Definition {
    Function(usize),
    Data(Data),
    Assembly(Vec<u8>, Vec<Position>),
}

impl Batch {
    fn empty_into(&mut self, sink: &mut impl ModuleSink) {
        for definition in self.definitions.drain(..) {
            match definition {
                Definition::Function(index) => sink.function(&mut self.functions[index]),
                Definition::Data(data) => sink.data(data),
                Definition::Assembly(text, lines) => sink.assembly(text, lines),
            }
        }
        (self.used, self.instructions) = (0, 0);
    }
}

struct Worker<'scope, Sink> {
    filling: Batch,
    full: SyncSender<Batch>,
    emptied: Receiver<Batch>,
    thread: ScopedJoinHandle<'scope, Sink>,
}

impl<Sink> Worker<'_, Sink> {
    fn push(&mut self, definition: Definition) {
        self.filling.definitions.push(definition);
        if self.filling.instructions >= BATCH_INSTRUCTIONS || self.filling.definitions.len() >= BATCH_DEFINITIONS {
            self.send();
        }
    }

    fn send(&mut self) {
        let batch = std::mem::replace(&mut self.filling, self.emptied.try_recv().unwrap_or_default());
        self.full.send(batch).expect("the back end runs until the queue closes");
    }
}

struct Queue<'scope, 'env, Sink> {
    scope: &'scope Scope<'scope, 'env>,
    path: &'env Path,
    allowance: Allowance,
    timer: &'env Timer,
    instructions: usize,
    /// The sink is either here or with the worker.
    local: Option<Sink>,
    worker: Option<Worker<'scope, Sink>>,
}

/// Runs `produce`, and returns its result with `sink` once that has received every definition.
pub fn feed<Sink: ModuleSink + Send, T>(
    sink: Sink,
    path: &Path,
    allowance: Allowance,
    timer: &Timer,
    produce: impl FnOnce(&mut dyn ModuleSink) -> T,
) -> (T, Sink) {
    thread::scope(|scope| {
        let mut queue = Queue { scope, path, allowance, timer, instructions: 0, local: Some(sink), worker: None };
        let result = produce(&mut queue);
        let finished = queue.worker.map(|mut worker| {
            worker.send();
            drop(worker.full);
            worker.thread.join().expect("a panic ends the process")
        });
        (result, finished.or(queue.local).expect("the sink is on one thread or the other"))
    })
}

impl<'scope, Sink: ModuleSink + Send + 'scope> Queue<'scope, '_, Sink> {
    /// If the system refuses a thread, the sink stays where it is.
    fn start_worker(&mut self) -> Option<()> {
        let (hand_over, handed) = channel();
        let (full, to_empty) = sync_channel::<Batch>(QUEUED_BATCHES);
        let (give_back, emptied) = channel();
        let (path, timer) = (self.path, self.timer);
        let work = move || {
            working_on(Some(path));
            let mut sink = handed.recv().expect("the sink follows the thread's start");
            while let Some(mut batch) = threads::receive(&to_empty) {
                timer.measure(Phase::BackEnd, || batch.empty_into(&mut sink));
                _ = give_back.send(batch);
            }
            sink
        };
        let thread = threads::start(self.scope, work)?;
        hand_over.send(self.local.take()?).ok()?;
        self.worker = Some(Worker { filling: Batch::default(), full, emptied, thread });
        Some(())
    }
}

impl<'scope, Sink: ModuleSink + Send + 'scope> ModuleSink for Queue<'scope, '_, Sink> {
    fn function(&mut self, function: &mut Function) {
        let before = self.instructions;
        self.instructions += function.insts.len();
        if (before..self.instructions).contains(&INSTRUCTIONS_BEFORE_THREAD) && self.allowance.backend_thread() {
            self.start_worker();
        }
        if let Some(sink) = &mut self.local {
            self.timer.measure(Phase::BackEnd, || sink.function(function));
        } else if let Some(worker) = &mut self.worker {
            let batch = &mut worker.filling;
            let index = batch.used;
            if index == batch.functions.len() {
                batch.functions.push(Function::default());
            }
            batch.used += 1;
            batch.instructions += function.insts.len();
            std::mem::swap(&mut batch.functions[index], function);
            worker.push(Definition::Function(index));
        }
    }

    fn data(&mut self, data: Data) {
        if let Some(sink) = &mut self.local {
            self.timer.measure(Phase::BackEnd, || sink.data(data));
        } else if let Some(worker) = &mut self.worker {
            worker.push(Definition::Data(data));
        }
    }

    fn assembly(&mut self, text: Vec<u8>, lines: Vec<Position>) {
        if let Some(sink) = &mut self.local {
            self.timer.measure(Phase::BackEnd, || sink.assembly(text, lines));
        } else if let Some(worker) = &mut self.worker {
            worker.push(Definition::Assembly(text, lines));
        }
    }
}

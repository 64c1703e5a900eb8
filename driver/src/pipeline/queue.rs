//! Joins the front end to the back end: by a plain call at first, and by a queue once another thread has time to serve it.
//! Either way the back end sees the same definitions in the same order.
//!
//! On two cores the preprocessor's thread serves it, which splits the work about evenly. A third thread would only move
//! from core to core, and its cache with it.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Mutex, MutexGuard};
use std::thread::{self, Scope};

use mcc_middle::Position;
use mcc_middle::ir::{Data, Function, ModuleSink};
use mcc_middle::threads::{self, Backlog};

use super::threads::Allowance;
use crate::internal_error::working_on;
use crate::timing::{Phase, Timer};

/// A module with this many instructions has shown itself large enough to pay for a third thread.
const INSTRUCTIONS_BEFORE_THREAD: usize = 6000;
/// A batch is sent when it is full by either measure.
const BATCH_INSTRUCTIONS: usize = 200;
const BATCH_DEFINITIONS: usize = 64;
/// When this many wait, the front end's thread serves the queue too.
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

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("a panic ends the process")
}

struct Queue<'a, Sink> {
    path: &'a Path,
    timer: &'a Timer,
    /// Only its holder takes a batch, which keeps them in order.
    sink: Mutex<Sink>,
    full: Mutex<VecDeque<Batch>>,
    /// The length of `full`, which an idle thread can watch without taking the lock.
    waiting: AtomicUsize,
    emptied: Mutex<Vec<Batch>>,
    /// Another thread has offered to serve.
    is_served: AtomicBool,
    has_own_thread: AtomicBool,
}

impl<Sink: ModuleSink> Queue<'_, Sink> {
    /// Hands the oldest batch to the sink, and says whether there was one.
    fn serve(&self, sink: &mut Sink) -> bool {
        let Some(mut batch) = lock(&self.full).pop_front() else { return false };
        self.waiting.fetch_sub(1, Relaxed);
        self.timer.measure(Phase::BackEnd, || batch.empty_into(sink));
        lock(&self.emptied).push(batch);
        true
    }

    /// As [`Queue::serve`], for a thread that has nothing else to do.
    fn offer(&self) -> bool {
        if !self.is_served.load(Relaxed) {
            working_on(Some(self.path));
            self.is_served.store(true, Relaxed);
        }
        self.waiting.load(Relaxed) > 0 && self.sink.try_lock().is_ok_and(|mut sink| self.serve(&mut sink))
    }
}

/// The front end's side of the queue.
struct Feeder<'scope, 'env, Sink> {
    scope: &'scope Scope<'scope, 'env>,
    queue: &'env Queue<'env, Sink>,
    allowance: Allowance,
    instructions: usize,
    /// `None` while definitions go straight to the sink.
    filling: Option<Batch>,
    /// The queue's own thread runs until this is dropped.
    keeps_thread: Option<Sender<()>>,
}

/// Runs `produce`, and returns its result with `sink` once that has received every definition.
pub fn feed<Sink: ModuleSink + Send, T>(
    sink: Sink,
    path: &Path,
    allowance: Allowance,
    timer: &Timer,
    produce: impl FnOnce(&mut dyn ModuleSink, Backlog) -> T,
) -> (T, Sink) {
    let (full, waiting, emptied, is_served, has_own_thread) = Default::default();
    let queue = Queue { path, timer, sink: Mutex::new(sink), full, waiting, emptied, is_served, has_own_thread };
    let (result, last) = thread::scope(|scope| {
        let mut feeder = Feeder { scope, queue: &queue, allowance, instructions: 0, filling: None, keeps_thread: None };
        (produce(&mut feeder, &|| !queue.has_own_thread.load(Relaxed) && queue.offer()), feeder.filling)
    });
    let mut sink = queue.sink.into_inner().expect("a panic ends the process");
    let rest = std::mem::take(&mut *lock(&queue.full)).into_iter().chain(last);
    timer.measure(Phase::BackEnd, || rest.for_each(|mut batch| batch.empty_into(&mut sink)));
    (result, sink)
}

impl<Sink: ModuleSink + Send> Feeder<'_, '_, Sink> {
    /// If the system refuses a thread, the others serve as before.
    fn start_thread(&mut self) {
        let (queue, (keeps_thread, kept)) = (self.queue, channel());
        let work = move || {
            working_on(Some(queue.path));
            threads::receive(&kept, &|| queue.offer())
        };
        queue.has_own_thread.store(threads::start(self.scope, work).is_some(), Relaxed);
        self.keeps_thread = Some(keeps_thread);
    }

    /// The batch for the next definition, unless that goes straight to the sink.
    fn batch(&mut self) -> Option<&mut Batch> {
        if self.filling.is_none() && self.queue.is_served.load(Relaxed) {
            self.filling = Some(Batch::default());
        }
        self.filling.as_mut()
    }

    fn directly(&self, define: impl FnOnce(&mut Sink)) {
        self.queue.timer.measure(Phase::BackEnd, || define(&mut lock(&self.queue.sink)));
    }

    fn push(&mut self, definition: Definition) {
        let (queue, Some(batch)) = (self.queue, &mut self.filling) else { return };
        batch.definitions.push(definition);
        if batch.instructions >= BATCH_INSTRUCTIONS || batch.definitions.len() >= BATCH_DEFINITIONS {
            let full = std::mem::replace(batch, lock(&queue.emptied).pop().unwrap_or_default());
            let is_long = queue.waiting.fetch_add(1, Relaxed) >= QUEUED_BATCHES;
            lock(&queue.full).push_back(full);
            if is_long {
                queue.serve(&mut lock(&queue.sink));
            }
        }
    }
}

impl<Sink: ModuleSink + Send> ModuleSink for Feeder<'_, '_, Sink> {
    fn function(&mut self, function: &mut Function) {
        let before = self.instructions;
        self.instructions += function.insts.len();
        if (before..self.instructions).contains(&INSTRUCTIONS_BEFORE_THREAD) && self.allowance.threads() >= 3 {
            self.start_thread();
        }
        let Some(batch) = self.batch() else { return self.directly(|sink| sink.function(function)) };
        let index = batch.used;
        if index == batch.functions.len() {
            batch.functions.push(Function::default());
        }
        batch.used += 1;
        batch.instructions += function.insts.len();
        std::mem::swap(&mut batch.functions[index], function);
        self.push(Definition::Function(index));
    }

    fn data(&mut self, data: Data) {
        match self.batch() {
            Some(_) => self.push(Definition::Data(data)),
            None => self.directly(|sink| sink.data(data)),
        }
    }

    fn assembly(&mut self, text: Vec<u8>, lines: Vec<Position>) {
        match self.batch() {
            Some(_) => self.push(Definition::Assembly(text, lines)),
            None => self.directly(|sink| sink.assembly(text, lines)),
        }
    }
}

//! The optimising tier: better IR for the same back end. `docs/optimizer.md` gives the overview.
//!
//! The [`Optimizer`] keeps a whole module. Then it decides what to inline, and takes each function that is still
//! needed through a graph in SSA form and back. No function's result depends on another's, so any number of threads
//! gives the same output.

mod accumulate;
mod addresses;
mod alias;
mod bits;
mod bytes;
mod cost;
mod divide;
mod flatten;
mod graph;
mod hoist;
mod induction;
mod module;
mod nest;
mod orderings;
mod output;
mod pipeline;
mod promote;
mod recursion;
mod regroup;
mod simplify;
mod slots;
mod stores;
mod sweep;
mod thread;
mod unroll;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;

use cranelift_entity::{EntityRef, PrimaryMap};

use crate::ir::{Data, Function, ModuleSink, Symbols};
use crate::{CodegenOptions, Position};
use module::{FunctionId, Module};

/// Each thread must have this many instructions to work on.
const INSTRUCTIONS_PER_THREAD: usize = 1000;

/// Collects a module, since what can be inlined, folded and dropped is known only at its end.
#[derive(Default)]
pub struct Optimizer {
    functions: PrimaryMap<FunctionId, Function>,
    data: Vec<Data>,
    assembly: Vec<(Vec<u8>, Vec<Position>)>,
}

impl ModuleSink for Optimizer {
    fn function(&mut self, function: &mut Function) {
        // A copy has no spare capacity, and the caller keeps its buffers.
        self.functions.push(function.clone());
    }

    fn data(&mut self, data: Data) {
        self.data.push(data);
    }

    fn assembly(&mut self, text: Vec<u8>, lines: Vec<Position>) {
        self.assembly.push((text, lines));
    }
}

impl Optimizer {
    /// Hands the optimised module to `sink`. `threads` says how many may be used; it is asked only for a large module.
    pub fn finish(
        self,
        symbols: &Symbols,
        options: &CodegenOptions,
        threads: impl FnOnce() -> usize,
        sink: &mut dyn ModuleSink,
    ) {
        // Assembly goes first, since statements in functions may use its macros.
        self.assembly.into_iter().for_each(|(text, lines)| sink.assembly(text, lines));
        let module = Module::new(options, symbols, &self.functions, &self.data);
        let emitted: Vec<FunctionId> = self.functions.keys().filter(|&id| module.is_emitted(id)).collect();
        let most =
            self.functions.values().map(|function| function.insts.len()).sum::<usize>() / INSTRUCTIONS_PER_THREAD;
        optimize_all(&module, &emitted, if most > 1 { threads().min(most) } else { 1 }, sink);
        let is_needed: Vec<bool> = symbols.iter().map(|(symbol, _)| module.is_needed(symbol)).collect();
        self.data.into_iter().filter(|data| is_needed[data.symbol.index()]).for_each(|data| sink.data(data));
    }
}

/// This thread feeds the sink in order, and optimises too whenever the next function is not ready.
fn optimize_all(module: &Module, functions: &[FunctionId], threads: usize, sink: &mut dyn ModuleSink) {
    let next = AtomicUsize::new(0);
    let work = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        functions.get(index).map(|&id| (index, pipeline::optimize(module, id)))
    };
    std::thread::scope(|scope| {
        let (sender, receiver) = channel();
        for _ in 1..threads {
            let sender = sender.clone();
            let drain = move || std::iter::from_fn(work).try_for_each(|done| sender.send(done).ok());
            // If the system refuses a thread, the others do its share.
            crate::threads::start(scope, drain);
        }
        drop(sender);
        let mut ready = BTreeMap::new();
        for index in 0..functions.len() {
            while !ready.contains_key(&index) {
                let done = receiver.try_recv().ok().or_else(work).or_else(|| receiver.recv().ok());
                ready.extend([done.expect("a panic ends the process")]);
            }
            ready.remove(&index).iter_mut().for_each(|function| sink.function(function));
        }
    });
}

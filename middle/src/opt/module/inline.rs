//! Chooses the calls to inline, callees before their callers, from the sizes of the functions as they were lowered.

use cranelift_entity::EntityRef;

use super::{FunctionId, Module, is_optimizable};
use crate::Optimization;
use crate::ir::*;

/// How much a call site may grow, in instructions: anywhere, in a loop, and where the callee is declared `inline`.
const GROWTH: u32 = 10;
const GROWTH_IN_LOOP: u32 = 30;
const GROWTH_HINTED: u32 = 70;
/// How much more it may grow for each constant argument.
const GROWTH_FOR_CONSTANT: u32 = 5;
/// How much all the copies of a `static` function together may add, if it then vanishes.
const GROWTH_OF_ALL_COPIES: u32 = 40;
/// A caller of this size takes in only what does not make it larger.
const LARGEST_CALLER: u32 = 4000;
/// Inlining adds the callee's slots to a frame that may be on the stack many times over.
const LARGEST_FRAME: u64 = 512;
/// Copies and labels make no code, but take time to import, so this many count as one instruction.
const MOST_FREE_INSTRUCTIONS: u32 = 16;
/// Bounds the importer's recursion.
const DEEPEST_NEST: u32 = 24;

#[derive(Clone, Default)]
pub struct Plan {
    /// By call site.
    pub inlined: Vec<Option<FunctionId>>,
    pub is_emitted: bool,
    is_visited: bool,
    /// False until the plan is complete, so that no cycle of calls is inlined.
    is_inlinable: bool,
    /// These three include what is inlined.
    size: u32,
    frame: u64,
    depth: u32,
}

/// The surroundings of a call.
#[derive(Clone, Copy)]
struct Site {
    call: CallSite,
    is_in_loop: bool,
    is_cold: bool,
}

impl Module<'_> {
    pub(super) fn plan_inlining(&mut self) {
        let functions = self.functions;
        let mut finished = Vec::new();
        for root in functions.keys() {
            if !self.is_needed(functions[root].symbol) || std::mem::replace(&mut self.plans[root].is_visited, true) {
                continue;
            }
            let mut stack = vec![(root, functions[root].calls.values())];
            while let Some((id, calls)) = stack.last_mut() {
                let mut callees = calls.filter_map(|call| self.callee(call.callee));
                if let Some(callee) = callees.find(|&callee| !self.plans[callee].is_visited) {
                    self.plans[callee].is_visited = true;
                    stack.push((callee, functions[callee].calls.values()));
                } else {
                    self.plans[*id] = self.plan(*id);
                    finished.push(*id);
                    stack.pop();
                }
            }
        }
        for id in finished {
            self.plans[id].is_emitted |= self.facts[functions[id].symbol].is_exposed;
            for inst in functions[id].insts.values() {
                if let Inst::Call(site) = *inst
                    && self.inlined_at(id, site).is_none()
                    && let Some(callee) = self.callee(functions[id].calls[site].callee)
                {
                    self.plans[callee].is_emitted = true;
                }
            }
        }
    }

    fn plan(&self, id: FunctionId) -> Plan {
        let function = self.function(id);
        let mut plan = Plan { is_visited: true, ..Plan::default() };
        if !is_optimizable(function) {
            return plan;
        }
        plan.is_inlinable = self.is_inlinable(function);
        let imported = function.insts.values().filter(|inst| !matches!(inst, Inst::Location(_))).count() as u32;
        plan.size = function.insts.values().map(|inst| size_of(function, inst)).sum();
        plan.size = plan.size.max(imported / MOST_FREE_INSTRUCTIONS);
        plan.inlined = vec![None; function.calls.len()];
        let mut inlined_frame = 0;
        for site in sites(function) {
            let call = &function.calls[site.call];
            let Some(callee) = self.callee(call.callee) else { continue };
            let inner = &self.plans[callee];
            let growth = inner.size.saturating_sub(size_of(function, &Inst::Call(site.call)));
            if inner.is_inlinable
                && inner.depth < DEEPEST_NEST
                && inner.frame <= LARGEST_FRAME
                && (growth == 0 || plan.size + growth <= LARGEST_CALLER || growth <= GROWTH && site.is_in_loop)
                && matches_signature(function, call, self.function(callee))
                && growth <= self.allowance(function, site, callee)
            {
                plan.inlined[site.call.index()] = Some(callee);
                // Even a callee that is no larger than its call takes time to import.
                plan.size += growth.max(inner.depth);
                plan.depth = plan.depth.max(inner.depth + 1);
                inlined_frame = inner.frame.max(inlined_frame);
            }
        }
        plan.frame = function.slots.values().fold(inlined_frame, |sum, slot| sum.saturating_add(slot.size));
        plan
    }

    fn is_inlinable(&self, function: &Function) -> bool {
        use Intrinsic::{Alloca, FrameAddress, ReturnAddress, StackSave};
        let needs_own_frame =
            |inst: &Inst| matches!(inst, Inst::Intrinsic { op: Alloca | StackSave | FrameAddress | ReturnAddress, .. });
        !function.flags.intersects(FunctionFlags::VARIADIC | FunctionFlags::NEVER_INLINE)
            && function.label_symbols.is_empty()
            && self.symbols[function.symbol].rare.as_ref().is_none_or(|rare| rare.section.is_none())
            && !function.insts.values().any(|inst| needs_own_frame(inst) || matches!(inst, Inst::JumpIndirect(_)))
    }

    /// How much the site may grow.
    fn allowance(&self, caller: &Function, site: Site, callee: FunctionId) -> u32 {
        let callee = self.function(callee);
        let facts = &self.facts[callee.symbol];
        if !facts.is_exposed && facts.calls == 1 && !callee.flags.contains(FunctionFlags::COLD) {
            return u32::MAX;
        }
        let is_cold = site.is_cold || (caller.flags | callee.flags).contains(FunctionFlags::COLD);
        let is_hinted = callee.flags.contains(FunctionFlags::INLINE_HINT);
        if is_cold || self.options.optimization == Optimization::Size {
            return 0;
        }
        let arguments = &caller.operands[caller.calls[site.call].arguments.range()];
        let is_constant = |it: &&Operand| !matches!(it.kind(), OperandKind::Value(_) | OperandKind::Variable(_));
        let base = match (is_hinted, site.is_in_loop) {
            (true, _) => GROWTH_HINTED,
            (false, true) => GROWTH_IN_LOOP,
            (false, false) => GROWTH,
        };
        let shared = if facts.is_exposed { 0 } else { GROWTH_OF_ALL_COPIES / (facts.calls.max(2) - 1) };
        base.max(shared) + GROWTH_FOR_CONSTANT * arguments.iter().filter(is_constant).count() as u32
    }
}

/// Roughly, in machine instructions.
fn size_of(function: &Function, inst: &Inst) -> u32 {
    match *inst {
        Inst::Call(site) => 2 + function.calls[site].arguments.len,
        Inst::Branch { right, .. } => 1 + u32::from(right != Operand::ZERO),
        Inst::Switch { table, .. } => 4 + function.switches[table].cases.len / 2,
        Inst::Assembly(block) => 2 + function.assembly[block].template.len() as u32 / 16,
        Inst::Convert { conversion: Conversion::SignExtend | Conversion::ZeroExtend, .. } => 0,
        Inst::Copy { .. } | Inst::Set { .. } | Inst::Result { .. } | Inst::Label(_) | Inst::Jump(_) => 0,
        Inst::Return(_) | Inst::Unreachable | Inst::Location(_) | Inst::Nop => 0,
        _ => 1,
    }
}

/// A call through an old-style declaration or a cast need not match.
pub fn matches_signature(caller: &Function, call: &Call, callee: &Function) -> bool {
    let shape = |passing: &Passing| (passing.element.widened(), passing.count, passing.attributes & Attributes::SRET);
    caller.passings[call.parameters.range()].iter().map(shape).eq(callee.parameters.iter().map(shape))
        && (call.result.count == 0 || shape(&call.result) == shape(&callee.result))
}

/// A call counts as in a loop if a backward jump spans it, and as cold if it does not return.
fn sites(function: &Function) -> Vec<Site> {
    let insts = function.insts.as_values_slice();
    let mut placed = vec![usize::MAX; function.label_count as usize];
    for (at, inst) in insts.iter().enumerate() {
        if let Inst::Label(label) = inst {
            placed[label.index()] = at;
        }
    }
    let (mut sites, mut loop_start, mut is_cold) = (Vec::new(), usize::MAX, false);
    for (at, inst) in insts.iter().enumerate().rev() {
        match *inst {
            Inst::Call(call) => sites.push(Site { call, is_in_loop: loop_start < at, is_cold }),
            Inst::Unreachable | Inst::Trap => is_cold = true,
            Inst::Jump(target) | Inst::Branch { target, .. } => {
                (loop_start, is_cold) = (loop_start.min(placed[target.index()]), false);
            }
            _ => is_cold &= !inst.ends_path(),
        }
    }
    sites.reverse();
    sites
}

//! Makes a graph of a flat function, and of the calls that the module has chosen to inline.
//!
//! Instructions enter the arena in layout order, a callee's in place of its call, so scopes stay contiguous there.

use cranelift_entity::{EntityRef, PrimaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Arguments, Edge, Graph};
use crate::debug::Point;
use crate::ir::*;
use crate::opt::module::{FunctionId, Module};

/// Every variable may need an argument on every edge. This budget holds for all passes together.
const ARGUMENTS_PER_INSTRUCTION: usize = 4;
const FREE_ARGUMENTS: usize = 4096;

impl Graph {
    /// The result still has variables.
    pub fn import(module: &Module, id: FunctionId) -> Graph {
        let source = module.function(id);
        let function = Function {
            symbol: source.symbol,
            position: source.position,
            flags: source.flags | FunctionFlags::OPTIMIZED,
            parameters: source.parameters.clone(),
            result: source.result,
            label_symbols: source.label_symbols.clone(),
            insts: PrimaryMap::with_capacity(2 * source.insts.len()),
            debug: source.debug.clone(),
            ..Function::default()
        };
        let mut graph = Graph {
            function,
            nodes: PrimaryMap::with_capacity(2 * source.insts.len()),
            blocks: PrimaryMap::with_capacity(2 * source.label_count as usize + 2),
            lifetimes: PrimaryMap::new(),
            dispatch: None,
            point: Point { position: source.position, ..Point::default() },
            spare_arguments: 0,
            constants: FxHashMap::default(),
        };
        let entry = graph.add_block();
        let arguments: Arguments =
            element_types(&source.parameters).map(|ty| graph.add_parameter(entry, ty).into()).collect();
        let end = graph.add_block();
        let results: Arguments =
            element_types(&[source.result]).map(|ty| graph.add_parameter(end, ty).into()).collect();
        let results = List::append(&mut graph.function.operands, &results);
        Importer::new(&mut graph, module, id, entry, end).run(&arguments, Scope::FIRST, &|point| point);
        graph.point = Point { position: source.debug.end, ..Point::default() };
        graph.set_exit(end, Inst::Return(results), []);
        graph.spare_arguments = FREE_ARGUMENTS + ARGUMENTS_PER_INSTRUCTION * graph.nodes.len();
        graph
    }
}

struct Importer<'a> {
    graph: &'a mut Graph,
    module: &'a Module<'a>,
    id: FunctionId,
    source: &'a Function,
    /// `None` after an instruction that ends a path.
    block: Option<Label>,
    /// Where the function returns to.
    continuation: Label,
    /// What the last inlined call yields.
    results: Option<Arguments>,
    values: Vec<Operand>,
    labels: Vec<Option<Label>>,
    first_variable: usize,
    first_slot: usize,
    first_scope: usize,
}

impl<'a> Importer<'a> {
    fn new(graph: &'a mut Graph, module: &'a Module, id: FunctionId, at: Label, continuation: Label) -> Self {
        let source = module.function(id);
        Importer {
            first_variable: graph.function.variables.len(),
            first_slot: graph.function.slots.len(),
            first_scope: graph.function.scopes.len(),
            values: Vec::with_capacity(source.insts.len()),
            labels: vec![None; source.label_count as usize],
            block: Some(at),
            results: None,
            graph,
            module,
            id,
            source,
            continuation,
        }
    }

    fn run(mut self, arguments: &[Operand], outer: Scope, moved: &dyn Fn(Point) -> Point) {
        let source = self.source;
        self.declare_storage(outer);
        let block = self.block();
        for (&variable, &value) in source.parameter_variables.iter().zip(arguments) {
            self.graph.append(block, Inst::Set { variable: self.variable(variable), value });
        }
        let mut starts = Vec::with_capacity(source.insts.len() + 1);
        let (mut scope, mut next_scope) = (Scope::FIRST, 1);
        for (at, &inst) in (0..).zip(source.insts.values()) {
            starts.push(self.graph.nodes.len() as u32);
            while source.scopes.get(Scope::new(next_scope)).is_some_and(|next| next.insts.start <= at) {
                (scope, next_scope) = (Scope::new(next_scope), next_scope + 1);
            }
            while source.scopes[scope].insts.end <= at {
                scope = source.scopes[scope].parent;
            }
            if let Inst::Location(point) = inst {
                self.graph.point = moved(point);
            }
            let value = self.instruction(inst, scope);
            self.values.push(value);
        }
        starts.push(self.graph.nodes.len() as u32);
        for value in source.exact.iter().filter_map(|value| self.values[value.index()].as_value()) {
            self.graph.nodes[value].is_exact = true;
        }
        for (variable, data) in source.variables.iter() {
            if data.scope != Scope::FIRST || self.first_scope > 0 {
                let (insts, variable) = (&source.scopes[data.scope].insts, self.variable(variable));
                self.graph.lifetimes[variable] = starts[insts.start as usize]..starts[insts.end as usize];
            }
        }
    }

    fn declare_storage(&mut self, outer: Scope) {
        for data in self.source.variables.values() {
            self.graph.add_variable(data.ty);
        }
        for (scope, data) in self.source.scopes.iter() {
            let parent = if scope == Scope::FIRST { outer } else { self.scope(data.parent) };
            self.graph.function.scopes.push(ScopeData { parent, insts: 0..0 });
        }
        for &data in self.source.slots.values() {
            self.graph.function.slots.push(SlotData { scope: self.scope(data.scope), ..data });
        }
        self.graph.function.flags |= self.source.flags & FunctionFlags::STACK_PROTECTED;
    }

    fn scope(&self, scope: Scope) -> Scope {
        Scope::new(self.first_scope + scope.index())
    }

    fn variable(&self, variable: Variable) -> Variable {
        Variable::new(self.first_variable + variable.index())
    }

    fn label(&mut self, label: Label) -> Label {
        *self.labels[label.index()].get_or_insert_with(|| self.graph.add_block())
    }

    fn block(&mut self) -> Label {
        *self.block.get_or_insert_with(|| self.graph.add_block())
    }

    #[inline]
    fn operand(&mut self, operand: Operand) -> Operand {
        match operand.kind() {
            OperandKind::Value(value) => self.values[value.index()],
            OperandKind::Variable(variable) => self.variable(variable).into(),
            OperandKind::Constant(constant) => self.graph.intern(self.source.constants[constant]),
            OperandKind::Slot(slot) => Slot::new(self.first_slot + slot.index()).into(),
            OperandKind::Import(symbol) => self.module.address_of(symbol),
            OperandKind::Immediate(_) | OperandKind::Symbol(_) => operand,
        }
    }

    fn operands(&mut self, list: List) -> Arguments {
        self.source.operands[list.range()].iter().map(|&operand| self.operand(operand)).collect()
    }

    fn list(&mut self, list: List) -> List {
        let operands = self.operands(list);
        List::append(&mut self.graph.function.operands, &operands)
    }

    fn end(&mut self, inst: Inst, edges: impl IntoIterator<Item = Edge>) {
        let block = self.block();
        self.graph.set_exit(block, inst, edges);
        self.block = None;
    }

    fn jump(&mut self, target: Label, arguments: Arguments) {
        self.end(Inst::Jump(target), [Edge { target, arguments }]);
    }

    /// Returns what the instruction yields, if anything.
    fn instruction(&mut self, mut inst: Inst, scope: Scope) -> Operand {
        inst.update_own_operands(|operand| *operand = self.operand(*operand));
        match &mut inst {
            Inst::Set { variable, .. } => *variable = self.variable(*variable),
            Inst::Intrinsic { operands, .. } => (*operands, self.results) = (self.list(*operands), None),
            Inst::Call(site) => return self.call(*site, scope),
            Inst::Result { index, .. } if let Some(results) = &self.results => return results[usize::from(*index)],
            Inst::Assembly(block) => {
                let mut assembly = self.source.assembly[*block].clone();
                for input in assembly.operands.iter_mut().filter_map(|operand| operand.input.as_mut()) {
                    *input = self.operand(*input);
                }
                (*block, self.results) = (self.graph.function.assembly.push(assembly), None);
            }
            Inst::Label(_) | Inst::Branch { .. } | Inst::Location(_) | Inst::Nop => return self.control(inst),
            other if other.ends_path() => return self.control(inst),
            _ => {}
        }
        let block = self.block();
        self.graph.append(block, inst).into()
    }

    fn control(&mut self, inst: Inst) -> Operand {
        match inst {
            Inst::Label(label) => {
                let target = self.label(label);
                if self.block.is_some() {
                    self.jump(target, Arguments::new());
                }
                self.block = Some(target);
            }
            Inst::Jump(label) => {
                let target = self.label(label);
                self.jump(target, Arguments::new());
            }
            Inst::Branch { target, .. } => {
                let (taken, next) = (self.label(target), self.graph.add_block());
                self.end(inst, [Edge::to(taken), Edge::to(next)]);
                self.block = Some(next);
            }
            Inst::Switch { ty, value, table } => self.switch(ty, value, self.source.switches[table]),
            Inst::JumpIndirect(address) => {
                let dispatch = self.dispatch();
                self.jump(dispatch, [address].into_iter().collect());
            }
            Inst::Return(list) => {
                let mut results = self.operands(list);
                results.truncate(self.graph.blocks[self.continuation].parameters.len());
                self.jump(self.continuation, results);
            }
            Inst::Trap | Inst::Unreachable => self.end(inst, []),
            _ => {}
        }
        Operand::ZERO
    }

    fn switch(&mut self, ty: Type, value: Operand, switch: Switch) {
        let source = self.source;
        let cases = &source.cases[switch.cases.range()];
        let mut targets: Vec<Label> = cases.iter().map(|case| case.target).chain([switch.default]).collect();
        targets.sort_unstable();
        targets.dedup();
        let edge_to = |target: Label| Label::new(targets.partition_point(|&other| other < target));
        let function = &mut self.graph.function;
        let list = List { start: function.cases.len() as u32, len: switch.cases.len };
        function.cases.extend(cases.iter().map(|&case| Case { target: edge_to(case.target), ..case }));
        let table = function.switches.push(Switch { cases: list, default: edge_to(switch.default) });
        let edges: SmallVec<[Edge; 2]> = targets.iter().map(|&target| Edge::to(self.label(target))).collect();
        self.end(Inst::Switch { ty, value, table }, edges);
    }

    fn dispatch(&mut self) -> Label {
        self.graph.dispatch.unwrap_or_else(|| {
            let (dispatch, source) = (self.graph.add_block(), self.source);
            let address = self.graph.add_parameter(dispatch, Type::POINTER);
            let edges: Vec<Edge> = source.label_symbols.iter().map(|&(label, _)| Edge::to(self.label(label))).collect();
            self.graph.set_exit(dispatch, Inst::JumpIndirect(address.into()), edges);
            *self.graph.dispatch.insert(dispatch)
        })
    }

    fn call(&mut self, site: CallSite, scope: Scope) -> Operand {
        let (call, block) = (self.source.calls[site], self.block());
        self.graph.blocks[block].is_cold |= self.module.is_cold(call.callee);
        let Some(callee) = self.module.inlined_at(self.id, site) else {
            let (callee, arguments) = (self.operand(call.callee), self.list(call.arguments));
            let function = &mut self.graph.function;
            let parameters = List::append(&mut function.passings, &self.source.passings[call.parameters.range()]);
            let site = function.calls.push(Call { callee, arguments, parameters, ..call });
            self.results = None;
            return self.graph.append(block, Inst::Call(site)).into();
        };
        let (arguments, scope) = (self.operands(call.arguments), self.scope(scope));
        let (continuation, point) = (self.graph.add_block(), self.graph.point);
        let results: Arguments =
            element_types(&[call.result]).map(|ty| self.graph.add_parameter(continuation, ty).into()).collect();
        let Function { debug, slots, .. } = &mut self.graph.function;
        let moved = debug.inline(&self.module.function(callee).debug, point, slots.len());
        Importer::new(self.graph, self.module, callee, block, continuation).run(&arguments, scope, &moved);
        (self.block, self.graph.point) = (Some(continuation), point);
        self.results.insert(results).first().copied().unwrap_or(Operand::ZERO)
    }
}

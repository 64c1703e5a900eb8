//! Function definitions (C17 6.9.1), and the state of the one being read.

use mcc_middle::Position;

use super::declarator::{Context, Derivation, ParameterList};
use super::labels::Labels;
use super::scope::Meaning;
use super::specifiers::{Specifiers, Storage};
use super::statement::Block;
use super::{Objection, Sema, errors};
use crate::token::TokenKind;
use crate::tree::{
    Element, ExprKind, FunctionDefinition, GlobalFlags, GlobalId, List, LocalFlags, LocalId, StmtId, StmtKind,
};
use crate::types::{Class, Type};

#[derive(Default)]
pub struct Body {
    function: Option<Head>,
    /// While a definition's declarator is being finished, where its parameter list opens.
    pub defining: Option<Position>,
    pub blocks: Vec<Block>,
    /// The statements of the open blocks.
    pub statements: Vec<StmtId>,
    /// The innermost guard in scope.
    pub guard: Option<LocalId>,
    pub labels: Labels,
    pub calls_returns_twice: bool,
    /// The closing brace of the latest block that was resumed after a syntax error.
    pub resumed_end: Position,
    /// The specifiers of the latest type name, if they have a storage class.
    pub type_name_storage: Option<Specifiers>,
}

struct Head {
    global: GlobalId,
    result: Type,
    list: ParameterList,
    parameters: Vec<LocalId>,
    position: Position,
}

impl Sema<'_> {
    pub(super) fn current_function(&self) -> Option<GlobalId> {
        self.body.function.as_ref().map(|head| head.global)
    }

    pub(super) fn result_type(&self) -> Type {
        self.body.function.as_ref().map_or(Type::ERROR, |head| head.result)
    }

    pub fn begin_function(&mut self) {
        let declarator = *self.stacks.declarators.last().expect("a declarator");
        let has_body = self.lookahead.kind() == TokenKind::LeftBrace;
        let list = match self.stacks.derivations.get(declarator.derivations.index()) {
            Some(&Derivation::Function(list)) if has_body || !list.prototyped && list.parameters.len > 0 => list,
            _ if !has_body => return self.object(Objection::DeclarationAfterDeclarator, self.lookahead.position),
            _ => return self.begin_broken_function(),
        };
        let parameters = self.stacks.parameters[list.parameters.range()].to_vec();
        if parameters.iter().any(|parameter| parameter.is_unspecified) {
            self.report(errors::misplaced_unspecified_length(list.position));
        }
        self.body.defining = Some(list.position);
        let mut specifiers = *self.specifiers();
        let declared = self.finish_declarator(Context::Ordinary);
        let position = declared.position;
        if specifiers.storage == Storage::Typedef {
            self.report(errors::misplaced_specifier(specifiers.position, "a function"));
            specifiers.storage = Storage::None;
        }
        self.check_specifiers(&specifiers, &declared, true);
        let result = self.unit.types.function(declared.ty).map_or(Type::ERROR, |function| function.result);
        if !self.unit.types.is_complete(result) && self.unit.types.class(result) != Class::Void {
            self.report(errors::incomplete_result(position, self.spell(result)));
        }
        let global = match declared.name {
            Some(name) => self.declare_global(name, &specifiers, declared, None, true),
            None => self.add_global(None, Type::ERROR, GlobalFlags::empty(), position),
        };
        self.body.defining = None;
        if !list.prototyped && parameters.is_empty() {
            self.globals.defined_without_parameters.insert(global);
        }
        self.finish_declaration();
        self.scopes.reopen(list.bindings);
        let parameters = parameters.iter().map(|parameter| parameter.local).collect();
        self.body.function = Some(Head { global, result, list, parameters, position });
    }

    /// What stands before a body is no function declarator.
    fn begin_broken_function(&mut self) {
        let position = self.stacks.declarators.last().map_or(self.lookahead.position, |declarator| declarator.position);
        self.report(errors::not_a_function_definition(position));
        self.declare_with_known_type(None, false);
        self.finish_declaration();
        self.scopes.reopen(List::default());
    }

    /// A declaration between an old-style definition's name list and its body.
    pub fn old_parameter(&mut self) {
        let is_register = self.specifiers().storage == Storage::Register;
        let lengths = self.specifiers().lengths;
        let declared = self.finish_parameter();
        let (Some(name), Some(_)) = (declared.name, &self.body.function) else { return };
        match self.scopes.lookup_innermost(name).map(|binding| binding.meaning) {
            Some(Meaning::Local(id)) if self.tree.locals[id].ty == Type::ERROR => {
                let local = &mut self.tree.locals[id];
                local.ty = declared.ty;
                local.flags.set(LocalFlags::REGISTER, is_register);
                local.flags.set(LocalFlags::MAYBE_UNUSED, declared.attributes.flags.contains(GlobalFlags::USED));
                if let Some(lengths) = self.take_lengths(lengths) {
                    self.add_statement(StmtKind::Expr(lengths), declared.position);
                }
            }
            Some(_) => self.report(errors::redefinition(declared.position, self.text(name))),
            None => self.report(errors::not_a_parameter(declared.position, self.text(name))),
        }
    }

    pub fn open_function_body(&mut self, brace: Position) {
        let old_lengths = std::mem::take(&mut self.body.statements);
        self.push_block(brace, None);
        let Some(mut head) = self.body.function.take() else { return };
        if !head.list.prototyped {
            self.convert_old_parameters(&mut head);
        }
        for &id in &head.parameters {
            let local = self.tree.locals[id];
            if !self.unit.types.is_complete(local.ty) {
                let name = local.name.map(|name| self.text(name)).unwrap_or_default();
                self.report(errors::incomplete_object(local.position, name, self.spell(local.ty)));
            } else if local.name.is_none()
                && head.list.prototyped
                && self.options.language.standard < crate::options::Standard::C23
            {
                self.pedantic(local.position, "a parameter without a name in a definition");
            }
        }
        if let Some(lengths) = head.list.lengths {
            self.add_statement(StmtKind::Expr(lengths), head.position);
        }
        self.body.statements.extend(old_lengths);
        self.body.function = Some(head);
    }

    /// Old-style parameters arrive promoted, or as an earlier prototype says, and are then converted (6.9.1p10).
    fn convert_old_parameters(&mut self, head: &mut Head) {
        let prototype =
            self.unit.types.function(self.unit.globals[head.global].ty).filter(|function| function.prototyped);
        let declared = prototype.map(|function| self.unit.types.parameters(function).to_vec());
        let mut agrees = declared.as_ref().is_none_or(|declared| declared.len() == head.parameters.len());
        for (index, id) in head.parameters.iter_mut().enumerate() {
            let position = self.tree.locals[*id].position;
            if self.tree.locals[*id].ty == Type::ERROR {
                self.tree.locals[*id].ty = Type::INT;
                self.report(errors::implicit_int(position));
            }
            let own = self.expr(ExprKind::Local(*id), self.tree.locals[*id].ty, position);
            let (ty, promoted) = (self.type_of(own), self.promote_argument(own));
            let mut arrives_as = self.type_of(promoted);
            if let Some(&wanted) = declared.as_ref().and_then(|declared| declared.get(index)) {
                agrees &= self.unit.types.compatible(wanted, arrives_as) || self.unit.types.compatible(wanted, ty);
                arrives_as = wanted;
            }
            if agrees && !self.unit.types.compatible(arrives_as, ty) {
                let local = std::mem::replace(id, self.add_local(None, arrives_as, LocalFlags::PARAMETER, position));
                self.tree.locals[local].flags -= LocalFlags::PARAMETER;
                self.tree.locals[local].flags |= LocalFlags::MAYBE_UNUSED;
                let arrived = self.local_reference(*id, position);
                let element = Element { offset: 0, value: self.convert(arrived, ty), bits: None };
                let elements = Some(List::append(&mut self.tree.elements, &[element]));
                self.add_statement(StmtKind::Declare { local, elements }, position);
            }
        }
        if !agrees {
            self.report(errors::definition_differs_from_prototype(head.position));
        }
    }

    /// With the closing brace as the lookahead.
    pub fn finish_function(&mut self) {
        let body = self.close_block(self.lookahead.position);
        self.finish_labels();
        let calls_returns_twice = std::mem::take(&mut self.body.calls_returns_twice);
        self.finished_function = self.body.function.take().map(|Head { global, parameters, position, .. }| {
            FunctionDefinition { global, parameters, body, calls_returns_twice, position }
        });
    }

    /// After a syntax error: drops what was half read, back to the innermost open block.
    pub fn abandon_statement(&mut self) {
        self.reading = Default::default();
        while self.body.blocks.pop_if(|block| block.is_control()).is_some() {}
        let (heights, depth) =
            self.body.blocks.last().map_or(Default::default(), |block| (block.heights, block.scope_depth));
        self.stacks.truncate(&heights);
        while self.scopes.depth() > depth {
            self.scopes.close();
        }
        if self.body.blocks.is_empty() {
            self.body = Body::default();
            self.finish_external_declaration();
        }
    }

    pub fn just_closed_resumed_block(&self, previous: Position) -> bool {
        previous == self.body.resumed_end && previous != Position::NONE
    }
}

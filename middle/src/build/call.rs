//! Calls and intrinsics on IR types. [`crate::abi`] has the calls on C's types.

use smallvec::SmallVec;

use super::Builder;
use crate::ir::*;

impl Builder {
    /// Calls with one argument for each element of each parameter, and yields the result's first element.
    pub fn call(&mut self, callee: Operand, parameters: &[Passing], arguments: &[Operand], result: Passing) -> Operand {
        if !self.live {
            return Operand::ZERO;
        }
        let parameters = List::append(&mut self.function.passings, parameters);
        let arguments = List::append(&mut self.function.operands, arguments);
        let site = self.function.calls.push(Call {
            callee,
            parameters,
            arguments,
            result,
            returns_twice: false,
            is_tail: false,
        });
        self.emit(Inst::Call(site))
    }

    /// Marks the call that yielded `call`, if it was emitted.
    pub(crate) fn mark_returns_twice(&mut self, call: Operand) {
        if let Some(Inst::Call(site)) = self.recent_definition(call) {
            self.function.calls[site].returns_twice = true;
        }
    }

    /// Element `index` of what the call, intrinsic or assembly just before yields.
    pub fn result(&mut self, ty: Type, index: u8) -> Operand {
        self.emit(Inst::Result { ty, index })
    }

    /// The external function of that name, as a callee.
    pub fn library_function(&mut self, name: &str) -> Operand {
        if self.live {
            Operand::import(self.symbols.external(name.as_bytes(), SymbolKind::Function))
        } else {
            Operand::ZERO
        }
    }

    /// Calls an external function that takes scalars and returns at most one.
    pub fn call_library(&mut self, name: &str, arguments: &[(Type, Operand)], result: Option<Type>) -> Operand {
        let callee = self.library_function(name);
        let (parameters, operands): (SmallVec<[Passing; 4]>, SmallVec<[Operand; 4]>) =
            arguments.iter().map(|&(ty, operand)| (Passing::scalar(ty), operand)).unzip();
        self.call(callee, &parameters, &operands, result.map_or(Passing::VOID, Passing::scalar))
    }

    pub fn intrinsic(&mut self, op: Intrinsic, ty: Type, operands: &[Operand]) -> Operand {
        if !self.live {
            return Operand::ZERO;
        }
        let operands = List::append(&mut self.function.operands, operands);
        self.emit(Inst::Intrinsic { op, ty, operands })
    }
}

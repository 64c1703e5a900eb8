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
        self.emit_call(Call { callee, parameters, arguments, result, returns_twice: false })
    }

    /// Appends a call whose lists are already in the function's pools.
    pub(crate) fn emit_call(&mut self, call: Call) -> Operand {
        let site = self.function.calls.push(call);
        self.emit(Inst::Call(site))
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

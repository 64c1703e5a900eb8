//! The callee's side: parameters and returns.

use super::transfer::Elements;
use super::{Class, Datum, Layout};
use crate::build::{Builder, Pointer};
use crate::ir::*;

/// A parameter's home. It belongs to the function, which may change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    /// What a [`Datum::Scalar`] would hold.
    Scalar(Variable),
    Wide {
        low: Variable,
        high: Variable,
    },
    /// An aggregate or tiny vector. The pointer stays valid throughout the function.
    Memory(Pointer),
}

impl Builder {
    /// Gives the function its result. Call it once, before any parameter is declared.
    pub fn declare_result(&mut self, layout: Layout) {
        match Class::of_result(layout) {
            Class::Ignore => {}
            Class::Direct(passing) => self.function.result = passing,
            Class::Indirect(pointer) => _ = self.incoming(pointer),
        }
    }

    /// Adds the next parameter. `sender_is_known` says that every caller is mcc's code and has seen the prototype.
    pub fn declare_parameter(&mut self, layout: Layout, sender_is_known: bool) -> Parameter {
        let passing = match Class::of_argument(layout) {
            Class::Ignore => return Parameter::Memory(self.temporary(layout)),
            Class::Indirect(pointer) => return Parameter::Memory(self.incoming(pointer)[0].into()),
            Class::Direct(passing) => passing,
        };
        let elements = self.incoming(passing);
        match self.receive(layout, passing, &elements, sender_is_known, None) {
            Datum::Scalar(value) => Parameter::Scalar(self.hold_in_variable(passing.element, value)),
            Datum::Wide(value) => Parameter::Wide {
                low: self.hold_in_variable(Type::I64, value.low),
                high: self.hold_in_variable(Type::I64, value.high),
            },
            Datum::Memory(pointer) => Parameter::Memory(pointer),
            Datum::Void => unreachable!("what travels is not void"),
        }
    }

    fn incoming(&mut self, passing: Passing) -> Elements {
        self.function.parameters.push(passing);
        (0..passing.count)
            .map(|_| {
                let variable = self.variable_in(Builder::FUNCTION_SCOPE, passing.element);
                self.function.parameter_variables.push(variable);
                variable.into()
            })
            .collect()
    }

    fn hold_in_variable(&mut self, ty: Type, value: Operand) -> Variable {
        if let OperandKind::Variable(variable) = value.kind() {
            return variable;
        }
        let variable = self.variable_in(Builder::FUNCTION_SCOPE, ty);
        self.set(variable, value);
        variable
    }

    /// Where the result goes, if it is returned through memory. It may be built there directly.
    pub fn result_pointer(&self) -> Option<Pointer> {
        let is_sret = self.function.parameters.first()?.attributes.contains(Attributes::SRET);
        is_sret.then(|| Operand::from(self.function.parameter_variables[0]).into())
    }

    /// Returns a value of the layout that `declare_result` was given. [`Datum::Void`] returns nothing in particular.
    pub fn return_value(&mut self, layout: Layout, value: Datum) {
        if let Class::Direct(passing) = Class::of_result(layout) {
            let elements = self.send(layout, passing, value);
            return self.return_elements(&elements);
        }
        if let (Some(to), Datum::Memory(from)) = (self.result_pointer(), value)
            && to != from
        {
            self.copy_memory(to, from, layout.size(), Access::empty());
        }
        self.return_nothing();
    }
}

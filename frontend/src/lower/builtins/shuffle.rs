//! Rearranging and converting the lanes of vectors.

use super::super::prelude::*;

impl Body<'_> {
    /// Each lane of the mask, modulo the number of lanes in the sources together, picks one of those.
    pub(super) fn shuffle(&mut self, arguments: &[ExprId], ty: Type) -> Value {
        let (sources, mask) = (&arguments[..arguments.len() - 1], arguments[arguments.len() - 1]);
        let (ty, element, mask_type) = (ty.unqualified(), self.element(ty), self.tree[mask].ty);
        let table =
            Pointer::from(self.build.slot(self.types.size_of(ty) * sources.len() as u64, self.types.align_of(ty)));
        for (index, &source) in (0..).zip(sources) {
            self.initialize(Place::Memory(table.plus(index * self.size(ty))), ty, source);
        }
        let (mask, last) = (self.value(mask), i64::from(self.lane_count(ty)) * sources.len() as i64 - 1);
        self.vector_of_lanes(ty, |this, index| {
            let chosen = this.nth_lane(mask, mask_type, index);
            let chosen = this.convert(chosen, this.element(mask_type), Type::LONG).operand();
            let chosen = this.build.binary_with(Op::And, I64, chosen, last);
            let memory = this.index(table, chosen, element, false);
            this.load_memory(memory, element)
        })
    }

    pub(super) fn shuffle_constant(&mut self, arguments: &[ExprId], ty: Type) -> Value {
        let [first, second] = [0, 1].map(|index| (self.value(arguments[index]), self.tree[arguments[index]].ty));
        let first_count = self.lane_count(first.1);
        self.vector_of_lanes(ty, |this, index| match this.tree[arguments[2 + index as usize]].kind {
            ExprKind::Int(chosen @ 0..) if (chosen as u32) < first_count => {
                this.nth_lane(first.0, first.1, chosen as u32)
            }
            ExprKind::Int(chosen @ 0..) => this.nth_lane(second.0, second.1, chosen as u32 - first_count),
            _ => this.zero(this.element(ty)),
        })
    }

    pub(super) fn convert_lanes(&mut self, source: ExprId, ty: Type) -> Value {
        let (from, vector) = (self.tree[source].ty, self.value(source));
        self.vector_of_lanes(ty, |this, index| {
            let lane = this.nth_lane(vector, from, index);
            this.convert(lane, this.element(from), this.element(ty))
        })
    }
}

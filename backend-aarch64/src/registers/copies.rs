//! Remembers which temporary registers still hold a copy of a name in memory, so that it need not be loaded again.

use super::{Register, RegisterSet, VReg};

pub struct Copies {
    /// Whether copies are noted at all. The selector allows it for straight code without calls.
    pub are_allowed: bool,
    held: RegisterSet,
    /// By register, where it is held: the name, and when that was last used.
    contents: [(VReg, u32); 64],
    clock: u32,
}

impl Default for Copies {
    fn default() -> Self {
        Copies { are_allowed: false, held: RegisterSet::EMPTY, contents: [(VReg::NONE, 0); 64], clock: 0 }
    }
}

impl Copies {
    #[inline]
    pub fn forget(&mut self, registers: RegisterSet) {
        self.held = self.held - registers;
    }

    pub fn find(&self, name: VReg) -> RegisterSet {
        let holder = self.held.iter().find(|register| self.contents[usize::from(register.0)].0 == name);
        holder.map_or(RegisterSet::EMPTY, RegisterSet::from)
    }

    pub fn note(&mut self, name: VReg, register: Register) {
        if self.are_allowed {
            self.held = (self.held - self.find(name)) | register.into();
            self.clock = self.clock.wrapping_add(1);
            self.contents[usize::from(register.0)] = (name, self.clock);
        }
    }

    /// The one of some free registers that is missed least, which the caller is about to write.
    #[inline]
    pub fn take(&mut self, free: RegisterSet) -> Option<Register> {
        (free - self.held).highest().or_else(|| self.take_oldest(free))
    }

    #[cold]
    fn take_oldest(&mut self, free: RegisterSet) -> Option<Register> {
        let oldest = free.iter().min_by_key(|register| self.contents[usize::from(register.0)].1)?;
        self.forget(oldest.into());
        Some(oldest)
    }
}

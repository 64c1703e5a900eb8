//! Lays out a function's frame, completely, before its first instruction is selected.
//!
//! ```text
//!      compact: one push makes it       split: any size
//!      | stack arguments        |       | stack arguments        |
//!      +------------------------+       +------------------------+  <- the caller's sp
//!      | locals                 |       | callee-saved registers |
//!      | callee-saved registers |       | frame record           |  <- x29
//!      | frame record           |       | canary                 |
//!      +------------------------+       | locals                 |
//!        ^ sp, x29                      | outgoing arguments     |
//!                                       +------------------------+  <- sp; x28 if sp moves
//! ```
//!
//! Among the locals, spills and small slots come first, where short offsets reach them. Under the stack protector
//! arrays come last, so that an overflow reaches the canary and no scalar.

mod prologue;

use cranelift_entity::EntityRef;
use mcc_middle::CodegenOptions;
use mcc_middle::ir::{Function, FunctionFlags, Slot};

use crate::Error;
use crate::analysis::{Analysis, Name};
use crate::encode::Bank;
use crate::registers::{Home, Homes, Register, RegisterSet, Splits};

const STACK_ALIGN: u64 = 16;
const LARGEST_FRAME: u64 = 1 << 46;
const NO_SPILL: u64 = LARGEST_FRAME;
const LARGEST_SMALL_SLOT: u64 = 64;
/// What `stp` with write-back can push and `ldp` pop, and the same for one register.
const LARGEST_PAIR_PUSH: u64 = 496;
const LARGEST_SINGLE_PUSH: u64 = 240;
/// GCC and Clang expect a caller to have touched the stack within this many bytes above its stack pointer.
const LARGEST_UNPROBED: u64 = 1024;
/// The bytes in which a variadic function keeps its argument registers (AAPCS64, "The va_start() macro").
pub const GENERAL_SAVE_AREA: i64 = 64;
pub const SIMD_SAVE_AREA: i64 = 128;

/// Offsets count from [`Frame::locals`].
#[derive(Default)]
pub struct Frame {
    /// Whether each call makes the frame for itself, so that the paths without one have none.
    pub is_per_call: bool,
    has_record: bool,
    callee_saved: RegisterSet,
    /// The bytes that the first push takes, and those subtracted afterwards.
    pushed: u64,
    lowered: u64,
    align: u64,
    moves_stack_pointer: bool,
    probes: bool,
    signs_return_address: bool,
    pub outgoing: i64,
    pub eviction_area: i64,
    /// The general registers' area, followed by the SIMD registers'.
    pub variadic_area: Option<i64>,
    pub canary: Option<i64>,
    saved_around_calls: RegisterSet,
    /// Where the locals start. The offsets that follow count from there.
    start: u64,
    call_save_areas: [u64; 2],
    spills: Vec<u64>,
    slots: Vec<u64>,
    slot_order: Vec<Slot>,
    scope_ends: Vec<u64>,
}

impl Frame {
    /// The register from which the locals are addressed.
    pub fn locals(&self) -> Register {
        if self.moves_stack_pointer { Register::LOCALS } else { Register::STACK }
    }

    pub fn slot(&self, slot: Slot) -> i64 {
        (self.start + self.slots[slot.index()]) as i64
    }

    /// Meaningful only for a name that is in memory somewhere.
    pub fn spill(&self, name: Name) -> i64 {
        (self.start + self.spills[name.index()]) as i64
    }

    /// Where a caller-saved register waits during a call.
    pub fn call_save(&self, register: Register) -> i64 {
        let bank = register.bank();
        let rank = (self.saved_around_calls & RegisterSet::of_bank(bank)).rank(register);
        (self.start + self.call_save_areas[bank as usize] + u64::from(rank) * call_save_bytes(bank)) as i64
    }

    /// The address of what the caller put `offset` bytes above its stack pointer.
    pub fn incoming(&self, offset: u32) -> (Register, i64) {
        let (base, below) = if self.has_record { (Register::FRAME, 0) } else { (Register::STACK, self.lowered) };
        (base, (self.pushed + below) as i64 + i64::from(offset))
    }

    #[inline(never)]
    pub fn lay_out(
        &mut self,
        function: &Function,
        options: &CodegenOptions,
        analysis: &Analysis,
        homes: &Homes,
        splits: &Splits,
        evictions: u32,
    ) -> Result<(), Error> {
        let needs = analysis.trees.needs;
        let mut end = 0;
        let mut reserve = |bytes: u64, align: u64| {
            end = if bytes == 0 { end } else { u64::next_multiple_of(end, align) + bytes };
            end - bytes
        };
        self.saved_around_calls = homes.saved_around_calls;
        self.call_save_areas = [Bank::General, Bank::Simd].map(|bank| {
            let count = (homes.saved_around_calls & RegisterSet::of_bank(bank)).len();
            reserve(u64::from(count) * call_save_bytes(bank), call_save_bytes(bank))
        });
        self.spills.clear();
        self.spills.extend(analysis.names.iter().map(|(name, data)| match homes.of(name) {
            Home::Memory => reserve(data.ty.bytes().into(), data.ty.bytes().into()),
            _ => NO_SPILL,
        }));
        for name in splits.spilled() {
            if self.spills[name.index()] == NO_SPILL {
                let bytes = analysis.names[name].ty.bytes().into();
                self.spills[name.index()] = reserve(bytes, bytes);
            }
        }
        let eviction_area = reserve(16 * u64::from(evictions), 16);
        let variadic_area =
            needs.starts_variadic_list.then(|| reserve((GENERAL_SAVE_AREA + SIMD_SAVE_AREA) as u64, 16));
        let slots_end = self.place_slots(function, &analysis.trees.slot_is_used, end);
        if slots_end > LARGEST_FRAME {
            return Err(Error::invalid("this function's local variables are too large for any stack"));
        }
        let is_protected = function.flags.contains(FunctionFlags::STACK_PROTECTED);
        let size = (slots_end + if is_protected { 8 } else { 0 }).next_multiple_of(STACK_ALIGN);

        let outgoing = u64::from(needs.outgoing_bytes).next_multiple_of(STACK_ALIGN);
        let must_split = outgoing > 0 || is_protected || needs.moves_stack_pointer || self.align > STACK_ALIGN;
        self.callee_saved = homes.callee_saved;
        // A leaf does without a record where one instruction makes its frame.
        let leaf_limit = if self.callee_saved.is_empty() { LARGEST_UNPROBED } else { LARGEST_SINGLE_PUSH };
        self.has_record =
            needs.calls > 0 || needs.frame_record || must_split || self.saved_bytes(false) + size > leaf_limit;
        let saved = self.saved_bytes(self.has_record);
        if saved > 0 && saved + size <= LARGEST_PAIR_PUSH && !must_split {
            (self.pushed, self.lowered, self.start) = (saved + size, 0, saved);
        } else {
            self.start = outgoing.next_multiple_of(self.align);
            (self.pushed, self.lowered) = (saved, self.start + size);
        }
        self.is_per_call = evictions == 0 && homes.suit_frame_per_call(analysis);
        self.moves_stack_pointer = needs.moves_stack_pointer;
        self.probes = options.stack_clash_protection;
        self.signs_return_address = options.sign_return_address && self.has_record;
        self.outgoing = outgoing as i64;
        self.eviction_area = (self.start + eviction_area) as i64;
        self.variadic_area = variadic_area.map(|area| (self.start + area) as i64);
        self.canary = is_protected.then(|| (self.start + size - 8) as i64);
        Ok(())
    }

    fn saved_bytes(&self, has_record: bool) -> u64 {
        (8 * u64::from(self.callee_saved.len() + 2 * u32::from(has_record))).next_multiple_of(STACK_ALIGN)
    }

    /// Small slots, large ones, then marked arrays; in each group a scope's follow its parent's, so siblings overlap.
    /// Returns the end.
    fn place_slots(&mut self, function: &Function, is_used: &[bool], mut end: u64) -> u64 {
        self.align = STACK_ALIGN;
        self.slots.clear();
        self.slots.resize(function.slots.len(), 0);
        let shares = !function.flags.contains(FunctionFlags::CALLS_RETURNS_TWICE);
        let group_of = |slot: Slot| (function.slots[slot].holds_array, function.slots[slot].size > LARGEST_SMALL_SLOT);
        let scope_of = |slot: Slot| if shares { function.slots[slot].scope.index() } else { 0 };
        self.slot_order.clear();
        self.slot_order.extend(function.slots.keys().filter(|slot| is_used[slot.index()]));
        self.slot_order.sort_unstable_by_key(|&slot| (group_of(slot), scope_of(slot), function.slots[slot].size, slot));
        for group in self.slot_order.chunk_by(|&one, &other| group_of(one) == group_of(other)) {
            self.scope_ends.clear();
            self.scope_ends.push(end);
            for &slot in group {
                let (data, scope) = (function.slots[slot], scope_of(slot));
                for opened in self.scope_ends.len()..=scope {
                    self.scope_ends.push(self.scope_ends[function.scopes.as_values_slice()[opened].parent.index()]);
                }
                // Natural alignment lets copies use scaled offsets and pairs.
                let align = u64::from(data.align).max(if data.size >= 32 {
                    16
                } else {
                    data.size.clamp(1, 8).next_power_of_two()
                });
                self.align = self.align.max(align);
                self.slots[slot.index()] = self.scope_ends[scope].next_multiple_of(align);
                self.scope_ends[scope] = self.slots[slot.index()].saturating_add(data.size).min(2 * LARGEST_FRAME);
                end = end.max(self.scope_ends[scope]);
            }
        }
        end
    }
}

fn call_save_bytes(bank: Bank) -> u64 {
    if bank == Bank::General { 8 } else { 16 }
}

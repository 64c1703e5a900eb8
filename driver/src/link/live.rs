//! Marks the sections that the program can reach, by following relocations from the roots.
//!
//! A member of the runtime is loaded only when a live section needs it, so the cost of a link does not depend on the
//! size of the runtime. A name is reported as undefined only if a live section refers to it.

use mcc_backend_aarch64::View;
use object::{LittleEndian as LE, elf};
use rustc_hash::{FxHashMap, FxHashSet};

use super::input::{Object, Origin, Role};
use super::layout::Boundary;
use super::relocate::needs_got_slot;
use super::resolve::{Definition, GlobalId, Program, SectionId};
use super::{LinkError, MAX_ERRORS, Settings, Strip};
use crate::suggest::closest;

/// Its member of the runtime installs it at start-up.
const CRASH_REPORTER: &[u8] = b"__report_crash";

/// The index in the global offset table of each target and addend that has a slot.
pub type Got<'a> = FxHashMap<(Definition<'a>, i64), u64>;

pub struct Uses<'a> {
    pub entry: GlobalId,
    pub got: Got<'a>,
}

struct Marker<'p, 'a> {
    program: &'p mut Program<'a>,
    settings: &'a Settings,
    /// Nothing unwinds the stack in a program on mcc's runtime, so unwind tables too are kept only then.
    is_debuggable: bool,
    /// Live sections whose relocations are yet to be followed.
    pending: Vec<SectionId>,
    /// References that need a slot: object, symbol and addend.
    through_got: Vec<(u32, u32, i64)>,
    missing: FxHashSet<GlobalId>,
    errors: Vec<LinkError>,
}

pub fn mark<'a>(program: &mut Program<'a>, settings: &'a Settings) -> Result<Uses<'a>, Vec<LinkError>> {
    let entry = program.intern(&settings.entry);
    let (pending, through_got, missing, errors) = Default::default();
    let is_debuggable = settings.strip == Strip::Nothing && program.objects.iter().any(Object::has_debug_info);
    let mut marker = Marker { program, settings, is_debuggable, pending, through_got, missing, errors };
    if let Err(error) = marker.run(entry) {
        marker.errors.push(error);
    }
    if !marker.errors.is_empty() {
        return Err(marker.errors);
    }
    let mut got = Got::default();
    for (object, symbol, addend) in marker.through_got {
        let next = got.len() as u64;
        got.entry((program.definition_of(object, symbol), addend)).or_insert(next);
    }
    Ok(Uses { entry, got })
}

impl Marker<'_, '_> {
    fn run(&mut self, entry: GlobalId) -> Result<(), LinkError> {
        for object in 0..self.program.objects.len() {
            self.keep_roots(object as u32, self.settings.drop_unused);
        }
        if !self.use_global(entry, false)? {
            return Err(LinkError::undefined(&self.settings.entry, None, None));
        }
        if self.is_debuggable && self.settings.runtime {
            let id = self.program.intern(CRASH_REPORTER);
            self.use_global(id, false)?;
        }
        for name in &self.settings.required {
            let id = self.program.intern(name);
            self.use_global(id, false)?;
        }
        self.drain()?;
        if self.is_debuggable {
            // A debugger can call and print what the program itself never uses. That must not make the link fail.
            let reported = self.errors.len();
            for object in 0..self.program.objects.len() {
                self.keep_roots(object as u32, !self.program.objects[object].has_debug_info());
            }
            self.drain()?;
            self.errors.truncate(reported);
        }
        Ok(())
    }

    fn drain(&mut self) -> Result<(), LinkError> {
        loop {
            if let Some(section) = self.pending.pop() {
                self.follow(section)?;
            } else if let Some(id) = self.program.redefined.pop() {
                self.keep_definition(self.program[id].definition);
            } else {
                return Ok(());
            }
        }
    }

    fn keep_roots(&mut self, object: u32, drop_unused: bool) {
        for index in 0..self.program.objects[object as usize].sections.len() as u32 {
            let id = SectionId { object, index };
            match self.program[id].role {
                Role::Debug => self.program[id].live = self.is_debuggable,
                Role::OnDemand if drop_unused => {}
                _ => self.keep(id),
            }
        }
    }

    fn keep(&mut self, id: SectionId) {
        let section = &mut self.program[id];
        if !section.live && matches!(section.role, Role::OnDemand | Role::Root) {
            section.live = true;
            self.pending.push(id);
        }
    }

    fn keep_definition(&mut self, definition: Definition) {
        if let Definition::Section(section, _) = definition {
            self.keep(section);
        }
    }

    fn follow(&mut self, section: SectionId) -> Result<(), LinkError> {
        for relocation in self.program[section].relocations {
            let symbol = relocation.r_sym(LE, false);
            if let Some(id) = self.program.global_of(section.object, symbol) {
                let symbols = self.program.objects[section.object as usize].symbols.symbols();
                let weak = symbols[symbol as usize].st_bind() == elf::STB_WEAK;
                if !self.use_global(id, weak)? && !weak {
                    self.report_undefined(id, section, relocation.r_offset.get(LE));
                }
            }
            let definition = self.program.definition_of(section.object, symbol);
            self.keep_definition(definition);
            if needs_got_slot(relocation.r_type(LE, false), definition) {
                self.through_got.push((section.object, symbol, relocation.r_addend.get(LE)));
            }
        }
        Ok(())
    }

    /// Returns whether the name has a definition. A weak reference loads nothing.
    fn use_global(&mut self, id: GlobalId, weak: bool) -> Result<bool, LinkError> {
        if !self.program[id].used {
            self.program[id].used = true;
            self.keep_definition(self.program[id].definition);
        }
        if self.program[id].definition != Definition::Undefined {
            return Ok(true);
        }
        let name = self.program[id].name;
        if !weak
            && self.settings.runtime
            && let Some(member) = mcc_runtime::member_defining(name)
        {
            self.program.add(Object::parse(Origin::Runtime(member.source), View::Dense(member.object))?)?;
            self.keep_roots(self.program.objects.len() as u32 - 1, true);
        } else if let Some(boundary) = Boundary::named(name, self.program) {
            self.program[id].definition = Definition::Boundary(boundary);
        }
        Ok(self.program[id].definition != Definition::Undefined)
    }

    fn report_undefined(&mut self, id: GlobalId, section: SectionId, offset: u64) {
        if self.errors.len() < MAX_ERRORS && self.missing.insert(id) {
            let user = &self.program.objects[section.object as usize];
            let name = self.program[id].name;
            let defined = self.program.globals.iter().filter(|global| global.definition != Definition::Undefined);
            let similar = closest(name, defined.map(|global| global.name));
            let user = (user.origin, user.owner_of(section.index, offset));
            self.errors.push(LinkError::undefined(name, Some(user), similar));
        }
    }
}

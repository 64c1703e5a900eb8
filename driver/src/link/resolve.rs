//! Loads objects and binds each global name to one definition.
//!
//! All objects load first, then the archive members that define what is still missing; the first archive on the command
//! line that has a name supplies it, so archives may come in any order and need no groups. The runtime comes last, in
//! `live`, and its definitions yield to everyone else's: a program may define its own `getline` or `malloc`.

use object::{LittleEndian as LE, elf};
use rustc_hash::{FxHashMap, FxHashSet};

use super::archive::Archive;
use super::input::{Object, Origin, Role, Section, Symbol};
use super::layout::Boundary;
use super::{Input, LinkError, MAX_ERRORS, Settings};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SectionId {
    pub object: u32,
    pub index: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GlobalId(u32);

/// What a symbol stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Definition<'a> {
    Undefined,
    Section(SectionId, u64),
    Absolute(u64),
    Boundary(Boundary<'a>),
}

/// Of two definitions, the stronger wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    None,
    RuntimeWeak,
    Runtime,
    Weak,
    Common,
    Strong,
}

pub struct Global<'a> {
    pub name: &'a [u8],
    pub definition: Definition<'a>,
    /// The defining object, and the symbol's index there.
    pub source: (u32, u32),
    /// Whether a live section refers to it.
    pub used: bool,
    strength: Strength,
}

#[derive(Default)]
pub struct Program<'a> {
    pub objects: Vec<Object<'a>>,
    pub globals: Vec<Global<'a>>,
    /// For each object and each of its symbols, the global that it names; `None` for a local symbol.
    bindings: Vec<Vec<Option<GlobalId>>>,
    by_name: FxHashMap<&'a [u8], GlobalId>,
    signatures: FxHashSet<&'a [u8]>,
    /// Names that an object refers to, other than weakly, and that were undefined at that time.
    wanted: Vec<GlobalId>,
    /// Used names that have had a new definition since `live` last looked.
    pub redefined: Vec<GlobalId>,
    duplicates: Vec<LinkError>,
}

pub fn load<'a>(inputs: &[Input<'a>], settings: &'a Settings) -> Result<Program<'a>, Vec<LinkError>> {
    let mut program = Program::default();
    program.add_inputs(inputs, settings).map_err(|error| vec![error])?;
    if program.duplicates.is_empty() { Ok(program) } else { Err(program.duplicates) }
}

impl<'a> Program<'a> {
    fn add_inputs(&mut self, inputs: &[Input<'a>], settings: &'a Settings) -> Result<(), LinkError> {
        let mut archives = Vec::new();
        let mut offered = FxHashMap::default();
        for input in inputs {
            match Archive::parse(input)? {
                None => self.add(Object::parse(Origin::File(input.path), input.bytes)?)?,
                Some(archive) if input.whole_archive => archive.objects().try_for_each(|object| self.add(object?))?,
                Some(archive) => {
                    archive.index(|name, offset| _ = offered.entry(name).or_insert((archives.len(), offset)))?;
                    archives.push(archive);
                }
            }
        }
        // The runtime loads too late to ask an archive for `main`.
        let roots = settings.required.iter().chain([&settings.entry]).map(Vec::as_slice);
        for name in roots.chain(settings.runtime.then_some(&b"main"[..])) {
            let id = self.intern(name);
            self.wanted.push(id);
        }
        let mut loaded = FxHashSet::default();
        let mut next = 0;
        while let Some(&id) = self.wanted.get(next) {
            next += 1;
            if self[id].strength == Strength::None
                && let Some(&(archive, offset)) = offered.get(self[id].name)
                && loaded.insert((archive, offset))
            {
                self.add(archives[archive].object_at(offset)?)?;
            }
        }
        Ok(())
    }

    pub fn intern(&mut self, name: &'a [u8]) -> GlobalId {
        *self.by_name.entry(name).or_insert_with(|| {
            let definition = Definition::Undefined;
            self.globals.push(Global { name, definition, source: (0, 0), used: false, strength: Strength::None });
            GlobalId(self.globals.len() as u32 - 1)
        })
    }

    pub fn add(&mut self, mut object: Object<'a>) -> Result<(), LinkError> {
        for group in object.groups.iter().filter(|group| !self.signatures.insert(group.signature)) {
            for member in group.members {
                if let Some(section) = object.sections.get_mut(member.get(LE) as usize) {
                    section.role = Role::Dropped;
                }
            }
        }
        let (origin, table) = (object.origin, object.symbols);
        let number = self.objects.len() as u32;
        self.objects.push(object);
        let mut bindings = vec![None; table.len()];
        for (index, symbol) in (0..).zip(table.symbols()) {
            if symbol.st_type() == elf::STT_GNU_IFUNC {
                return Err(LinkError::unsupported(origin, "has an indirect function (`ifunc`)"));
            }
            if symbol.st_bind() != elf::STB_LOCAL {
                let name = table.symbol_name(LE, symbol).map_err(|cause| LinkError::damaged(origin, cause))?;
                if name == b"__gnu_lto_slim" {
                    return Err(LinkError::wrong_kind(origin, "holds no machine code; build it without `-flto`"));
                }
                let id = self.intern(name);
                bindings[index as usize] = Some(id);
                self.bind(id, (number, index), symbol).map_err(|cause| LinkError::damaged(origin, cause))?;
            }
        }
        self.bindings.push(bindings);
        Ok(())
    }

    fn bind(&mut self, id: GlobalId, source: (u32, u32), symbol: &Symbol) -> Result<(), &'static str> {
        if symbol.st_shndx.get(LE) == elf::SHN_COMMON {
            return self.bind_common(id, source, symbol);
        }
        let origin = self.objects[source.0 as usize].origin;
        let weak = symbol.st_bind() != elf::STB_GLOBAL;
        let definition = self.own_definition(source.0, source.1);
        let strength = match (definition, origin) {
            (Definition::Section(section, _), _) if self[section].role == Role::Dropped => return Ok(()),
            (Definition::Undefined, _) => {
                if !weak && self[id].strength == Strength::None {
                    self.wanted.push(id);
                }
                return Ok(());
            }
            (_, Origin::Runtime(_)) if weak => Strength::RuntimeWeak,
            (_, Origin::Runtime(_)) => Strength::Runtime,
            _ if weak => Strength::Weak,
            _ => Strength::Strong,
        };
        let global = &mut self.globals[id.0 as usize];
        if strength > global.strength {
            *global = Global { definition, source, strength, ..*global };
            if global.used {
                self.redefined.push(id);
            }
        } else if strength == Strength::Strong && self.duplicates.len() < MAX_ERRORS {
            let first = self.objects[global.source.0 as usize].origin;
            self.duplicates.push(LinkError::duplicate(global.name, first, origin));
        }
        Ok(())
    }

    /// Common symbols of one name share a section, as large and as aligned as any of them asks.
    fn bind_common(&mut self, id: GlobalId, source: (u32, u32), symbol: &Symbol) -> Result<(), &'static str> {
        if self[id].strength < Strength::Common {
            let sections = &mut self.objects[source.0 as usize].sections;
            let definition = Definition::Section(SectionId { object: source.0, index: sections.len() as u32 }, 0);
            sections.push(Section::common());
            self[id] = Global { definition, source, strength: Strength::Common, ..self[id] };
        }
        match (self[id].strength, self[id].definition) {
            (Strength::Common, Definition::Section(section, _)) => {
                self[section].grow(symbol.st_size.get(LE), symbol.st_value.get(LE))
            }
            _ => Ok(()),
        }
    }

    /// What the object itself says of its symbol.
    fn own_definition(&self, object: u32, index: u32) -> Definition<'a> {
        let file = &self.objects[object as usize];
        let Some(symbol) = file.symbols.symbols().get(index as usize) else { return Definition::Undefined };
        match file.section_of(index) {
            Some(index) => Definition::Section(SectionId { object, index }, symbol.st_value.get(LE)),
            None if index == 0 || symbol.st_shndx.get(LE) == elf::SHN_ABS => {
                Definition::Absolute(symbol.st_value.get(LE))
            }
            None => Definition::Undefined,
        }
    }

    /// The global that an object's symbol names, unless it is local.
    pub fn global_of(&self, object: u32, index: u32) -> Option<GlobalId> {
        *self.bindings[object as usize].get(index as usize)?
    }

    /// What an object's symbol stands for in the program.
    pub fn definition_of(&self, object: u32, index: u32) -> Definition<'a> {
        match self.global_of(object, index) {
            Some(id) => self[id].definition,
            None => self.own_definition(object, index),
        }
    }
}

impl<'a> std::ops::Index<GlobalId> for Program<'a> {
    type Output = Global<'a>;

    fn index(&self, id: GlobalId) -> &Global<'a> {
        &self.globals[id.0 as usize]
    }
}

impl<'a> std::ops::IndexMut<GlobalId> for Program<'a> {
    fn index_mut(&mut self, id: GlobalId) -> &mut Global<'a> {
        &mut self.globals[id.0 as usize]
    }
}

impl<'a> std::ops::Index<SectionId> for Program<'a> {
    type Output = Section<'a>;

    fn index(&self, id: SectionId) -> &Section<'a> {
        &self.objects[id.object as usize].sections[id.index as usize]
    }
}

impl<'a> std::ops::IndexMut<SectionId> for Program<'a> {
    fn index_mut(&mut self, id: SectionId) -> &mut Section<'a> {
        &mut self.objects[id.object as usize].sections[id.index as usize]
    }
}

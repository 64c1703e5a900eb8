//! Random C types, with the C code that gives each a value made from a seed and checks that it has it.
//!
//! The types avoid the cases in which the other compiler departs from mcc's choice (`docs/abi.md`).

use std::fmt::Write;

use fastrand::Rng;

/// The compiler that builds the other half of a program.
#[derive(Clone, Copy, PartialEq)]
pub enum Peer {
    Gcc,
    Clang,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Compared by value, so that a missing extension shows.
    Integer {
        bits: u32,
    },
    /// Compared by its bytes.
    Opaque,
    Record,
}

#[derive(Clone)]
pub struct CType {
    pub name: String,
    pub kind: Kind,
    /// The index in [`FAMILIES`] of what a record is mostly made of.
    family: Option<usize>,
    /// A rough count of scalars, which keeps records small.
    weight: u32,
    /// Contains something aligned beyond the stack's 16 bytes.
    over_aligned: bool,
    pub fields: Vec<Field>,
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub is_bit_field: bool,
}

const INTEGERS: [(&str, u32); 13] = [
    ("_Bool", 1),
    ("char", 8),
    ("signed char", 8),
    ("unsigned char", 8),
    ("short", 16),
    ("unsigned short", 16),
    ("int", 32),
    ("unsigned", 32),
    ("signed_enum", 32),
    ("long", 64),
    ("unsigned long", 64),
    ("__int128", 128),
    ("unsigned __int128", 128),
];
const BIT_INTEGERS: [(&str, u32); 5] = [
    ("_BitInt(7)", 7),
    ("unsigned _BitInt(19)", 19),
    ("_BitInt(33)", 33),
    ("_BitInt(65)", 65),
    ("unsigned _BitInt(100)", 100),
];
/// The types of one family make homogeneous aggregates together.
const FAMILIES: [&[&str]; 6] = [
    &["_Float16", "__fp16"],
    &["float", "float", "_Complex float"],
    &["double", "double", "_Complex double"],
    &["long double", "long double", "_Complex long double"],
    &["char8", "int2", "float2"],
    &["short8", "float4", "double2"],
];
const OTHERS: [&str; 4] = ["pointer", "_Complex int", "_Complex char", "int8"];
const TINY_VECTORS: [&str; 4] = ["char2", "char4", "short2", "float1"];
const MOST_NESTED_WEIGHT: u32 = 6;

impl CType {
    fn scalar(name: &str, kind: Kind) -> CType {
        CType { name: name.into(), kind, family: None, weight: 1, over_aligned: false, fields: Vec::new() }
    }

    fn integer((name, bits): (&str, u32)) -> CType {
        CType::scalar(name, Kind::Integer { bits })
    }

    /// The expression for an integer's value.
    pub fn value(&self, seed: &str) -> String {
        let mask = if self.name == "_Bool" { " & 1" } else { "" };
        format!("({})(noise({seed}){mask})", self.name)
    }

    pub fn set(&self, place: &str, seed: &str) -> String {
        match self.kind {
            Kind::Integer { .. } => format!("{place} = {};", self.value(seed)),
            Kind::Opaque => format!("fill(&{place}, sizeof {place}, {seed});"),
            Kind::Record => format!("set_{}((void *)&{place}, {seed});", self.name),
        }
    }

    pub fn check(&self, place: &str, seed: &str) -> String {
        match self.kind {
            Kind::Integer { .. } => format!("EXPECT((__int128){place} == (__int128){});", self.value(seed)),
            Kind::Opaque => format!("EXPECT(is_filled(&{place}, sizeof {place}, {seed}));"),
            Kind::Record => format!("check_{}((void *)&{place}, {seed});", self.name),
        }
    }
}

/// A member's declaration, and the statements that set and check it through `p`.
struct Member {
    declaration: String,
    set: String,
    check: String,
}

pub struct TypePool {
    pub random: Rng,
    peer: Peer,
    pub records: Vec<CType>,
    /// The C text that defines the records.
    pub definitions: String,
}

impl TypePool {
    pub fn new(seed: u64, peer: Peer, records: usize) -> TypePool {
        let definitions = "#include \"support.h\"\n".into();
        let mut pool = TypePool { random: Rng::with_seed(seed), peer, records: Vec::new(), definitions };
        (0..records).for_each(|_| pool.add_record());
        pool
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn family_member(&mut self, family: usize) -> CType {
        CType { family: Some(family), ..CType::scalar(self.pick(FAMILIES[family]), Kind::Opaque) }
    }

    fn scalar(&mut self) -> CType {
        match self.random.u32(..12) {
            0 if self.peer == Peer::Clang => CType::integer(self.pick(&BIT_INTEGERS)),
            1 => CType::scalar(self.pick(&OTHERS), Kind::Opaque),
            2..6 => {
                let family = self.random.usize(..FAMILIES.len());
                self.family_member(family)
            }
            _ => CType::integer(self.pick(&INTEGERS)),
        }
    }

    /// The type of a named parameter or of a result.
    pub fn any(&mut self) -> CType {
        match self.random.u32(..24) {
            0 if self.peer == Peer::Clang => CType::scalar(self.pick(&TINY_VECTORS), Kind::Opaque),
            1 if self.peer == Peer::Clang => CType::scalar("__bf16", Kind::Opaque),
            ..12 => self.scalar(),
            _ => self.records[self.random.usize(..self.records.len())].clone(),
        }
    }

    /// A type that the default argument promotions leave alone, and that the other compiler's `va_arg` gets right.
    pub fn variadic(&mut self) -> CType {
        loop {
            let ty = self.any();
            let narrow = matches!(ty.kind, Kind::Integer { bits: ..32 }) && !ty.name.contains("_BitInt");
            let promoted = narrow || ["float", "__fp16", "__bf16"].contains(&ty.name.as_str());
            if !(promoted || ty.over_aligned && self.peer == Peer::Clang) {
                return ty;
            }
        }
    }

    fn member_type(&mut self, family: Option<usize>) -> CType {
        let nests =
            |record: &&CType| record.weight <= MOST_NESTED_WEIGHT && (family.is_none() || record.family == family);
        let nested: Vec<CType> = self.records.iter().filter(nests).cloned().collect();
        match family {
            _ if !nested.is_empty() && self.one_in(5) => self.pick(&nested),
            Some(family) if !self.one_in(16) => self.family_member(family),
            _ if self.one_in(30) => CType::scalar(self.pick(&TINY_VECTORS), Kind::Opaque),
            _ if self.one_in(2) => CType::integer(self.pick(&INTEGERS[..8])),
            _ => self.scalar(),
        }
    }

    fn alignment(&mut self, record: &mut CType) -> String {
        let align = self.pick(&[2, 4, 8, 16, 16, 32]);
        record.over_aligned |= align > 16;
        format!(" __attribute__((aligned({align})))")
    }

    fn plain_member(&mut self, record: &mut CType, name: &str, seed: &str) -> Member {
        let ty = self.member_type(record.family);
        record.over_aligned |= ty.over_aligned;
        let length = self.one_in(5).then(|| self.random.u32(1..=3));
        record.weight += ty.weight * length.unwrap_or(1);
        let attribute = match self.random.u32(..20) {
            0 => self.alignment(record),
            1 => " __attribute__((packed))".into(),
            _ => String::new(),
        };
        let Some(length) = length else {
            let place = format!("p->{name}");
            let declaration = format!("{} {name}{attribute};", ty.name);
            return Member { declaration, set: ty.set(&place, seed), check: ty.check(&place, seed) };
        };
        let (place, seed) = (format!("p->{name}[i]"), format!("({seed}) * 4 + i"));
        let each = |statement| format!("for (int i = 0; i < {length}; i++) {statement}");
        let declaration = format!("{} {name}[{length}]{attribute};", ty.name);
        Member { declaration, set: each(ty.set(&place, &seed)), check: each(ty.check(&place, &seed)) }
    }

    /// The declared type of a bit-field. GCC 12 gives a packed `__int128` bit-field an even register.
    fn bit_field_type(&mut self, packed: bool) -> (&'static str, u32) {
        let without_int128 = INTEGERS.len() - 2;
        self.pick(&INTEGERS[..if packed && self.peer == Peer::Gcc { without_int128 } else { INTEGERS.len() }])
    }

    fn bit_field(&mut self, record: &mut CType, packed: bool, name: &str, seed: &str) -> Member {
        let (base, bits) = self.bit_field_type(packed);
        record.weight += 1;
        let value = CType::integer((base, bits)).value(seed);
        Member {
            declaration: format!("{base} {name} : {};", self.random.u32(1..=bits)),
            set: format!("p->{name} = {value};"),
            check: format!("{{ {} t; t.{name} = {value}; EXPECT(p->{name} == t.{name}); }}", record.name),
        }
    }

    /// A member that holds no value.
    fn filler(&mut self, packed: bool, index: usize) -> String {
        let (base, bits) = self.bit_field_type(packed);
        match self.random.u32(..5) {
            0 => format!("struct {{}} e{index};"),
            1 if self.peer == Peer::Clang => format!("float e{index}[0];"),
            2 => format!("{base} : {};", self.random.u32(1..=bits)),
            _ => format!("{base} : 0;"),
        }
    }

    fn add_record(&mut self) {
        let mut record = CType::scalar(&format!("r{}", self.records.len()), Kind::Record);
        record.family = self.one_in(2).then(|| self.random.usize(..FAMILIES.len()));
        let (is_union, has_bit_fields) = (self.one_in(6), record.family.is_none() && self.one_in(2));
        let (packed, pack) = (self.one_in(7), self.one_in(12).then(|| self.pick(&[1, 2, 4, 8])));
        let count = self.pick(&[1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5]) * usize::from(!self.one_in(40));
        let active = self.random.usize(..count.max(1));
        let (mut body, mut set, mut check) = (String::new(), String::new(), String::new());
        for index in 0..count {
            let (name, seed) = (format!("m{index}"), format!("seed * 8 + {index}"));
            let is_bit_field = has_bit_fields && !self.one_in(4);
            let member = if is_bit_field {
                self.bit_field(&mut record, packed || pack.is_some(), &name, &seed)
            } else {
                self.plain_member(&mut record, &name, &seed)
            };
            write!(body, " {}", member.declaration).unwrap();
            if !is_union && self.one_in(10) {
                write!(body, " {}", self.filler(packed || pack.is_some(), index)).unwrap();
            }
            if !is_union || index == active {
                writeln!(set, "  {}", member.set).unwrap();
                writeln!(check, "  {}", member.check).unwrap();
            }
            record.fields.push(Field { name, is_bit_field });
        }
        let keyword = if is_union { "union" } else { "struct" };
        let packed = if packed { " __attribute__((packed))" } else { "" };
        let aligned = if self.one_in(10) { self.alignment(&mut record) } else { String::new() };
        let name = &record.name;
        let mut typedef = format!("typedef {keyword}{packed}{aligned} {{{body} }} {name};");
        if let Some(pack) = pack {
            typedef = format!("#pragma pack(push, {pack})\n{typedef}\n#pragma pack(pop)");
        }
        let out = &mut self.definitions;
        writeln!(out, "{typedef}\nstatic void set_{name}({name} *p, unsigned long seed) {{\n{set}}}").unwrap();
        writeln!(out, "static void check_{name}({name} *p, unsigned long seed) {{\n{check}}}").unwrap();
        self.records.push(record);
    }
}

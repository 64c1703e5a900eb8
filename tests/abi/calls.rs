//! Random signatures, as a caller and a callee in separate files that check every value they receive.

use std::fmt::Write;

use crate::types::{CType, Kind, TypePool};

/// An argument or a result.
pub struct Item {
    pub ty: CType,
    pub seed: String,
    /// The sender declares this narrow integer as an `unsigned long`, with garbage in the upper bits.
    dirty: bool,
}

impl Item {
    fn new(pool: &mut TypePool, ty: CType) -> Item {
        let dirty = matches!(ty.kind, Kind::Integer { bits: ..=32 }) && pool.one_in(2);
        Item { ty, seed: pool.random.u32(..1 << 30).to_string(), dirty }
    }

    fn sent_type(&self) -> &str {
        if self.dirty { "unsigned long" } else { &self.ty.name }
    }

    /// Declares `name`, with the value to send.
    fn sent(&self, name: &str) -> String {
        if self.dirty {
            format!("unsigned long {name} = dirty({}, sizeof({}));", self.ty.value(&self.seed), self.ty.name)
        } else {
            self.declared(name)
        }
    }

    pub fn declared(&self, name: &str) -> String {
        format!("{} {name}; {}", self.ty.name, self.ty.set(name, &self.seed))
    }

    pub fn check(&self, name: &str) -> String {
        self.ty.check(name, &self.seed)
    }
}

pub struct Signature {
    pub name: String,
    pub result: Option<Item>,
    pub named: Vec<Item>,
    variadic: Option<Vec<Item>>,
}

impl Signature {
    pub fn new(pool: &mut TypePool, index: usize) -> Signature {
        let items = |pool: &mut TypePool, count, choose: fn(&mut TypePool) -> CType| -> Vec<Item> {
            (0..count).map(|_| choose(pool)).collect::<Vec<_>>().into_iter().map(|ty| Item::new(pool, ty)).collect()
        };
        // Long lists run out of both kinds of register.
        let most = if pool.one_in(3) { 18 } else { 7 };
        let (named, extra, results) = (pool.random.usize(1..=most), pool.random.usize(..=most), !pool.one_in(8));
        Signature {
            name: format!("f{index}"),
            result: items(pool, results.into(), TypePool::any).pop(),
            named: items(pool, named, TypePool::any),
            variadic: pool.one_in(4).then(|| items(pool, extra, TypePool::variadic)),
        }
    }

    fn arguments(&self) -> impl Iterator<Item = &Item> {
        self.named.iter().chain(self.variadic.iter().flatten())
    }

    /// The prototype, with the types that `result` and `parameter` choose.
    pub fn prototype(&self, result: fn(&Item) -> &str, parameter: fn(&Item) -> &str) -> String {
        let parameters = self.named.iter().enumerate().map(|(index, item)| format!("{} a{index}", parameter(item)));
        let parameters: Vec<String> = parameters.chain(self.variadic.is_some().then(|| "...".into())).collect();
        format!("{} {}({})", self.result.as_ref().map_or("void", result), self.name, parameters.join(", "))
    }

    fn write_callee(&self, out: &mut String) {
        writeln!(out, "{} {{", self.prototype(Item::sent_type, true_type)).unwrap();
        if let Some(variadic) = &self.variadic {
            writeln!(out, "  va_list list; va_start(list, a{});", self.named.len() - 1).unwrap();
            for (index, item) in (self.named.len()..).zip(variadic) {
                writeln!(out, "  {0} a{index} = va_arg(list, {0});", item.ty.name).unwrap();
            }
            writeln!(out, "  va_end(list);").unwrap();
        }
        for (index, item) in self.arguments().enumerate() {
            writeln!(out, "  {}", item.check(&format!("a{index}"))).unwrap();
            if item.ty.kind == Kind::Record {
                // The caller then checks that this did not reach its own object.
                writeln!(out, "  fill(&a{index}, sizeof a{index}, 0);").unwrap();
            }
        }
        if let Some(result) = &self.result {
            writeln!(out, "  {}\n  return result;", result.sent("result")).unwrap();
        }
        writeln!(out, "}}").unwrap();
    }

    fn write_caller(&self, out: &mut String) {
        let name = &self.name;
        writeln!(out, "{};\nstatic void call_{name}(void) {{", self.prototype(true_type, Item::sent_type)).unwrap();
        writeln!(out, "  subject = \"{name}\";").unwrap();
        let names: Vec<String> = (0..self.arguments().count()).map(|index| format!("a{index}")).collect();
        for (item, name) in self.arguments().zip(&names) {
            writeln!(out, "  {}", item.sent(name)).unwrap();
        }
        let call = format!("{name}({})", names.join(", "));
        match &self.result {
            Some(result) => writeln!(out, "  {} result = {call};\n  {}", result.ty.name, result.check("result")),
            None => writeln!(out, "  {call};"),
        }
        .unwrap();
        for (item, name) in self.arguments().zip(&names).filter(|(item, _)| item.ty.kind == Kind::Record) {
            writeln!(out, "  {}", item.check(name)).unwrap();
        }
        writeln!(out, "}}").unwrap();
    }
}

pub fn true_type(item: &Item) -> &str {
    &item.ty.name
}

/// The start of a `main` whose `EXPECT`s decide its exit status, up to [`MAIN_END`].
pub const MAIN_START: &str = "const char *subject;\nint failures;\nint main(void) {\n";
pub const MAIN_END: &str = "  return failures != 0;\n}\n";

/// The caller's source and the callee's. They also compare their sizes and alignments of every record.
pub fn program(mut pool: TypePool, signatures: usize) -> [String; 2] {
    let (mut caller, mut callee) = (pool.definitions.clone(), pool.definitions.clone());
    let mut main = String::from(MAIN_START);
    for CType { name, .. } in &pool.records {
        writeln!(callee, "const size_t size_{name} = sizeof({name}), align_{name} = __alignof__({name});").unwrap();
        writeln!(main, "  extern const size_t size_{name}, align_{name};\n  subject = \"{name}\";").unwrap();
        writeln!(main, "  EXPECT(size_{name} == sizeof({name}) && align_{name} == __alignof__({name}));").unwrap();
    }
    for index in 0..signatures {
        let signature = Signature::new(&mut pool, index);
        signature.write_caller(&mut caller);
        signature.write_callee(&mut callee);
        writeln!(main, "  call_{}();", signature.name).unwrap();
    }
    [caller + &main + MAIN_END, callee]
}

//! Turns the text of `--emit=abi` into a C program that GCC compiles, and that checks every claim in the text.

use std::collections::HashMap;
use std::fmt::Write;

use crate::calls::{Item, MAIN_END, MAIN_START, Signature, true_type};
use crate::types::{CType, TypePool};

pub fn header(pool: &TypePool, signatures: &[Signature]) -> String {
    let prototypes = signatures.iter().map(|signature| signature.prototype(true_type, true_type) + ";\n");
    prototypes.fold(pool.definitions.clone(), |text, prototype| text + &prototype)
}

/// A paragraph of the report: its first line, and the columns of the others.
struct Entry<'a> {
    title: &'a str,
    rows: Vec<Vec<&'a str>>,
}

/// Indexed by the name of the record or function.
fn entries(report: &str) -> HashMap<&str, Entry<'_>> {
    let is_function = |word: &&str| word.strip_prefix('f').is_some_and(|number| number.parse::<u32>().is_ok());
    let paragraphs = report.split_terminator("\n\n").map(|paragraph| {
        let mut lines = paragraph.lines();
        let title = lines.next().unwrap();
        let name = title.split([':', '(', ' ', '*']).find(is_function).or(title.split(':').next()).unwrap();
        let rows = lines.map(|line| line.split("  ").map(str::trim).filter(|column| !column.is_empty()).collect());
        (name, Entry { title, rows: rows.collect() })
    });
    paragraphs.collect()
}

/// The address in `seen` of a register or stack offset, and how many bytes it gives.
fn source(place: &str) -> (String, &'static str) {
    if let Some(offset) = place.strip_prefix("stack+") {
        return (format!("seen.stack + {offset}"), "sizeof value");
    }
    let (bank, number) = place.split_at(1);
    let (field, size) = match bank {
        "w" => ("x", "4"),
        "x" => ("x", "8"),
        "h" => ("v", "2"),
        "s" => ("v", "4"),
        "d" => ("v", "8"),
        "q" => ("v", "16"),
        _ => panic!("`{place}` is no location"),
    };
    (format!("&seen.{field}[{number}]"), size)
}

/// A block that puts the item together from where the report says it is, and checks it.
fn expect_at(item: &Item, places: &str) -> String {
    let mut block = format!("  {{ {} value; fill(&value, sizeof value, 0);", item.ty.name);
    let mut gather = |index: usize, from: &str, size: &str| {
        write!(block, " gather(&value, sizeof value, {index} * {size}, {from}, {size});").unwrap();
    };
    if let Some(holder) = places.strip_prefix("address in ") {
        gather(0, &format!("*(void **)({})", source(holder).0), "sizeof value");
    } else if places != "nowhere" {
        places.split(", ").map(source).enumerate().for_each(|(index, (from, size))| gather(index, &from, size));
    }
    format!("{block} {} }}\n", item.check("value"))
}

fn check_record(main: &mut String, CType { name, fields, .. }: &CType, entry: &Entry) {
    let (size, align) = entry.title.split_once(": size ").unwrap().1.split_once(", align ").unwrap();
    writeln!(main, "  subject = \"{name}\";\n  EXPECT(sizeof({name}) == {size} && __alignof__({name}) == {align});")
        .unwrap();
    let rows: Vec<_> = entry.rows.iter().filter(|row| !row[1].starts_with("struct (unnamed)")).collect();
    assert_eq!(rows.len(), fields.len(), "the fields of {name}");
    for (field, row) in fields.iter().zip(rows) {
        let member = &field.name;
        if field.is_bit_field {
            let (byte, bit) = row[0].split_once('.').unwrap();
            let expect = format!("EXPECT(lowest_bit(&value) == {byte} * 8 + {bit});");
            writeln!(main, "  {{ static {name} value; value.{member} = 1; {expect} }}").unwrap();
        } else {
            writeln!(main, "  EXPECT(offsetof({name}, {member}) == {});", row[0]).unwrap();
        }
    }
}

fn check_function(out: &mut String, main: &mut String, signature: &Signature, entry: &Entry) {
    let name = &signature.name;
    let place = |role: &str| entry.rows.iter().find(|row| row[0] == role).unwrap()[1];
    let (mut declarations, mut names) = (String::new(), Vec::new());
    writeln!(out, "static void inspect_{name}(void) {{").unwrap();
    for (index, item) in signature.named.iter().enumerate() {
        *out += &expect_at(item, place(&(index + 1).to_string()));
        names.push(format!("a{index}"));
        writeln!(declarations, "  {}", item.declared(&names[index])).unwrap();
    }
    writeln!(out, "}}\nstatic void call_{name}(void) {{\n{declarations}  inspect = inspect_{name};").unwrap();
    writeln!(out, "  __typeof__({name}) *volatile callee = (void *)probe;\n  callee({});\n}}", names.join(", "))
        .unwrap();
    writeln!(main, "  subject = \"{name}\";\n  call_{name}();").unwrap();
    if let Some(result) = &signature.result {
        writeln!(out, "static {} give_{name}(void) {{ {} return value; }}", result.ty.name, result.declared("value"))
            .unwrap();
        write!(main, "  harvest(give_{name});\n{}", expect_at(result, place("result"))).unwrap();
    }
}

/// The program includes the [`header`] as `header.h`.
pub fn program(pool: &TypePool, signatures: &[Signature], report: &str) -> String {
    let entries = entries(report);
    let mut out = String::from("#include \"header.h\"\n#include \"probe.h\"\n");
    let mut main = String::from(MAIN_START);
    for record in &pool.records {
        check_record(&mut main, record, &entries[record.name.as_str()]);
    }
    for signature in signatures {
        check_function(&mut out, &mut main, signature, &entries[signature.name.as_str()]);
    }
    out + &main + MAIN_END
}

//! Compares the assembler and `-S` with GNU as on the files in `assembly/`, and checks what is refused.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use mcc_backend_aarch64::{ErrorKind, assemble, print};
use object::{Object, ObjectSection, ObjectSymbol, SectionKind};

const SOURCES: [&str; 3] = [
    include_str!("assembly/spellings.s"),
    include_str!("assembly/relocations.s"),
    include_str!("assembly/directives.s"),
];

fn binutil(name: &str, directory: &Path, arguments: &[&str]) -> String {
    let run = Command::new(format!("aarch64-linux-gnu-{name}")).current_dir(directory).args(arguments).assert();
    String::from_utf8(run.success().stderr("").get_output().stdout.clone()).unwrap()
}

fn gnu_as(source: &[u8]) -> Vec<u8> {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("in.s"), source).unwrap();
    binutil("as", directory.path(), &["in.s", "-o", "out.o"]);
    fs::read(directory.path().join("out.o")).unwrap()
}

/// What a program linked from `object` holds: its sections, its symbols and its unwind rules.
fn linked(object: &[u8]) -> Vec<String> {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("in.o"), object).unwrap();
    binutil("ld", directory.path(), &["in.o", "-e0", "-znoexecstack", "-o", "out"]);
    let program = fs::read(directory.path().join("out")).unwrap();
    let program = object::File::parse(&*program).unwrap();
    let mut facts = Vec::new();
    for section in program.sections().filter(|section| section.address() != 0 && section.name() != Ok(".eh_frame")) {
        let bytes = section.data().unwrap().chunks(16).zip((section.address()..).step_by(16));
        facts.extend(bytes.map(|(bytes, address)| format!("{address:x} {bytes:02x?}")));
        let is_code = section.kind() == SectionKind::Text;
        facts.push(format!("{} {} {is_code}", section.name().unwrap(), section.size()));
    }
    for symbol in program.symbols().filter(|symbol| !symbol.name().unwrap().starts_with('$')) {
        facts.push(format!("{} {:x} {} {:?}", symbol.name().unwrap(), symbol.address(), symbol.size(), symbol.flags()));
    }
    let frames = binutil("readelf", directory.path(), &["--debug-dump=frames-interp", "out"]);
    facts.extend(
        frames.lines().filter(|line| !line.contains("CIE")).map(|line| line.split("FDE").last().unwrap().to_owned()),
    );
    facts
}

#[track_caller]
fn assert_link_alike(ours: &[u8], theirs: &[u8]) {
    let (ours, theirs) = (linked(ours), linked(theirs));
    let only = |these: &[String], those: &[String]| {
        these.iter().filter(|fact| !those.contains(fact)).cloned().collect::<Vec<_>>()
    };
    assert_eq!(only(&ours, &theirs), only(&theirs, &ours));
}

#[test]
fn objects_link_like_those_of_gnu_as() {
    for source in SOURCES.map(str::as_bytes) {
        assert_link_alike(&assemble::file(source).unwrap().to_vec(), &gnu_as(source));
    }
}

#[test]
fn a_listing_assembles_to_the_same_program() {
    for source in SOURCES {
        let object = assemble::file(source.as_bytes()).unwrap();
        let listing = print::listing(&object).unwrap();
        assert_link_alike(&object.to_vec(), &gnu_as(&listing));
        assert_link_alike(&object.to_vec(), &assemble::file(&listing).unwrap().to_vec());
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    for source in SOURCES {
        let saved = format!("\u{feff}{}", source.trim_end().replace('\n', "\r\n"));
        let [saved, clean] = [&saved, source].map(|text| assemble::file(text.as_bytes()).unwrap().to_vec());
        assert_eq!(saved, clean);
    }
}

#[test]
fn refusals_name_their_cause_and_line() {
    use ErrorKind::{Invalid, Unsupported};
    let deep = format!(".word {}1", "(".repeat(100_000));
    let cases = [
        ("nop\n/*\n*/ frob x0", Unsupported, 3, "unknown instruction `frob`"),
        ("add x0, x1, #4097", Unsupported, 1, "no form of `add`"),
        ("add x0, w1, x2", Unsupported, 1, "no form of `add`"),
        ("and w0, w1, #0", Unsupported, 1, "no form of `and`"),
        ("mov x0, #0x12345", Unsupported, 1, "no form of `mov`"),
        ("ldr x0, [xzr]", Unsupported, 1, "no form of `ldr`"),
        ("ldp x0, x1, [sp, #4]", Unsupported, 1, "no form of `ldp`"),
        ("mul v0.2d, v1.2d, v2.2d", Unsupported, 1, "no form of `mul`"),
        ("ld1 {v0.4s, v2.4s}, [x0]", Invalid, 1, "consecutive"),
        ("\n.loc 1 2", Unsupported, 2, "`.loc`"),
        (".section .text.f,\"axG\",%progbits,f,comdat", Unsupported, 1, "flag `G`"),
        (".cfi_startproc\n.cfi_personality 0, f", Unsupported, 2, "`.cfi_personality`"),
        (".cfi_startproc\nnop", Invalid, 1, "no `.cfi_endproc`"),
        ("a:\na:", Invalid, 2, "`a` is already defined"),
        ("nop\nb 1f", Invalid, 2, "never defined"),
        ("b .Lgone", Invalid, 1, "`.Lgone` is never defined"),
        ("tbz x0, 0, far\n.zero 40000\nfar:", Invalid, 1, "range"),
        (".byte 256", Invalid, 1, "does not fit"),
        (".word 1 / 0", Invalid, 1, "division by zero"),
        (".bss\n.byte 1", Invalid, 2, "only zeros"),
        (".set a, b\n.set b, a", Invalid, 1, "itself"),
        (".macro m\nm\n.endm\nm", Invalid, 4, "nest"),
        (".rept 1 << 40\nnop\n.endr", Invalid, 1, "expand to more than"),
        (".if 1", Invalid, 1, "no `.endif`"),
        (".ascii \"open", Invalid, 1, "never closed"),
        (&deep, Invalid, 1, "nests"),
    ];
    for (source, kind, line, cause) in cases {
        let error = assemble::file(source.as_bytes()).expect_err(source);
        assert!((error.kind, error.line) == (kind, line) && error.message.contains(cause), "{cause}: {error:?}");
    }
}

#[test]
fn damaged_text_is_assembled_or_refused() {
    let mut random = fastrand::Rng::with_seed(1);
    let lines: Vec<_> = SOURCES.iter().flat_map(|source| source.lines()).collect();
    let mut accepted = 0;
    for _ in 0..20_000 {
        let first = random.usize(..lines.len() - 8);
        let mut text = lines[first..first + random.usize(1..8)].join("\n").into_bytes();
        for _ in 0..random.usize(..3) {
            let donor = lines[random.usize(..lines.len())].as_bytes();
            let graft = &donor[random.usize(..=donor.len())..];
            let start = random.usize(..=text.len());
            let end = text.len().min(start + random.usize(..4));
            text.splice(start..end, graft.iter().copied().take(random.usize(..5)));
        }
        if let Ok(object) = assemble::file(&text) {
            accepted += usize::from(print::listing(&object).is_ok());
        }
    }
    assert!(accepted > 1000, "the damage leaves too little to test: {accepted}");
}

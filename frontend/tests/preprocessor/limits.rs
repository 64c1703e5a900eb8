use std::fmt::Write;

use crate::{expands, reports, unit};

/// A test's own thread has less stack than a program's main thread.
fn on_main_sized_stack(test: fn()) {
    std::thread::Builder::new().stack_size(8 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn a_file_that_includes_itself() {
    reports("#include __FILE__\n#include __FILE__", "1:limit");
}

#[test]
fn deep_nesting() {
    on_main_sized_stack(|| {
        let nest = |open: &str, depth| format!("{}1{}", open.repeat(depth), ")".repeat(depth));
        expands(&format!("#define f(x) x\n{}", nest("f(", 1000)), "1");
        reports(&format!("#define f(x) x\n{}", nest("f(", 1100)), "2:limit");
        reports(&format!("#if {}\n#endif", nest("(", 100_000)), "1:limit");
        assert!(unit(nest("__has_attribute(", 100_000)).codes().ends_with("1:limit"));
    });
}

#[test]
fn long_chains_are_no_nesting() {
    expands(&format!("#if {}0 == 20000\nyes\n#endif", "1+".repeat(20_000)), "yes");
    expands(&format!("{}yes\n{}", "#if 1\n".repeat(20_000), "#endif\n".repeat(20_000)), "yes");
    let mut chain = String::new();
    (0..20_000).for_each(|index| writeln!(chain, "#define m{index} m{}", index + 1).unwrap());
    expands(&format!("{chain}m0"), "m20000");
}

#[test]
fn runaway_expansion() {
    let doubled = format!("{}x{}", "d(".repeat(40), ")".repeat(40));
    reports(&format!("#define d(x) x x\n{doubled}"), "2:limit");
    reports(&format!("#define p(x) x ## x\n#define d(x) p(x)\n{doubled}"), "3:limit");
}

/// Whatever the input, the preprocessor ends, and what it reports can be printed.
#[test]
fn random_input() {
    const PIECES: &str = "\n|\n#|\n#define |\n#define f(a,...) |\n#define g f|\n#if |\n#else|\n#endif|\n#undef |\n#line |\
        \n#include |\n#embed \"h\" |\n#pragma |GCC poison |message |limit|<h>|f|f(|g|a|(|)|)|,|...|#|##|%:| | |\\|\\\n|\r|\"|'|\"s\"|\
        /*|*/|//|1|0|?|:|-|<<|.|é|\\u00|defined|__VA_ARGS__|__VA_OPT__(|_Pragma(|__has_include(|__has_embed(|__LINE__|\x1b";
    let pieces: Vec<&str> = PIECES.split('|').collect();
    let mut state = 1u64;
    let mut random = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    for _ in 0..500 {
        let source: String = (0..random(60)).map(|_| pieces[random(pieces.len())]).collect();
        let messages = unit(&*source).file("h", "f(1").file("inc/h", "g").messages(Default::default());
        assert!(!messages.contains(['\x1b', '\r']), "{source:?}");
    }
}

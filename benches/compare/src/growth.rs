//! Makes inputs that are large in one dimension, and measures what ten times as much costs.

use std::fmt::Write;

use mcc_test_support::{Outcome, Sandbox};

use crate::MEBIBYTE;
use crate::measure::{TIMING, least_time_within, peak_memory, words};

const FACTOR: usize = 10;
const TURNS: u32 = 4;
const RESOURCE_SIZE: usize = 50_000_000;

enum Input {
    /// The text of `a.c`. What stands between `«` and `»` is repeated, with `№` replaced by its number.
    Source(&'static str),
    /// The same, where one function grows. At -O2 the count is halved, or the optimiser would not take the larger.
    Function(&'static str),
    /// Writes its files, and returns mcc's arguments.
    Files(fn(&Sandbox, usize) -> &'static str),
}

/// Each with its smaller count, which is large enough for start-up not to flatter the ratio.
const DIMENSIONS: &[(&str, usize, Input)] = &[
    ("functions", 5_000, Input::Source("«int f№(int x) { return x * № + 1; }\n»")),
    (
        "static functions",
        5_000,
        Input::Source("«static int f№(int x) { return x + №; }\nint g№(int x) { return f№(x); }\n»"),
    ),
    ("globals", 10_000, Input::Source("«int g№ = №;\n»")),
    ("statements", 10_000, Input::Function("int g(int); int f(int x, int *p) {\n«x += g(x ^ p[№]);\n»return x; }")),
    ("locals", 10_000, Input::Function("int g(int); int f(int x) {\n«int v№ = g(x); x += v№;\n»return x; }")),
    (
        "live locals",
        5_000,
        Input::Function("int g(int); int f(int x) {\n«int v№ = g(№);\n»«if (g(x)) x += v№;\n»return x; }"),
    ),
    ("locals in memory", 5_000, Input::Function("void g(int *); void f(void) {\n«int v№ = №; g(&v№);\n»}")),
    (
        "blocks",
        5_000,
        Input::Function("int g(int); int f(int x) {\n«if (x > №) { int y = g(x); x -= y; }\n»return x; }"),
    ),
    ("loops", 3_000, Input::Function("int f(int x, int *p) {\n«for (int i = 0; i < x; i++) p[i] += №;\n»return x; }")),
    (
        "backward gotos",
        3_000,
        Input::Function("int g(int); int f(int x) {\n«l№: x = g(x);\n»«if (g(№)) goto l№;\n»return x; }"),
    ),
    (
        "cleanups and returns",
        2_000,
        Input::Function(
            "void g(int *); int f(int *p) {\n«int v№ __attribute__((cleanup(g))) = №; if (p[№]) return №;\n»return 0; }",
        ),
    ),
    (
        "`case` labels",
        5_000,
        Input::Function("int g(int); int f(int x) { switch (x) {\n«case 3 * №: x = g(№); break;\n»} return x; }"),
    ),
    ("initialiser elements", 50_000, Input::Source("int a[] = {\n«№,\n»};")),
    (
        "designated initialisers",
        20_000,
        Input::Source("struct { int n; char *s; } a[] = {\n«[2 * №] = {.s = \"№\", .n = №},\n»};"),
    ),
    ("struct members", 10_000, Input::Source("struct s {\n«int m№;\n»}; void f(struct s *p) {\n«p->m№ = №;\n»}")),
    ("member designators", 10_000, Input::Source("struct s {\n«int m№;\n»} s = {\n«.m№ = №,\n»};")),
    ("enumerators", 20_000, Input::Source("enum e {\n«e№,\n»}; enum e a[] = {\n«e№,\n»};")),
    ("macros", 20_000, Input::Source("«#define M№(x) (x + №)\n»int a[] = {\n«M№(1),\n»};")),
    ("macro arguments", 6_000, Input::Source("#define M(«p№, »last) «p№ + 1, »last\nint a[] = {M(«№, »0)};")),
    ("included files", 1_000, Input::Files(headers)),
    ("objects in a link", 1_000, Input::Files(objects)),
    ("symbols in a link", 10_000, Input::Files(symbols)),
];

fn expand(template: &str, count: usize) -> String {
    let mut text = String::new();
    for (index, part) in template.split(['«', '»']).enumerate() {
        let repeats = if index % 2 == 1 { count } else { 1 };
        (0..repeats).for_each(|number| text += &part.replace('№', &number.to_string()));
    }
    text
}

fn headers(sandbox: &Sandbox, count: usize) -> &'static str {
    for number in 0..count {
        sandbox.write(format!("h{number}.h"), format!("#pragma once\nextern int v{number};\n"));
    }
    sandbox.write("a.c", expand("«#include \"h№.h\"\n#include \"h№.h\"\n»", count));
    "-c a.c"
}

fn objects(sandbox: &Sandbox, count: usize) -> &'static str {
    let mut sources = String::new();
    for number in 0..count {
        let next = (number + 1) % count;
        sandbox
            .write(format!("{number}.c"), format!("int f{next}(int); int f{number}(int x) {{ return f{next}(x); }}"));
        writeln!(sources, "{number}.c").unwrap();
    }
    sandbox.write("main.c", "int f0(int); int main(void) { return f0(1); }");
    sandbox.write("objects", sources.replace(".c", ".o"));
    sandbox.write("sources", sources);
    sandbox.mcc("-c main.c @sources").succeeds();
    "main.o @objects"
}

fn symbols(sandbox: &Sandbox, count: usize) -> &'static str {
    sandbox.write("a.c", expand("«int f№(void) { return №; }\n»", count));
    sandbox.write("b.c", expand("«int f№(void);\n»int main(void) {\n«f№();\n»}", count));
    sandbox.mcc("-c -ffunction-sections a.c b.c").succeeds();
    "a.o b.o"
}

/// Seconds and bytes. The two take turns, since a virtual machine's speed changes from second to second.
fn costs(runs: [(&Sandbox, String); 2]) -> [[f64; 2]; 2] {
    let runs = runs.map(|(sandbox, line)| (sandbox, [words(&line)]));
    let mut costs = runs.each_ref().map(|(sandbox, commands)| [f64::INFINITY, peak_memory(sandbox, commands)]);
    for _ in 0..TURNS {
        for ((sandbox, commands), [time, _]) in runs.iter().zip(&mut costs) {
            *time = time.min(least_time_within(TIMING / TURNS, sandbox, commands));
        }
    }
    costs
}

fn print_dimension(name: &str, count: usize, input: &Input) {
    print!("| {name} | {count} |");
    for level in ["-O0", "-O2"] {
        let count = if let ("-O2", Input::Function(_)) = (level, input) { count / 2 } else { count };
        let sizes = [count, FACTOR * count].map(|count| {
            let sandbox = Sandbox::default();
            let arguments = match input {
                Input::Source(template) | Input::Function(template) => {
                    sandbox.write("a.c", expand(template, count));
                    "-c a.c"
                }
                Input::Files(write) => write(&sandbox, count),
            };
            (sandbox, arguments)
        });
        let [small, large] =
            costs(sizes.each_ref().map(|(sandbox, arguments)| (sandbox, format!("mcc {level} {arguments}"))));
        print!(" {:.1} | {:.1}x | {:.1}x |", small[0] * 1e3, large[0] / small[0], large[1] / small[1]);
    }
    println!();
}

fn print_resource() {
    let sandbox = Sandbox::with(&[("a.c", "const unsigned char resource[] = {\n#embed \"data\"\n};")]);
    sandbox.write("data", (0..RESOURCE_SIZE).map(|index| (index % 251) as u8).collect::<Vec<_>>());
    let [[ours, memory], [copy, _]] =
        costs(["mcc -c a.c", "cp --reflink=never --remove-destination data copy"].map(|line| (&sandbox, line.into())));
    let (ours, copy, memory) = (ours * 1e3, copy * 1e3, memory / MEBIBYTE);
    println!("\n`#embed` of {RESOURCE_SIZE} bytes: {ours:.1} ms and {memory:.0} MiB; `cp` takes {copy:.1} ms");
}

/// Of the dimensions whose name holds `filter`.
pub fn print_table(filter: &str) {
    println!("| Dimension | Count | Time (ms) | Tenfold: time | Memory | At -O2 (ms) | Tenfold: time | Memory |");
    println!("|---|---|---|---|---|---|---|---|");
    for (name, count, input) in DIMENSIONS.iter().filter(|(name, ..)| name.contains(filter)) {
        print_dimension(name, *count, input);
    }
    if "embed".contains(filter) {
        print_resource();
    }
}

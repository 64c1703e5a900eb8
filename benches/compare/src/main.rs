//! Measures mcc beside TinyCC, Clang and GCC on real programs, and prints the tables of docs/performance.md.

mod calls;
mod chart;
mod commands;
mod growth;
mod measure;

use std::ffi::OsString;
use std::{env, fs};

use chart::Point;
use mcc_test_support::programs::{ALL, LUA, OTHERS, Program, SQLITE};
use mcc_test_support::{CLANG, GCC, Outcome, Sandbox, WITH_SYSROOT, repository};
use measure::{Counter, code_size, compilations, least_time, peak_memory, words};

const MEBIBYTE: f64 = (1 << 20) as f64;

fn has_option(option: &str) -> bool {
    env::args().any(|word| word == option)
}

fn programs() -> &'static [Program] {
    if has_option("--others") { &OTHERS } else { &ALL }
}

/// One compiler on one program.
struct Figures {
    time: f64,
    memory: f64,
    size: Option<f64>,
    executed: Option<f64>,
    /// Under qemu, without the plugin that counts.
    run_time: Option<f64>,
}

/// One compiler on each of [`programs`].
struct Results {
    name: &'static str,
    figures: Vec<Figures>,
}

impl Results {
    /// Without a `linker`, the compiler's code is not for AArch64 and is only timed.
    fn measure(name: &'static str, compiler: &str, linker: Option<&str>, counter: &Counter) -> Self {
        let measure = |program: &Program| {
            let sandbox = Sandbox::default();
            let commands = compilations(compiler, program);
            let (memory, time) = (peak_memory(&sandbox, &commands), least_time(&sandbox, &commands));
            let mut objects = sandbox.files();
            let size = linker.map(|_| code_size(&sandbox, &objects));
            let executed = linker.map(|linker| {
                sandbox
                    .command(compiler)
                    .args(program.flags())
                    .arg(program.driver())
                    .args(["-c", "-o", "driver.o"])
                    .succeeds();
                objects.push("driver.o".into());
                counter.executed(&sandbox, linker, &objects, program)
            });
            let run_time = executed
                .filter(|_| has_option("--optimized"))
                .map(|_| least_time(&sandbox, &[words("qemu-aarch64 program")]));
            let cell =
                |figure: Option<f64>, unit: f64| figure.map_or("-".into(), |figure| format!("{:.1}", figure / unit));
            let cells = [cell(Some(time), 1e-3), cell(Some(memory), MEBIBYTE), cell(size, 1024.0), cell(executed, 1e6)];
            let last = run_time.map_or(String::new(), |_| format!(" {} |", cell(run_time, 1e-3)));
            println!("| {name} | {} | {} |{last}", program.name, cells.join(" | "));
            Figures { time, memory, size, executed, run_time }
        };
        Self { name, figures: programs().iter().map(measure).collect() }
    }

    /// The geometric mean of this compiler's figures over the other's.
    fn over(&self, other: &Self, figure: fn(&Figures) -> Option<f64>) -> Option<f64> {
        let logarithms = self.figures.iter().zip(&other.figures).map(|(a, b)| Some((figure(a)? / figure(b)?).ln()));
        Some((logarithms.sum::<Option<f64>>()? / self.figures.len() as f64).exp())
    }

    fn sqlite(&self) -> &Figures {
        &self.figures[ALL.iter().position(|program| program.name == SQLITE.name).unwrap()]
    }
}

/// TinyCC's time over mcc's, for the commands that `commands` makes of each compiler.
fn speedup(mcc: &str, commands: impl Fn(&str) -> Vec<Vec<OsString>>) -> f64 {
    let [theirs, ours] = ["tcc", mcc].map(|compiler| least_time(&Sandbox::default(), &commands(compiler)));
    theirs / ours
}

fn compare_optimized(mcc: &str, counter: &Counter) {
    let [mcc, clang, gcc] = [("mcc -O2", mcc), ("Clang -O2", CLANG), ("GCC -O2", GCC)]
        .map(|(name, compiler)| Results::measure(name, &format!("{compiler} -O2"), Some(GCC), counter));
    print_ratios(&[
        ("Compile speed against Clang -O2", clang.over(&mcc, |figures| Some(figures.time))),
        ("mcc's executed instructions over GCC -O2's", mcc.over(&gcc, |figures| figures.executed)),
        ("mcc's time under qemu over GCC -O2's", mcc.over(&gcc, |figures| figures.run_time)),
        ("mcc's code size over GCC -O2's", mcc.over(&gcc, |figures| figures.size)),
    ]);
}

fn print_ratios(rows: &[(&str, Option<f64>)]) {
    println!("\n| Figure | Result |\n|---|---|");
    rows.iter().for_each(|(figure, ratio)| println!("| {figure} | {:.2}x |", ratio.unwrap()));
}

fn main() {
    if has_option("--growth") {
        return growth::print_table(&env::args().skip_while(|word| word != "--growth").nth(1).unwrap_or_default());
    }
    if has_option("--commands") {
        return commands::print_table();
    }
    let counter = Counter::build();
    if has_option("--calls") {
        return calls::print_tables(&counter);
    }
    let on_glibc = format!("mcc {WITH_SYSROOT}");
    let heading = "| Compiler | Program | Compile (ms) | Memory (MiB) | Code (KiB) | Executed (millions) |";
    if has_option("--optimized") {
        println!("{heading} Under qemu (ms) |\n|---|---|---|---|---|---|---|");
        return compare_optimized(&on_glibc, &counter);
    }
    println!("{heading}\n|---|---|---|---|---|---|");
    let mcc = Results::measure("mcc", &on_glibc, Some(GCC), &counter);
    let own = Results::measure("mcc, own runtime", "mcc", Some("mcc"), &counter);
    let tcc = Results::measure("TinyCC", "tcc", None, &counter);
    let clang = Results::measure("Clang -O0", &format!("{CLANG} -O0"), Some(GCC), &counter);
    let gcc = [("GCC -O0", "-O0"), ("GCC -Og", "-Og")]
        .map(|(name, level)| Results::measure(name, &format!("{GCC} {level}"), Some(GCC), &counter));

    let time = |figures: &Figures| Some(figures.time);
    let executed = |figures: &Figures| figures.executed;
    if has_option("--others") {
        return print_ratios(&[
            ("Compile speed against TinyCC, with glibc's headers", tcc.over(&mcc, time)),
            ("Compile speed against TinyCC, with mcc's own headers", tcc.over(&own, time)),
            ("Clang -O0's executed instructions over mcc's", clang.over(&mcc, executed)),
            ("mcc's executed instructions over GCC -Og's", mcc.over(&gcc[1], executed)),
            ("mcc's code size over Clang -O0's", mcc.over(&clang, |figures| figures.size)),
        ]);
    }
    let one_core = speedup(&on_glibc, |compiler| compilations(&format!("taskset -c 0 {compiler}"), &SQLITE));
    let hello = speedup("mcc", |compiler| {
        vec![[words(&format!("{compiler} -o out")), vec![repository("examples/hello.c").into()]].concat()]
    });
    let lua = speedup("mcc", |compiler| {
        let files = LUA.sources().into_iter().chain([LUA.driver()]).map(OsString::from).collect();
        vec![
            [
                words(&format!("{compiler} -o out")),
                LUA.flags().into_iter().map(Into::into).collect(),
                files,
                words("-lm"),
            ]
            .concat(),
        ]
    });
    let rows = [
        ("Compile speed against TinyCC, with glibc's headers", tcc.over(&mcc, time)),
        ("The same on sqlite3.c alone", Some(tcc.sqlite().time / mcc.sqlite().time)),
        ("The same on sqlite3.c, both confined to one core", Some(one_core)),
        ("Compile speed against TinyCC, with mcc's own headers", tcc.over(&own, time)),
        ("hello.c compiled and linked, against TinyCC", Some(hello)),
        ("Lua compiled and linked in one command, against TinyCC", Some(lua)),
        ("Compile speed against Clang -O0", clang.over(&mcc, time)),
        ("Clang -O0's executed instructions over mcc's", clang.over(&mcc, executed)),
        ("mcc's code size over Clang -O0's", mcc.over(&clang, |figures| figures.size)),
        ("Executed instructions on mcc's runtime over those on glibc", own.over(&mcc, executed)),
    ];
    print_ratios(&rows);
    let [ours, theirs] = [&mcc, &tcc].map(|results| results.sqlite().memory / MEBIBYTE);
    println!("| Peak memory on sqlite3.c (TinyCC: {theirs:.0} MiB) | {ours:.0} MiB |");

    if let Some(file) = env::args_os().skip_while(|word| word != "--chart").nth(1) {
        let point = |results: &Results| Point {
            name: results.name,
            time: results.over(&mcc, time).unwrap(),
            executed: results.over(&mcc, executed),
        };
        let points: Vec<_> = [&mcc, &tcc, &clang].into_iter().chain(&gcc).map(point).collect();
        fs::write(repository("").join(file), chart::draw(&points)).unwrap();
    }
}

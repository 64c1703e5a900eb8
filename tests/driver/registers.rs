//! What `-O2` does with frames, registers and flags, which only the machine code shows.

use mcc_test_support::{Outcome, Sandbox, assert_contains};

fn listing(source: &str) -> String {
    Sandbox::with(&[("a.c", source)]).mcc("-O2 -S -o - a.c").succeeds()
}

#[test]
fn an_early_return_saves_no_register() {
    let code = listing(
        "long step(long);
        long walk(long *node, long bias) {
            if (!node) return bias;
            long first = step(node[0]), second = step(node[1] + bias);
            return step(first) + second + node[2] + bias;
        }",
    );
    let (before, after) = code.split_once("stp").unwrap();
    assert!(before.contains("cbz") || before.contains("cbnz"), "{code}");
    assert!(!before.contains("x19") && after.contains("x19"), "{code}");
    assert_eq!((code.matches("\tret").count(), code.matches("ldp\tx29").count()), (2, 1), "{code}");
}

#[test]
fn each_of_two_loops_has_the_registers_for_its_own_variables() {
    let code = listing(
        r#"#define GROUP(F, p) F(p##0) F(p##1) F(p##2) F(p##3) F(p##4) F(p##5) F(p##6) F(p##7) \
            F(p##8) F(p##9) F(p##a) F(p##b) F(p##c) F(p##d) F(p##e) F(p##f)
        #define LOAD(name) long name = *port;
        #define STIR(name) name ^= *port;
        #define SAVE(name) *port = name;
        void phases(volatile long *port) {
            GROUP(LOAD, x) GROUP(LOAD, y)
            do { GROUP(STIR, x) } while (*port);
            do { GROUP(STIR, y) } while (*port);
            GROUP(SAVE, x) GROUP(SAVE, y)
        }"#,
    );
    let loops: Vec<_> = code.split(":\n").filter_map(|part| Some(part.split_once("cbnz")?.0)).collect();
    assert_eq!(loops.len(), 2, "{code}");
    assert!(loops.iter().all(|body| body.matches("eor").count() == 16 && !body.contains("[sp")), "{code}");
}

#[test]
fn a_register_stays_saved_from_one_call_to_the_next() {
    let code = listing(
        "void a(void), b(void); long f(long *p, long n) { if (__builtin_expect(n < 0, 0)) { a(); b(); a(); b(); } return n + *p; }",
    );
    let calls = &code[code.find("\tbl\t").unwrap()..code.rfind("\tbl\t").unwrap()];
    assert!(!code.contains("x19") && !calls.contains("[sp"), "{code}");
}

#[test]
fn comparisons_are_chained_shared_and_left_to_other_instructions() {
    assert_contains(&listing("int f(int a, int b, int c) { return a < b && b < c; }"), &["ccmp"]);
    for (source, instruction, comparisons) in [
        ("int f(int a, int b, int c) { int rest = a - b; return rest < 0 ? c : rest; }", "subs", 0),
        ("int f(int a, int b, int c) { int both = a & b; return both ? both : c; }", "ands", 0),
        (
            "void f(int *p, int a, int b) { int low = b, high = a; if (a < b) low = a, high = b; *p = low / high; }",
            "csel",
            1,
        ),
    ] {
        let code = listing(source);
        assert!(code.contains(instruction) && code.matches("cmp").count() == comparisons, "{code}");
    }
}

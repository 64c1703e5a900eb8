//! A link error shows the line that uses or defines its symbol.

use mcc_test_support::{Outcome, Sandbox, WITH_SYSROOT};

const USES: &str = "int absent(int), *const table[];
extern int variable, pointed_to;

int *const table[] = {&pointed_to};
int main(int count, char **words) {
    count += *table[count];
    count += variable;

    return count +
           absent(count);
}";

fn for_each_linker(check: impl Fn(&str)) {
    ["", "-g -O2", WITH_SYSROOT, &format!("{WITH_SYSROOT} -fuse-ld=lld")].into_iter().for_each(check);
}

#[test]
fn an_undefined_symbol_shows_its_use() {
    let sandbox = Sandbox::with(&[("uses.c", USES)]);
    for_each_linker(|flags| {
        let (_, errors) = sandbox.mcc(&format!("{flags} uses.c")).exits(1);
        for (line, name) in [(4, "pointed_to"), (7, "variable"), (10, "absent")] {
            let (start, end) = (format!("uses.c:{line}:"), format!("error: undefined reference to `{name}`"));
            assert!(errors.lines().any(|said| said.starts_with(&start) && said.ends_with(&end)), "{name}: {errors}");
            assert!(errors.contains(USES.lines().nth(line - 1).unwrap()), "{name}: {errors}");
        }
    });
    sandbox.write("thread.c", "extern _Thread_local int own;\nint main(void) { return own; }");
    sandbox.mcc("thread.c").fails_with(&["thread.c:2:", "return own;"]);
}

#[test]
fn a_duplicate_symbol_shows_both_definitions() {
    let sandbox = Sandbox::with(&[
        ("a.c", "int twice = 1;\nvoid again(void) {}\nint main(void) {}"),
        ("b.c", "extern int twice;\n\nint twice = 2;\nvoid again(void) { twice++; }"),
    ]);
    for_each_linker(|flags| {
        let expected = ["b.c:3:5: error: `twice` is defined twice", "int twice = 2;", "a.c:1:5", "b.c:4:6:", "a.c:2:6"];
        sandbox.mcc(&format!("{flags} a.c b.c")).fails_with(&expected);
    });
    sandbox.mcc("-c b.c").succeeds();
    sandbox.mcc("a.c b.o").fails_with(&["a.c:1:5: error: `twice` is defined twice", "also defined in `b.o`"]);
}

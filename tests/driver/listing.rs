//! `-S` prints what GNU as turns into the same code.

use mcc_test_support::*;

/// The sections' contents once linked, and so after relocation.
fn image(sandbox: &Sandbox, object: &str) -> Vec<u8> {
    // The two objects may list their sections in different orders.
    let link = "aarch64-linux-gnu-ld -e0 --unresolved-symbols=ignore-all --sort-section=name -o linked";
    sandbox.command(&format!("{link} {object}")).succeeds();
    sandbox.command("aarch64-linux-gnu-objcopy -O binary linked image").succeeds();
    sandbox.read("image")
}

#[test]
fn gnu_as_turns_a_listing_into_the_same_program() {
    let assembly = ["operands", "labels", "file-scope"].map(|name| repository(&format!("tests/run/assembly/{name}.c")));
    for source in assembly.into_iter().chain(programs::BZIP2.sources()) {
        for flags in ["", "-fPIC -ffunction-sections -fdata-sections -mbranch-protection=standard"] {
            let sandbox = Sandbox::default();
            sandbox.mcc(&format!("-w {flags} -c -o direct.o")).arg(&source).succeeds();
            sandbox.mcc(&format!("-w {flags} -S -o listing.s")).arg(&source).succeeds();
            let (_, warnings) = sandbox.command("aarch64-linux-gnu-as listing.s -o listed.o").exits(0);
            assert_eq!(warnings, "");
            assert!(image(&sandbox, "direct.o") == image(&sandbox, "listed.o"), "{} {flags}", source.display());
        }
    }
}

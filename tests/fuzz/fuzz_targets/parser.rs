//! Any bytes through the parser, the checker with its warnings, and lowering.

#![no_main]

use mcc_frontend::{Options, compile};
use mcc_fuzz::{Input, show};
use mcc_middle::ir::Discard;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (input, mut options) = (Input(bytes), Options::default());
    options.warnings.apply("all");
    options.warnings.apply("extra");
    show(&compile("a.c".as_ref(), input.file(), &input, &options, &mut Discard).0);
});

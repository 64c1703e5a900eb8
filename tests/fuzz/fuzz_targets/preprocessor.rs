//! Any bytes through `-E`.

#![no_main]

use mcc_frontend::{Listing, Options, preprocess};
use mcc_fuzz::{Input, show};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = Input(bytes);
    show(&preprocess("a.c".as_ref(), input.file(), &input, &Options::default(), Listing::default()).0);
});

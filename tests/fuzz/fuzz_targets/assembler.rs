//! Any bytes as an assembly file.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = mcc_backend_aarch64::assemble::file(bytes);
});

//! Any bytes as the one object or archive of a link.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = mcc::link_alone(bytes);
});

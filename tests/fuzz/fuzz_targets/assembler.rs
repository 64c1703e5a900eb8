//! Any bytes as an assembly file, and the object as a listing.

#![no_main]

use mcc_backend_aarch64::{assemble, print};

/// A few bytes can ask for a huge section, whose listing rightly takes long.
const LARGEST_LISTED: u64 = 1 << 18;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(object) = assemble::file(bytes)
        && object.end() <= LARGEST_LISTED
    {
        _ = print::listing(&object);
    }
});

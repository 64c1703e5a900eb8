//! Searches for a class of bytes, sixteen at a time. Most searches end in their first step, so no branch depends on the
//! distance.

use wide::u8x16;

/// The first byte from `from` on that `wanted` marks, or the end of the text.
#[inline(always)]
pub(super) fn find(text: &[u8], mut from: usize, wanted: impl Fn(u8x16) -> u8x16) -> usize {
    loop {
        let Some(&chunk) = text.get(from..from + 16).and_then(<[u8]>::first_chunk) else {
            std::hint::cold_path();
            return (from..text.len()).find(|&at| wanted(u8x16::splat(text[at])).any()).unwrap_or(text.len());
        };
        let found = wanted(u8x16::from_array(chunk)).to_bitmask();
        if found != 0 {
            return from + found.trailing_zeros() as usize;
        }
        from += chunk.len();
    }
}

#[inline(always)]
pub(super) fn any_of<const N: usize>(chunk: u8x16, bytes: [u8; N]) -> u8x16 {
    bytes.into_iter().fold(u8x16::ZERO, |found, byte| found | chunk.simd_eq(u8x16::splat(byte)))
}

#[inline(always)]
pub(super) fn between(chunk: u8x16, first: u8, last: u8) -> u8x16 {
    let rank = chunk - u8x16::splat(first);
    rank.min(u8x16::splat(last - first)).simd_eq(rank)
}

//! Finds what a misspelt word was meant to be.

/// The candidate nearest to `word`, if one is near enough to be a likely slip.
pub fn closest<'a>(word: &[u8], candidates: impl Iterator<Item = &'a [u8]>) -> Option<&'a [u8]> {
    let limit = word.len().div_ceil(4).min(3);
    candidates
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= limit)
        .map(|candidate| (strsim::generic_damerau_levenshtein(word, candidate), candidate))
        .filter(|&(distance, _)| (1..=limit).contains(&distance))
        .min()
        .map(|(_, candidate)| candidate)
}

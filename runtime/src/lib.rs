//! mcc's C library and headers, embedded in the compiler.
//!
//! `build.rs` compiles the library with mcc's own stages and packs it, with the headers, into one block of bytes. Its
//! indexes are sorted and hold offsets, not pointers, so they cost nothing at start-up and a link reads only the
//! members that it needs.

/// Whether the `library` feature is on. Without it there are only headers.
pub const HAS_LIBRARY: bool = cfg!(feature = "library");

/// The start and the length of some bytes of [`PACKED`].
type Span = (u32, u32);

#[repr(C, align(8))]
struct Aligned<Bytes: ?Sized>(Bytes);

static PACKED: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/packed")));

// `HEADERS`: name and text, by name. `MEMBERS`: source and object. `SYMBOLS`: name and member, by name.
include!(concat!(env!("OUT_DIR"), "/indexes.rs"));

/// One compiled source of the library.
pub struct Member {
    pub source: &'static [u8],
    pub object: &'static [u8],
}

fn bytes((start, length): Span) -> &'static [u8] {
    &PACKED.0[start as usize..][..length as usize]
}

fn find<T: Copy>(index: &[(Span, T)], name: &[u8]) -> Option<T> {
    index.binary_search_by(|&(key, _)| bytes(key).cmp(name)).ok().map(|position| index[position].1)
}

/// The text of a header, such as `compiler/stddef.h` or `libc/sys/stat.h`.
pub fn header(name: &[u8]) -> Option<&'static [u8]> {
    find(HEADERS, name).map(bytes)
}

pub fn header_names() -> impl Iterator<Item = &'static [u8]> {
    HEADERS.iter().map(|&(name, _)| bytes(name))
}

pub fn member_defining(symbol: &[u8]) -> Option<Member> {
    let (source, object) = MEMBERS[find(SYMBOLS, symbol)?];
    Some(Member { source: bytes(source), object: bytes(object) })
}

//! Places in the source, opaque outside the front end.

/// The start of a token, in a file or in a macro expansion. Only the front end's source map can resolve it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub u32);

impl Position {
    /// The position of what the compiler made up.
    pub const NONE: Position = Position(0);
}

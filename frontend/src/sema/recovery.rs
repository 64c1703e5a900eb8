//! The checker's part in recovering from a syntax error.

use mcc_middle::Position;

use super::scope::Meaning;
use super::{Reading, Sema};
use crate::Diagnostic;
use crate::parse::keyword::Keyword;
use crate::token::{Name, Token, TokenKind};
use crate::types::{Type, TypeKind};

/// A syntax error that the grammar lets pass.
#[derive(Clone, Copy)]
pub enum Objection {
    /// `int x int y;`, which starts like an old-style definition.
    DeclarationAfterDeclarator,
    /// `struct s { .. } int y;`
    TypeAfterBody,
    /// `T *p`, which is a product unless `T` is declared.
    UnknownBeforeStar,
    /// Definitions of structures and unions are nested beyond the limit.
    BodyTooDeep,
    /// Too many brackets are open. The parser has not come to it yet.
    BracketTooDeep,
}

impl Sema<'_> {
    /// Stops the parser, with the token at `position` to blame.
    #[cold]
    pub(crate) fn object(&mut self, objection: Objection, position: Position) {
        self.objection.get_or_insert((objection, position));
        self.reading = Reading::Halted;
    }

    /// Whether this only says that a declaration which is being read again clashes with itself.
    pub(super) fn is_echo(&self, diagnostic: &Diagnostic) -> bool {
        self.has_syntax_errors && matches!(&diagnostic.labels[..], [again, first] if again.position == first.position)
    }

    /// The number of blocks with braces that are open.
    pub fn open_braces(&self) -> u32 {
        self.body.blocks.iter().filter(|block| !block.is_control()).count() as u32
    }

    /// Drops what was half read. If it will be `read_again`, so will the definitions of its tags; otherwise those tags
    /// have had their error.
    pub fn abandon_syntax(&mut self, read_again: bool) {
        let outer =
            self.body.blocks.iter().rfind(|block| !block.is_control()).map_or(0, |block| block.heights.bodies.index());
        let (mut tags, mut enumerators) = (Vec::new(), Vec::new());
        for body in self.stacks.bodies.iter().skip(outer) {
            match self.unit.types.kind(body.ty) {
                TypeKind::Record(id) => {
                    let record = &mut self.unit.types.records[id];
                    record.is_being_defined = false;
                    tags.extend(record.tag);
                }
                TypeKind::Enum(id) => {
                    let known = &mut self.unit.types.enums[id];
                    known.is_defined = false;
                    enumerators.append(&mut known.enumerators);
                    tags.extend(known.tag);
                }
                _ => {}
            }
        }
        self.has_syntax_errors = true;
        self.abandon_statement();
        for (name, _) in enumerators {
            if let Some(Meaning::Enumerator(..)) = self.scopes.lookup(name).map(|binding| binding.meaning) {
                self.scopes.rebind(name, Meaning::Error);
            }
        }
        for tag in tags.into_iter().filter(|_| !read_again) {
            self.scopes.bind(tag, Meaning::Tag(Type::ERROR), Position::NONE);
        }
    }

    /// Whether a name is neither declared nor a keyword. It may have been reported as such.
    pub fn is_unknown(&self, name: Name) -> bool {
        self.scopes.lookup(name).is_none_or(|binding| matches!(binding.meaning, Meaning::Error))
    }

    pub fn assume_type(&mut self, name: Name, position: Position) {
        let ty = match self.scopes.lookup_tag(name, false).map(|binding| binding.meaning) {
            Some(Meaning::Tag(ty)) => ty,
            _ => Type::ERROR,
        };
        self.scopes.bind(name, Meaning::Typedef(ty), position);
    }

    /// For a token that is skipped, and may have been the declaration of its name.
    pub fn excuse(&mut self, token: &Token) {
        if token.kind == TokenKind::Identifier
            && !self.scopes.is_declared(token.name)
            && self.scopes.reservation(token.name).keyword == Keyword::None
        {
            self.scopes.bind(token.name, Meaning::Error, token.position);
        }
    }
}

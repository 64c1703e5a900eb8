//! `#embed` and `__has_embed` (C23 6.10.4).

use std::os::unix::ffi::OsStrExt;
use std::sync::Arc;

use bstr::ByteSlice;
use mcc_middle::image::Shared;

use super::Preprocessor;
use super::builtin::plain_name;
use super::headers::join;
use super::include::HeaderName;
use crate::diagnostic::Diagnostic;
use crate::lex::flag;
use crate::source::{Contents, File, MAX_FILE_SIZE};
use crate::token::{Name, Token, TokenKind};

const INVALID: &str = "invalid-embed";
/// A longer resource travels as one [`TokenKind::Embed`].
const LONGEST_SPELLED: usize = 64;
/// Within a macro's arguments a resource cannot travel so.
const LONGEST_IN_ARGUMENTS: usize = 1 << 22;

#[derive(Default)]
struct Parameters {
    limit: Option<usize>,
    prefix: Option<Vec<Token>>,
    suffix: Option<Vec<Token>>,
    if_empty: Option<Vec<Token>>,
    unknown: Option<Token>,
}

impl Preprocessor<'_> {
    pub(super) fn embed(&mut self, hash: Token) -> Option<()> {
        let request = self.header_name().and_then(|header| Some((header, self.embed_parameters(TokenKind::End)?)));
        self.end_directive();
        let (header, parameters) = request?;
        if let Some(unknown) = parameters.unknown {
            self.error(INVALID, unknown.position, format!("unknown `#embed` parameter `{}`", self.show(unknown)));
            return None;
        }
        let most = if self.nesting > 0 { LONGEST_IN_ARGUMENTS } else { MAX_FILE_SIZE };
        let limit = parameters.limit.unwrap_or(usize::MAX).min(most + 1);
        let name = header.name.as_bstr();
        let error = match self.find_resource(&header, limit) {
            Ok(Some(file)) if file.bytes().len().min(limit) <= most => {
                let whole = Shared::new(Arc::<dyn Contents>::from(file.bytes));
                self.push_resource(&whole.slice(0..whole.len().min(limit)), parameters, hash);
                return Some(());
            }
            Ok(Some(_)) => Diagnostic::error("limit", format!("`{name}` is larger than {} MiB", most >> 20)),
            Ok(None) if self.options.preprocessor.generated_headers => {
                self.headers.depend_on(&header.name.into(), false);
                return None;
            }
            Ok(None) => Diagnostic::error("missing-header", format!("cannot find `{name}`")),
            Err(error) => error,
        };
        self.stop(error.at(header.position, ""));
        None
    }

    /// Reads up to and including the `)`.
    pub(super) fn has_embed(&mut self) -> Option<u32> {
        let header = self.header_name()?;
        let parameters = self.embed_parameters(TokenKind::RightParen)?;
        // The values of `__STDC_EMBED_EMPTY__`, `__STDC_EMBED_FOUND__` and `__STDC_EMBED_NOT_FOUND__`.
        Some(match self.find_resource(&header, 1) {
            Ok(Some(file)) if parameters.unknown.is_none() => {
                if file.bytes().is_empty() || parameters.limit == Some(0) { 2 } else { 1 }
            }
            _ => 0,
        })
    }

    fn find_resource(&mut self, header: &HeaderName, limit: usize) -> Result<Option<File>, Diagnostic> {
        let beside = (!header.angled || header.name.starts_with(b"/")).then(|| self.current_directory());
        let options = &self.options.preprocessor;
        let listed = options.embed_directories.iter().map(|directory| directory.as_os_str().as_bytes());
        let mut path = Vec::new();
        for directory in beside.as_deref().into_iter().chain(listed) {
            join(directory, &header.name, &mut path);
            if let Some(file) = self.headers.read(&path, limit)? {
                self.headers.depend_on(&path.into(), self.includes.in_system_header());
                return Ok(Some(file));
            }
        }
        Ok(None)
    }

    fn embed_parameters(&mut self, end: TokenKind) -> Option<Parameters> {
        let mut parameters = Parameters::default();
        let mut name = self.next();
        while name.kind != end {
            if name.kind != TokenKind::Identifier {
                return self.expected(INVALID, "an `#embed` parameter", name);
            }
            let mut following = self.next();
            let has_vendor = following.kind == TokenKind::Colon;
            if has_vendor {
                self.expect(TokenKind::Colon, "`::`")?;
                self.expect(TokenKind::Identifier, "a parameter's name")?;
                following = self.next();
            }
            let has_clause = following.kind == TokenKind::LeftParen;
            let repeated = match if has_vendor { b"" } else { plain_name(self.names.get(name.name)) } {
                b"limit" | b"prefix" | b"suffix" | b"if_empty" if !has_clause => {
                    return self.expected(INVALID, "`(`", following);
                }
                b"limit" => {
                    let value = self.expression_until(TokenKind::RightParen, "`)`", true)?.get();
                    if value < 0 {
                        self.error(INVALID, name.position, "the limit is negative");
                    }
                    parameters.limit.replace(usize::try_from(value).ok()?).is_some()
                }
                b"prefix" => parameters.prefix.replace(self.balanced_tokens()?).is_some(),
                b"suffix" => parameters.suffix.replace(self.balanced_tokens()?).is_some(),
                b"if_empty" => parameters.if_empty.replace(self.balanced_tokens()?).is_some(),
                _ => {
                    parameters.unknown = Some(name);
                    if has_clause {
                        self.balanced_tokens()?;
                    }
                    false
                }
            };
            if repeated {
                self.error(INVALID, name.position, format!("`{}` is given twice", self.show(name)));
            }
            name = if has_clause { self.next() } else { following };
        }
        Some(parameters)
    }

    /// The tokens before the `)` that matches a `(` already read. They are expanded already, and so are painted.
    fn balanced_tokens(&mut self) -> Option<Vec<Token>> {
        let (mut tokens, mut depth) = (Vec::new(), 0u32);
        loop {
            let token = self.next();
            match token.kind {
                TokenKind::End => return self.expected(INVALID, "`)`", token),
                TokenKind::RightParen if depth == 0 => return Some(tokens),
                TokenKind::RightParen => depth -= 1,
                TokenKind::LeftParen => depth += 1,
                _ => {}
            }
            tokens.push(Token { flags: token.flags | flag::PAINTED, ..token });
        }
    }

    fn push_resource(&mut self, bytes: &Shared, parameters: Parameters, hash: Token) {
        let mut tokens = if bytes.is_empty() { parameters.if_empty } else { parameters.prefix }.unwrap_or_default();
        let comma = Token { kind: TokenKind::Comma, flags: 0, ..hash };
        if let [first, .., last] = bytes[..]
            && bytes.len() > LONGEST_SPELLED
            && self.nesting == 0
        {
            let name = Name((self.embeds_sent + self.embeds.len()) as u32);
            self.embeds.push(bytes.slice(1..bytes.len() - 1));
            let [first, last] = [first, last].map(|byte| self.byte_token(byte, comma));
            tokens.extend([first, comma, Token { kind: TokenKind::Embed, name, ..comma }, comma, last]);
        } else {
            tokens.extend(bytes.iter().flat_map(|&byte| [comma, self.byte_token(byte, comma)]).skip(1));
        }
        if !bytes.is_empty() {
            tokens.extend(parameters.suffix.unwrap_or_default());
        }
        if let Some(first) = tokens.first_mut() {
            first.flags |= flag::LAYOUT;
        }
        self.expander.push(tokens);
    }

    fn byte_token(&mut self, byte: u8, like: Token) -> Token {
        self.make(TokenKind::Number, byte.to_string().as_bytes(), like)
    }
}

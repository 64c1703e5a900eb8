//! Reads `ar` archives, ordinary and thin. A member is read only when the link needs it.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use mcc_backend_aarch64::View;
use object::archive::{MAGIC, THIN_MAGIC};
use object::read::archive::{ArchiveFile, ArchiveMember, ArchiveOffset};

use super::input::{Object, Origin};
use super::{Input, LinkError};
use crate::sparse;

pub struct Archive<'a> {
    path: &'a Path,
    bytes: View<'a>,
    file: ArchiveFile<'a, View<'a>>,
}

impl<'a> Archive<'a> {
    /// Returns `None` if `input` is no archive.
    pub fn parse(input: &Input<'a>) -> Result<Option<Self>, LinkError> {
        let Input { path, bytes, .. } = *input;
        if ![MAGIC, THIN_MAGIC].iter().any(|magic| bytes.tail(0).starts_with(magic)) {
            return Ok(None);
        }
        let file = ArchiveFile::parse(bytes).map_err(|cause| LinkError::damaged(Origin::File(path), cause))?;
        Ok(Some(Self { path, bytes, file }))
    }

    fn damaged(&self, cause: object::Error) -> LinkError {
        LinkError::damaged(Origin::File(self.path), cause)
    }

    /// Calls `visit` with each defined name and the offset of its member.
    pub fn index(&self, mut visit: impl FnMut(&'a [u8], u64)) -> Result<(), LinkError> {
        let Some(symbols) = self.file.symbols().map_err(|cause| self.damaged(cause))? else {
            if self.file.members().next().is_none() {
                return Ok(());
            }
            return Err(LinkError::wrong_kind(Origin::File(self.path), "has no symbol index; run `ranlib` on it"));
        };
        for symbol in symbols {
            let symbol = symbol.map_err(|cause| self.damaged(cause))?;
            visit(symbol.name(), symbol.offset().0);
        }
        Ok(())
    }

    pub fn object_at(&self, offset: u64) -> Result<Object<'a>, LinkError> {
        self.read(self.file.member(ArchiveOffset(offset)))
    }

    pub fn objects(&self) -> impl Iterator<Item = Result<Object<'a>, LinkError>> {
        self.file.members().map(|member| self.read(member))
    }

    fn read(&self, member: object::Result<ArchiveMember<'a>>) -> Result<Object<'a>, LinkError> {
        let member = member.map_err(|cause| self.damaged(cause))?;
        let origin = Origin::Member(self.path, member.name());
        let bytes = if member.is_thin() {
            let path = self.path.with_file_name(OsStr::from_bytes(member.name()));
            let file = sparse::read(&path);
            let file = file.map_err(|cause| LinkError::wrong_kind(origin, format!("cannot be read: {cause}")))?;
            // Like every other input, it is needed until the process ends.
            View::from(&*Box::leak(Box::new(file)))
        } else {
            let (offset, size) = member.file_range();
            let cut_off = || LinkError::damaged(Origin::File(self.path), "a member reaches past its end");
            self.bytes.part(offset, size).ok_or_else(cut_off)?
        };
        Object::parse(origin, bytes)
    }
}

//! Turns positions into the lines of debug information, quickly where each is close to the one before.

use std::borrow::Cow;

use mcc_middle::Position;
use mcc_middle::debug::{Line, Sources};
use rustc_hash::FxHashMap;

use super::{SourceMap, text};
use crate::options::{DebugOptions, remap};

pub struct DebugLines<'a> {
    map: &'a SourceMap,
    options: &'a DebugOptions,
    directory: Cow<'a, [u8]>,
    names: Vec<Vec<u8>>,
    numbers: FxHashMap<Vec<u8>, u32>,
    /// The name that was looked up last, before prefix maps, and its number.
    last_file: (&'a [u8], u32),
    /// The offset that was looked up last, with its text and its line.
    last_spot: Option<(&'a text::Text, usize, text::Line)>,
}

impl<'a> DebugLines<'a> {
    pub fn new(map: &'a SourceMap, main_file: &'a [u8], options: &'a DebugOptions) -> Self {
        let mut lines = DebugLines {
            map,
            options,
            directory: remap(&options.prefix_maps, &options.directory),
            names: Vec::new(),
            numbers: FxHashMap::default(),
            last_file: (main_file, 0),
            last_spot: None,
        };
        lines.number_of(main_file);
        lines
    }

    fn number_of(&mut self, file: &[u8]) -> u32 {
        let mut name = remap(&self.options.prefix_maps, file).into_owned();
        // `#line` can spell any byte, and DWARF's strings end at the first zero.
        name.retain(|&byte| byte != 0);
        *self.numbers.entry(name).or_insert_with_key(|name| {
            self.names.push(name.clone());
            self.names.len() as u32 - 1
        })
    }
}

impl Sources for DebugLines<'_> {
    fn line(&mut self, position: Position) -> Line {
        let Some(spot) = self.map.spot(self.map.outermost(position)) else { return Line::default() };
        let (origin, text) = (spot.origin(), &*spot.inclusion.text);
        let line = match self.last_spot {
            Some((last, offset, line)) if std::ptr::eq(last, text) => text.line_near(offset, line, spot.offset),
            _ => text.line_at(spot.offset),
        };
        self.last_spot = Some((text, spot.offset, line));
        if !std::ptr::eq(self.last_file.0, &*origin.name) {
            self.last_file = (&origin.name, self.number_of(&origin.name));
        }
        Line { file: self.last_file.1, number: line.number.wrapping_add(origin.line_shift) }
    }

    fn file_name(&self, file: u32) -> &[u8] {
        &self.names[file as usize]
    }

    fn directory(&self) -> &[u8] {
        &self.directory
    }
}

//! The text of an extended `asm`, as the IR wants it: with operands by number, and nothing left in the flags.

use bstr::ByteSlice;

use crate::tree::Assembly;

pub(super) struct Template<'a> {
    pub source: &'a Assembly,
    /// For each operand, the condition that it takes from the flags, and whether it is an output that is also read.
    pub operands: Vec<(Option<&'a str>, bool)>,
    /// The text jumps to none of its labels. Instead, one more output gets the label's number from 1 on, or else 0.
    pub reports_label: bool,
}

impl Template<'_> {
    /// `number_of` looks up the name of an operand or label.
    pub fn text(&self, number_of: impl Fn(&[u8]) -> Option<usize>) -> Result<Vec<u8>, String> {
        if self.source.basic {
            return Ok(self.source.template.clone());
        }
        let (mut text, mut rest) = (Vec::new(), &self.source.template[..]);
        while let Some(percent) = rest.find_byte(b'%') {
            text.extend_from_slice(&rest[..percent]);
            let has_modifier = rest.get(percent + 1).is_some_and(|&next| next.is_ascii_alphabetic() || next == b'%');
            let (prefix, after) = rest[percent..].split_at(1 + usize::from(has_modifier));
            let number;
            (number, rest) = if prefix == b"%%" { (None, after) } else { self.reference(after, &number_of)? };
            match number.map(|number| (number, number.checked_sub(self.operands.len()))) {
                Some((_, Some(label))) if self.reports_label => text.extend(format!(".Lexit%=_{}", label + 1).bytes()),
                Some((number, _)) => text.extend(prefix.iter().copied().chain(number.to_string().bytes())),
                None => text.extend_from_slice(prefix),
            }
        }
        text.extend_from_slice(rest);
        text.extend(self.epilogue().bytes());
        Ok(text)
    }

    /// The operand or label that the start of `text` names, if any, and the rest of the text.
    fn reference<'t>(
        &self,
        text: &'t [u8],
        number_of: impl Fn(&[u8]) -> Option<usize>,
    ) -> Result<(Option<usize>, &'t [u8]), String> {
        if let Some(named) = text.strip_prefix(b"[") {
            let (name, rest) = named.split_once_str("]").ok_or("an operand's name lacks its `]`")?;
            return Ok((
                Some(number_of(name).ok_or_else(|| format!("no operand is named `{}`", name.as_bstr()))?),
                rest,
            ));
        }
        let (digits, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
        // GCC numbers the input half of each `+` operand between the other inputs and the labels.
        let count = self.operands.len();
        let read_outputs = (0..count).filter(|&number| self.operands[number].1);
        let mut numbers = (0..count).chain(read_outputs).chain(count..count + self.source.labels.len());
        let number = digits.to_str_lossy().parse().ok().and_then(|written| numbers.nth(written));
        // A number out of range stays, for the assembler to report at its line.
        Ok((number, if number.is_some() { rest } else { text }))
    }

    fn epilogue(&self) -> String {
        let mut text = String::new();
        if self.reports_label {
            let report = self.operands.len();
            text += &format!("\n\tmov %w{report}, #0");
            for label in 1..=self.source.labels.len() {
                text += &format!("\n\tb .Lexit%=_0\n.Lexit%=_{label}:\n\tmov %w{report}, #{label}");
            }
            text += "\n.Lexit%=_0:";
        }
        for (number, operand) in self.operands.iter().enumerate() {
            if let (Some(condition), _) = operand {
                text += &format!("\n\tcset %x{number}, {condition}");
            }
        }
        text
    }
}

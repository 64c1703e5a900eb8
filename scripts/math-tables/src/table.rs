//! Writes a family of constants as one C structure, so that a function reaches them all from one address.

pub struct Table {
    name: &'static str,
    members: String,
    values: String,
}

/// C's hexadecimal notation for a double that is zero or normal.
fn hexadecimal(value: f64) -> String {
    if value == 0.0 {
        return "0".to_owned();
    }
    let sign = if value < 0.0 { "-" } else { "" };
    let bits = value.abs().to_bits();
    format!("{sign}0x1.{:013x}p{:+}", bits & ((1 << 52) - 1), (bits >> 52).cast_signed() - 1023)
}

/// A braced list, four items to a line.
fn braced(items: &[String], indent: &str) -> String {
    let lines: Vec<_> = items.chunks(4).map(|line| line.join(", ")).collect();
    match &lines[..] {
        [line] => format!("{{{line}}}"),
        _ => format!("{{\n{indent}    {},\n{indent}}}", lines.join(&format!(",\n{indent}    "))),
    }
}

impl Table {
    pub fn new(name: &'static str) -> Self {
        Self { name, members: String::new(), values: String::new() }
    }

    fn member(mut self, kind: &str, name: &str, bounds: &str, meaning: &str, value: &str) -> Self {
        self.members += &format!("    /* {meaning} */\n    {kind} {name}{bounds};\n");
        self.values += &format!("    .{name} = {value},\n");
        self
    }

    pub fn scalar(self, name: &str, meaning: &str, value: f64) -> Self {
        self.member("double", name, "", meaning, &hexadecimal(value))
    }

    pub fn list(self, name: &str, meaning: &str, values: impl IntoIterator<Item = f64>) -> Self {
        let items: Vec<_> = values.into_iter().map(hexadecimal).collect();
        self.member("double", name, &format!("[{}]", items.len()), meaning, &braced(&items, "    "))
    }

    pub fn words(self, name: &str, meaning: &str, values: impl IntoIterator<Item = u64>) -> Self {
        let items: Vec<_> = values.into_iter().map(|word| format!("{word:#018x}")).collect();
        self.member("unsigned long", name, &format!("[{}]", items.len()), meaning, &braced(&items, "    "))
    }

    pub fn rows(self, name: &str, meaning: &str, rows: impl IntoIterator<Item: IntoIterator<Item = f64>>) -> Self {
        let rows: Vec<Vec<_>> = rows.into_iter().map(|row| row.into_iter().map(hexadecimal).collect()).collect();
        let lines: String = rows.iter().map(|row| format!("        {},\n", braced(row, "        "))).collect();
        let bounds = format!("[{}][{}]", rows.len(), rows[0].len());
        self.member("double", name, &bounds, meaning, &format!("{{\n{lines}    }}"))
    }

    pub fn declaration(&self) -> String {
        let Self { name, members, .. } = self;
        let hidden = "__attribute__((visibility(\"hidden\")))";
        format!("\nextern const struct {name}_table {{\n{members}}} __mcc_{name}_table {hidden};\n")
    }

    pub fn definition(&self) -> String {
        let Self { name, values, .. } = self;
        format!("\nconst struct {name}_table __mcc_{name}_table = {{\n{values}}};\n")
    }
}

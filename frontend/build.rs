//! Generates the parser from its grammar, and opens its tables and actions to the loop in `parse/drive.rs`.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

const CONSTRUCTOR: &str = "
    pub(in crate::parse) fn tables<'s, 'a>(s: &'s RefCell<Sema<'a>>) -> impl crate::parse::drive::Tables {
        ___StateMachine { s, ___phantom: core::marker::PhantomData }
    }
    struct ___StateMachine<";

/// The end of `reduce`, after the action.
const STATE_CHANGE: &str = "
        let ___states_len = ___states.len();
        ___states.truncate(___states_len - ___pop_states);
        let ___state = *___states.last().unwrap();
        let ___next_state = ___goto(___state, ___nonterminal);
        ___states.push(___next_state);";

/// lalrpop has no setting for any of these.
const EDITS: [(&str, &str); 7] = [
    ("struct ___StateMachine<", CONSTRUCTOR),
    ("pub use self::___parse___Unit::UnitParser;", "pub(super) use self::___parse___Unit::tables;"),
    (STATE_CHANGE, ""),
    ("fn reduce(", "#[inline(always)] fn reduce("),
    ("fn ___reduce<", "#[inline(always)] fn ___reduce<"),
    ("fn simulate_reduce(", "#[inline(always)] fn simulate_reduce("),
    ("fn ___simulate_reduce<", "#[inline(always)] fn ___simulate_reduce<"),
];

fn main() -> Result<(), Box<dyn Error>> {
    lalrpop::Configuration::new().emit_rerun_directives(true).process()?;
    let output = Path::new(&env::var("OUT_DIR")?).join("parse");
    let mut parser = fs::read_to_string(output.join("grammar.rs"))?;
    for (generated, wanted) in EDITS {
        assert_eq!(parser.matches(generated).count(), 1, "lalrpop no longer writes `{generated}`");
        parser = parser.replace(generated, wanted);
    }
    Ok(fs::write(output.join("parser.rs"), parser)?)
}

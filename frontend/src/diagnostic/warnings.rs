//! The catalogue of warnings, and what `-W` options make of each.

use super::Severity;

/// What turns a warning on when no option names it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    /// An error unless the dialect is permissive or an option names it, as in GCC 14.
    Error,
    /// On, and an error under `-pedantic-errors`: ISO C requires a diagnostic.
    Required,
    Always,
    /// On, though GCC leaves it off even with `-Wall`; so `-Werror` alone does not make it an error.
    Advice,
    All,
    Extra,
    /// `-Wall` and `-Wextra` together.
    AllAndExtra,
    /// `-Wall` or `-pedantic`: ISO C requires a diagnostic.
    AllOrPedantic,
    Pedantic,
    Never,
}

macro_rules! catalogue {
    ($($level:ident: $($name:literal)*;)*) => {
        const CATALOGUE: &[(&str, Level)] = &[$($(($name, Level::$level),)*)*];

        /// Inlined, a constant name becomes a constant index.
        #[inline(always)]
        fn index(name: &str) -> Option<usize> {
            match name {
                $($($name => Some(const { find($name) }),)*)*
                _ => None,
            }
        }
    };
}

catalogue! {
    Error: "declaration-missing-parameter-type" "implicit-function-declaration" "implicit-int"
        "incompatible-pointer-types" "int-conversion" "return-mismatch";
    Required: "builtin-macro-redefined" "compare-distinct-pointer-types" "discarded-qualifiers" "endif-labels"
        "escape-out-of-range" "excess-initializers" "extra-tokens" "invalid-pp-token" "macro-redefined"
        "missing-whitespace" "main" "empty-declaration" "pointer-integer-compare" "static-in-inline" "undefined-internal"
        "unknown-escape-sequence" "variadic-macro-name";
    Always: "attributes" "cpp" "deprecated-declarations" "div-by-zero" "format" "format-extra-args"
        "implicitly-unsigned-literal" "int-to-pointer-cast" "multichar" "overflow" "pointer-to-int-cast" "pragma-message"
        "pragma-once-outside-header" "pragmas" "return-local-addr" "return-type" "shift-count-negative"
        "shift-count-overflow" "sizeof-array-argument" "unused-result" "varargs";
    Advice: "format-security";
    All: "address" "array-bounds" "char-subscripts" "parentheses" "switch" "uninitialized"
        "unknown-pragmas" "unused-but-set-variable" "unused-function" "unused-label" "unused-value" "unused-variable";
    Extra: "empty-body" "sign-compare";
    AllAndExtra: "unused-but-set-parameter" "unused-parameter";
    AllOrPedantic: "pointer-sign";
    Pedantic: "pedantic";
    Never: "date-time" "switch-default" "switch-enum" "undef" "vla";
}

const fn find(name: &str) -> usize {
    let mut index = 0;
    while !CATALOGUE[index].0.eq_ignore_ascii_case(name) {
        index += 1;
    }
    index
}

/// Whether the option `-Wgroup` also speaks for the warning `name`.
fn includes(group: &str, name: &str) -> bool {
    match group {
        "unused" => name.starts_with("unused-") && !name.ends_with("-parameter") && name != "unused-result",
        "implicit" => matches!(name, "implicit-int" | "implicit-function-declaration"),
        "format" => name == "format-extra-args",
        _ => false,
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Setting {
    enabled: Option<bool>,
    error: Option<bool>,
    /// Set through a group; an option that names the warning itself wins, whatever their order.
    enabled_by_group: Option<bool>,
}

/// The state of the warning options.
#[derive(Clone, Debug)]
pub struct Warnings {
    /// `-w`.
    pub silent: bool,
    /// `-pedantic-errors`.
    pub pedantic_errors: bool,
    all: bool,
    extra: bool,
    pedantic: bool,
    pub errors: bool,
    in_system_headers: bool,
    settings: [Setting; CATALOGUE.len()],
}

impl Default for Warnings {
    fn default() -> Self {
        Warnings {
            silent: false,
            pedantic_errors: false,
            all: false,
            extra: false,
            pedantic: false,
            errors: false,
            in_system_headers: false,
            settings: [Setting::default(); CATALOGUE.len()],
        }
    }
}

impl Warnings {
    /// Applies an option, given without its `-W`: `all`, `no-unused`, `error=format`, `pedantic`.
    /// Returns whether mcc has such a warning.
    pub fn apply(&mut self, option: &str) -> bool {
        let (on, option) = option.strip_prefix("no-").map_or((true, option), |rest| (false, rest));
        match option.strip_prefix("error=").or(option.strip_prefix("error-")) {
            Some(name) => self.set(name, on.then_some(true), Some(on)),
            None => self.set(option, Some(on), None),
        }
    }

    /// Changes a warning or group; `None` keeps what was there.
    pub(crate) fn set(&mut self, option: &str, mut enabled: Option<bool>, error: Option<bool>) -> bool {
        let (name, strength) = option.split_once('=').unwrap_or((option, ""));
        if strength == "0" {
            enabled = Some(false);
        }
        if option == "format=2" || name == "format" && enabled == Some(false) {
            self.set("format-security", enabled, error);
        }
        let flag = match name {
            "all" => Some(&mut self.all),
            "extra" | "" => Some(&mut self.extra),
            "pedantic" => Some(&mut self.pedantic),
            "error" => Some(&mut self.errors),
            "system-headers" => Some(&mut self.in_system_headers),
            _ => None,
        };
        let mut known = flag.is_some();
        if let (Some(flag), Some(enabled)) = (flag, enabled) {
            *flag = enabled;
        }
        for (&(member, level), setting) in CATALOGUE.iter().zip(&mut self.settings) {
            if member == name {
                setting.enabled = enabled.or(setting.enabled);
            } else if includes(name, member) {
                setting.enabled_by_group = enabled.or(setting.enabled_by_group);
            } else if !matches!((name, level), ("all", Level::All | Level::AllOrPedantic) | ("extra", Level::Extra)) {
                continue;
            }
            setting.error = error.or(setting.error);
            known = true;
        }
        known
    }

    pub(crate) fn knows(name: &str) -> bool {
        index(name).is_some()
    }

    pub(crate) fn is_error_by_default(name: &str) -> bool {
        index(name).is_some_and(|index| CATALOGUE[index].1 == Level::Error)
    }

    /// Whether the options ask for this warning, so that the work of looking for it can be skipped if not.
    #[inline(always)]
    pub fn enabled(&self, name: &str) -> bool {
        !self.silent && index(name).is_none_or(|index| self.is_on(index))
    }

    #[inline]
    fn is_on(&self, index: usize) -> bool {
        let setting = self.settings[index];
        setting.enabled.or(setting.enabled_by_group).unwrap_or(match CATALOGUE[index].1 {
            Level::Error | Level::Required | Level::Always | Level::Advice => true,
            Level::All => self.all,
            Level::Extra => self.extra,
            Level::AllAndExtra => self.all && self.extra,
            Level::AllOrPedantic => self.all || self.pedantic || self.pedantic_errors,
            Level::Pedantic => self.pedantic || self.pedantic_errors,
            Level::Never => false,
        })
    }

    /// What becomes of a warning: nothing, a warning or an error. A name outside the catalogue is on by default.
    pub fn severity(&self, name: &str, permissive: bool, in_system_header: bool) -> Option<Severity> {
        if in_system_header && !self.in_system_headers {
            return None;
        }
        let (setting, level) = match index(name) {
            Some(index) if !self.is_on(index) => return None,
            Some(index) => (self.settings[index], CATALOGUE[index].1),
            None => (Setting::default(), Level::Always),
        };
        if level == Level::Error && !permissive && setting.error != Some(false) {
            return Some(Severity::Error);
        }
        let required = matches!(level, Level::Error | Level::Required | Level::AllOrPedantic | Level::Pedantic);
        let error =
            setting.error.unwrap_or(self.errors && level != Level::Advice || (required && self.pedantic_errors));
        // What `#pragma message` prints is no complaint.
        let error = error && name != "pragma-message";
        (!self.silent).then_some(if error { Severity::Error } else { Severity::Warning })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn severity(options: &[&str], name: &str) -> Option<Severity> {
        let mut warnings = Warnings::default();
        options.iter().for_each(|option| assert!(warnings.apply(option), "{option}"));
        warnings.severity(name, false, false)
    }

    #[test]
    fn the_more_specific_option_wins() {
        assert_eq!(severity(&[], "unused-variable"), None);
        assert_eq!(severity(&["all"], "unused-variable"), Some(Severity::Warning));
        assert_eq!(severity(&["no-unused", "all"], "unused-variable"), None);
        assert_eq!(severity(&["unused-variable", "no-unused"], "unused-variable"), Some(Severity::Warning));
        assert_eq!(severity(&["no-error=format", "error"], "format"), Some(Severity::Warning));
    }

    #[test]
    fn errors() {
        assert_eq!(severity(&["error=undef"], "undef"), Some(Severity::Error));
        assert_eq!(severity(&["no-error=undef"], "undef"), None);
        assert_eq!(severity(&[], "int-conversion"), Some(Severity::Error));
        assert_eq!(severity(&["no-error=int-conversion"], "int-conversion"), Some(Severity::Warning));
        assert_eq!(Warnings::default().severity("int-conversion", true, false), Some(Severity::Warning));
    }
}

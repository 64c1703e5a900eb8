//! The `-f` options.

use bstr::ByteSlice;
use mcc_frontend::{Checks, InputKind};
use mcc_middle::ir::Visibility;
use mcc_middle::{Relocatable, StackProtector};

use super::parse::unsupported;
use super::{Invocation, PositionIndependence};
use crate::console::{Failure, Result};

/// On or off, with any value, these cannot change what a correct program does when mcc compiles it: they tune
/// optimisations and messages, or grant liberties that mcc does not take. A final `*` stands for any ending.
const HARMLESS: &str = "\
    aggressive-loop-optimizations align-* allow-store-data-races analyzer associative-math \
    asynchronous-unwind-tables branch-count-reg builtin-* caller-saves canonical-system-headers caret-diagnostics \
    code-hoisting conserve-stack cprop-registers crossjumping cse-* cx-fortran-rules cx-limited-range dce debug-* \
    defer-pop delete-null-pointer-checks devirtualize* diagnostics-* dse dwarf2-cfi-asm eliminate-unused-debug-* \
    excess-precision expensive-optimizations fast-math fat-lto-objects finite-loops finite-math-only float-store \
    force-addr forward-propagate fp-int-builtin-inexact function-cse gcse* gnu-unique graphite* \
    guess-branch-probability ident if-conversion* inline-* integrated-as ipa-* ira-* \
    isolate-erroneous-paths-* ivopts jump-tables keep-inline-functions keep-static-consts lifetime-dse loop-* lto lto-* math-errno \
    merge-all-constants merge-constants merge-debug-strings message-length modulo-sched move-loop-* \
    omit-frame-pointer openmp-simd optimize-* partial-inlining pch-* peel-loops peephole* plt predictive-commoning \
    prefetch-loop-arrays printf-return-value random-seed reciprocal-math record-gcc-switches rename-registers \
    reorder-* sched* section-anchors semantic-interposition show-column shrink-wrap signed-zeros simd-cost-model \
    slp-vectorize split-loops split-paths split-wide-types ssa-* stack-reuse store-merging strength-reduce \
    strict-aliasing strict-flex-arrays tabstop thread-jumps tls-model tracer track-macro-expansion trapping-math \
    tree-* unit-at-a-time unroll-* unsafe-math-optimizations unswitch-loops unwind-tables use-linker-plugin \
    var-tracking* variable-expansion-in-unroller vect-cost-model vectorize verbose-asm visibility-inlines-hidden web \
    whole-program working-directory";

/// These change a program's meaning in ways that mcc does not implement, so only their `-fno-` forms are accepted.
const ONLY_OFF: &str = "\
    instrument-functions leading-underscore ms-extensions non-call-exceptions openmp \
    pack-struct plan9-extensions profile-* rounding-math sanitize* short-wchar signaling-nans \
    single-precision-constant split-stack stack-check test-coverage trapv unsigned-bitfields";

/// These describe what mcc always does, so their `-fno-` forms are refused.
const ONLY_ON: &str = "asm dollars-in-identifiers extended-identifiers signed-bitfields zero-initialized-in-bss";

fn lists(names: &str, name: &str) -> bool {
    names.split(' ').any(|entry| entry.strip_suffix('*').map_or(entry == name, |start| name.starts_with(start)))
}

pub fn harmless_spellings() -> impl Iterator<Item = String> {
    HARMLESS.split(' ').filter(|name| !name.ends_with('*')).map(|name| format!("-f[no-]{name}"))
}

impl Invocation {
    /// Applies an option, given without its `-f`, and returns whether it is known.
    pub(super) fn feature(&mut self, option: &[u8]) -> Result<bool> {
        let text = option.to_str_lossy();
        let (on, setting) = text.strip_prefix("no-").map_or((true, &*text), |setting| (false, setting));
        let name = setting.split('=').next().unwrap_or_default();
        let implemented = match option.split_once_str("=") {
            Some((_, value)) if name == "sanitize" => self.sanitize(&value.to_str_lossy(), on),
            Some((_, value)) => on && self.valued_feature(name, value)?,
            None => self.switch_feature(name, on),
        };
        if !implemented && lists(if on { ONLY_OFF } else { ONLY_ON }, name) {
            return Err(unsupported(&format!("-f{text}")));
        }
        Ok(implemented || [HARMLESS, ONLY_OFF, ONLY_ON].iter().any(|names| lists(names, name)))
    }

    /// Returns whether mcc has all the checks in the list.
    fn sanitize(&mut self, list: &str, on: bool) -> bool {
        let named = |name| match name {
            "undefined" => Some(Checks::all()),
            "all" if !on => Some(Checks::all()),
            "signed-integer-overflow" => Some(Checks::OVERFLOW),
            "integer-divide-by-zero" => Some(Checks::DIVISION),
            "shift" => Some(Checks::SHIFT),
            "null" => Some(Checks::NULL),
            "alignment" => Some(Checks::ALIGNMENT),
            "bounds" => Some(Checks::BOUNDS),
            _ => None,
        };
        self.frontend.checks.set(list.split(',').filter_map(named).collect(), on);
        list.split(',').all(|name| named(name).is_some())
    }

    fn switch_feature(&mut self, name: &str, on: bool) -> bool {
        let (language, codegen) = (&mut self.frontend.language, &mut self.frontend.codegen);
        match name {
            "permissive" => language.permissive = on,
            "inline" => language.no_inline = !on,
            "gnu89-inline" => language.gnu89_inline = on,
            "signed-char" => language.signed_char = on,
            "unsigned-char" => language.signed_char = !on,
            "short-enums" => language.short_enums = on,
            "common" => language.common = on,
            "exceptions" => language.exceptions = on,
            "wrapv" => language.wrapping = on,
            "wrapv-pointer" => language.wrapping |= on,
            "strict-overflow" => language.wrapping = !on,
            "builtin" => language.no_builtin = !on,
            // Forgetting every library function is a safe way to forget one.
            _ if !on && name.starts_with("builtin-") => language.no_builtin = true,
            "freestanding" | "hosted" => {
                let freestanding = on == (name == "freestanding");
                (language.no_builtin, self.frontend.preprocessor.freestanding) = (freestanding, freestanding);
            }
            "preprocessed" if on => self.frontend.preprocessor.input = InputKind::Preprocessed,

            "function-sections" => codegen.function_sections = on,
            "data-sections" => codegen.data_sections = on,
            "stack-clash-protection" => codegen.stack_clash_protection = on,
            "stack-protector" if !on => codegen.stack_protector = StackProtector::Off,
            "stack-protector" => codegen.stack_protector = StackProtector::Buffers,
            "stack-protector-strong" if on => codegen.stack_protector = StackProtector::Strong,
            "stack-protector-all" if on => codegen.stack_protector = StackProtector::All,
            "pic" | "PIC" | "pie" | "PIE" => {
                let level = if name.starts_with('p') { 1 } else { 2 };
                (self.position_independence, codegen.relocatable) = match name {
                    _ if !on => (PositionIndependence::None, Relocatable::Executable),
                    "pic" | "PIC" => (PositionIndependence::Library(level), Relocatable::SharedLibrary),
                    _ => (PositionIndependence::Executable(level), Relocatable::Executable),
                };
            }

            "diagnostics-color" | "color-diagnostics" => self.messages.color = Some(on),
            "time-report" => self.time_report = on,
            _ => return false,
        }
        true
    }

    fn valued_feature(&mut self, name: &str, value: &[u8]) -> Result<bool> {
        let text = value.to_str_lossy();
        let invalid = |expected| Err(Failure::usage(format!("`-f{name}` takes {expected}, not `{text}`")));
        match (name, &*text) {
            ("visibility", "default") => self.frontend.codegen.visibility = Visibility::Default,
            ("visibility", "hidden") => self.frontend.codegen.visibility = Visibility::Hidden,
            ("visibility", "internal") => self.frontend.codegen.visibility = Visibility::Internal,
            ("visibility", "protected") => self.frontend.codegen.visibility = Visibility::Protected,
            ("visibility", _) => return invalid("`default`, `hidden`, `internal` or `protected`"),
            ("fp-contract", "off" | "on" | "fast") => self.frontend.codegen.contract_floats = text != "off",
            ("fp-contract", _) => return invalid("`off`, `on` or `fast`"),
            ("use-ld", "bfd" | "lld" | "gold" | "mold") => self.linking.linker = Some(text.into_owned()),
            ("use-ld", _) => return invalid("`bfd`, `lld`, `gold` or `mold`"),
            ("diagnostics-color", "always" | "never") => self.messages.color = Some(text == "always"),
            ("diagnostics-color", "auto") => self.messages.color = None,
            ("diagnostics-color", _) => return invalid("`always`, `never` or `auto`"),
            ("diagnostics-format", "json" | "text") => self.messages.json = text == "json",
            ("diagnostics-format", _) => return invalid("`text` or `json`"),
            ("max-errors" | "error-limit", _) => match text.parse() {
                Ok(limit) => self.messages.error_limit = limit,
                Err(_) => return invalid("a number"),
            },
            ("file-prefix-map" | "macro-prefix-map" | "debug-prefix-map", _) => {
                let Some((old, new)) = value.split_once_str("=") else { return invalid("`OLD=NEW`") };
                let map = || (old.to_vec(), new.to_vec());
                self.frontend.preprocessor.prefix_maps.extend((name != "debug-prefix-map").then(map));
                self.frontend.debug.prefix_maps.extend((name != "macro-prefix-map").then(map));
            }
            ("input-charset" | "exec-charset", "UTF-8" | "utf-8" | "UTF8" | "utf8")
            | ("cf-protection", "none")
            | ("trivial-auto-var-init", "uninitialized")
            | ("zero-call-used-regs", "skip") => {}
            (
                "input-charset" | "exec-charset" | "cf-protection" | "trivial-auto-var-init" | "zero-call-used-regs",
                _,
            ) => {
                return Err(unsupported(&format!("-f{name}={text}")));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

//! The `-m` options.

use super::Invocation;
use super::parse::unsupported;
use crate::console::{Failure, Result};
use crate::system::HOST_IS_TARGET;

/// Extensions that a processor may have, but whose instructions mcc never chooses.
const UNUSED_EXTENSIONS: &str = "aes bf16 crypto dotprod f32mm f64mm flagm fp16 fp16fml i8mm ls64 memtag mops pauth \
                                 predres profile rcpc rdma rng sb sha2 sha3 sm4 ssbs sve sve2 tme";

/// The names of processors begin with one of these.
const PROCESSOR_FAMILIES: &str = "a64fx ampere apple- carmel cortex- exynos- falkor generic neoverse- octeontx \
                                  saphira thunderx tsv110 xgene";

impl Invocation {
    /// Applies an option, given without its `-m`, and returns whether it is known.
    pub(super) fn target_option(&mut self, option: &str) -> Result<bool> {
        let refuse = || Err(unsupported(&format!("-m{option}")));
        match option.split_once('=').unwrap_or((option, "")) {
            (name @ ("arch" | "cpu"), value) => {
                let mut parts = value.split('+');
                let base = parts.next().unwrap_or_default();
                let Some(minor_version) = minor_version(name, base) else {
                    return Err(Failure::usage(format!("`-m{name}={base}` names no AArch64 processor that mcc knows")));
                };
                self.architecture.push(format!("-m{option}").into());
                (self.frontend.codegen.crc, self.frontend.codegen.lse) = (minor_version > 0, minor_version > 0);
                for extension in parts {
                    let (on, extension) = extension.strip_prefix("no").map_or((true, extension), |name| (false, name));
                    match extension {
                        "crc" => self.frontend.codegen.crc = on,
                        "lse" => self.frontend.codegen.lse = on,
                        "fp" | "simd" if on => {}
                        _ if UNUSED_EXTENSIONS.split(' ').any(|known| known == extension) => {}
                        _ => return refuse(),
                    }
                }
            }
            ("branch-protection", value) => {
                let has = |kind| value.split('+').any(|part| part == kind || part == "standard");
                if !value.split('+').all(|part| matches!(part, "none" | "standard" | "bti" | "pac-ret")) {
                    return refuse();
                }
                (self.frontend.codegen.branch_targets, self.frontend.codegen.sign_return_address) =
                    (has("bti"), has("pac-ret"));
            }
            ("tune", _)
            | ("abi", "lp64")
            | ("cmodel", "small")
            | ("tls-dialect", "desc")
            | ("little-endian" | "no-strict-align" | "outline-atomics" | "no-outline-atomics", "")
            | ("omit-leaf-frame-pointer" | "no-omit-leaf-frame-pointer", "")
            | ("no-fix-cortex-a53-835769" | "no-fix-cortex-a53-843419", "") => {}
            ("abi" | "cmodel" | "tls-dialect" | "big-endian" | "strict-align" | "general-regs-only", _) => {
                return refuse();
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// The N of Armv8.N that may be relied on. A named processor gets the base, which every one of them runs.
fn minor_version(option: &str, name: &str) -> Option<u8> {
    if name == "native" {
        return HOST_IS_TARGET.then_some(0);
    }
    if option == "cpu" {
        return PROCESSOR_FAMILIES.split(' ').any(|family| name.starts_with(family)).then_some(0);
    }
    match name.strip_prefix("armv")?.strip_suffix("-a")?.as_bytes() {
        b"8" => Some(0),
        [b'8', b'.', minor @ b'1'..=b'9'] => Some(minor - b'0'),
        b"9" | [b'9', b'.', b'1'..=b'9'] => Some(5),
        _ => None,
    }
}

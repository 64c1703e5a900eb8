//! Checks every form against LLVM's assembler and disassembler, with seeded random operands.

use assert_cmd::Command;
use object::{Object, ObjectSection};

use super::decode::decode_as;
use super::{Argument, Instruction, bind, decode, system_names};
use crate::assemble;
use crate::encode::form::{Form, Operand, Sense};
use crate::encode::forms;

const SAMPLES_OF_EACH_FORM: usize = 40;

fn llvm_mc(arguments: &[&str], input: String) -> Vec<u8> {
    let mut command = Command::new("llvm-mc-19");
    command.args(["-triple=aarch64", "-mattr=+v8.5a,+fullfp16,+crypto"]).args(arguments);
    let output = command.write_stdin(input).output().expect("llvm-mc-19 is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn words_in(elf: &[u8]) -> Vec<u32> {
    let file = object::File::parse(elf).unwrap();
    let text = file.section_by_name(".text").unwrap().data().unwrap();
    text.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

/// Requires both assemblers to give the same word for each line.
fn assert_assemblers_agree(lines: &[String]) {
    let source = lines.join("\n");
    let ours = assemble::file(source.as_bytes());
    let ours = words_in(&ours.unwrap_or_else(|error| panic!("{}: {error}", lines[error.line as usize - 1])).to_vec());
    let theirs = words_in(&llvm_mc(&["-filetype=obj"], source));
    assert_eq!((ours.len(), theirs.len()), (lines.len(), lines.len()));
    let differing = lines.iter().zip(ours.iter().zip(&theirs)).filter(|(_, (ours, theirs))| ours != theirs);
    let report: Vec<_> =
        differing.map(|(line, (ours, theirs))| format!("{line}: {ours:08x}, not {theirs:08x}")).collect();
    assert!(report.is_empty(), "{}", report.join("\n"));
}

/// LLVM refuses a memory access that names one register twice, where the result would be unpredictable.
fn is_predictable(instruction: &Instruction) -> bool {
    let numbers = instruction.arguments.iter().filter_map(|argument| match argument {
        Argument::General(register) => Some(register.number),
        Argument::Scalar(number, _) => Some(*number),
        _ => None,
    });
    let distinct = numbers.clone().fold(0u32, |set, number| set | 1 << number).count_ones();
    !instruction.arguments.contains(&Argument::Open) || distinct as usize == numbers.count()
}

/// Valid instances of `form`, whose fields tend now to all zeros and now to all ones.
fn samples(form: &'static Form) -> Vec<(u32, Instruction)> {
    let mut random = fastrand::Rng::with_seed(form.bits.into());
    let words = (0..200 * SAMPLES_OF_EACH_FORM).map(|round| {
        let [a, b, c] = [(); 3].map(|()| random.u32(..));
        form.bits | [a, a, a & b & c, a | b | c][round % 4] & !form.fixed_mask()
    });
    let instances = words.filter_map(|word| {
        let instruction = decode_as(form, word, None)?;
        let suffix = &instruction.mnemonic.as_bytes()[form.mnemonic().len()..];
        let is_valid =
            bind::takes_suffix(form, suffix) && bind::bind(form, suffix, &instruction.arguments) == Some((word, None));
        (is_valid && is_predictable(&instruction)).then_some((word, instruction))
    });
    let instances: Vec<_> = instances.take(SAMPLES_OF_EACH_FORM).collect();
    assert!(!instances.is_empty(), "{} has no instance: {form:?}", form.mnemonic().escape_ascii());
    instances
}

/// The forms that a random word can be read as. `tests/assembly` covers the others, and `uxtw`, on which LLVM and GNU differ.
fn readable_forms() -> impl Iterator<Item = &'static Form> {
    let is_unreadable = |operand: &Operand| {
        matches!(operand, Operand::Page | Operand::AddImm(Sense::Opposite) | Operand::LogicalImm(Sense::Opposite))
    };
    forms().filter(move |form| {
        !form.operands().iter().any(is_unreadable)
            && !matches!(form.mnemonic(), b"dc" | b"ic" | b"at" | b"tlbi" | b"uxtw")
    })
}

fn text_of(instruction: &Instruction) -> String {
    let mut text = String::new();
    instruction.write(&mut text, &"").unwrap();
    text
}

#[test]
fn every_form_assembles_as_in_llvm() {
    // Only GNU as makes a `prfum` of a `prfm` whose offset needs one.
    let is_portable = |(word, instruction): &(u32, Instruction)| {
        instruction.mnemonic.as_str() != "prfm" || decode(*word, None).unwrap().0.mnemonic == instruction.mnemonic
    };
    let lines: Vec<_> =
        readable_forms().flat_map(samples).filter(is_portable).map(|(_, instruction)| text_of(&instruction)).collect();
    assert_assemblers_agree(&lines);
}

#[test]
fn llvm_assembles_our_disassembly_to_the_same_words() {
    let words: Vec<_> = readable_forms().flat_map(samples).map(|(word, _)| word).collect();
    let text = |&word| text_of(&decode(word, None).unwrap_or_else(|| panic!("{word:08x} is not decoded")).0) + "\n";
    assert!(words_in(&llvm_mc(&["-filetype=obj"], words.iter().map(text).collect())) == words);
}

#[test]
fn llvms_disassembly_assembles_as_in_llvm() {
    // LLVM has names of its own for further hints and system registers.
    let has_open_names = |form: &Form| matches!(form.mnemonic(), b"hint" | b"mrs" | b"msr" | b"dsb" | b"prfm");
    let words = readable_forms().filter(|form| !has_open_names(form)).flat_map(samples);
    let input = words.flat_map(|(word, _)| word.to_le_bytes()).map(|byte| format!("{byte} ")).collect();
    let text = String::from_utf8(llvm_mc(&["--disassemble"], input)).unwrap();
    assert_assemblers_agree(&text.lines().filter(|line| line.trim() != ".text").map(str::to_owned).collect::<Vec<_>>());
}

#[test]
fn system_keywords_assemble_as_in_llvm() {
    let uses = [
        (system_names::SYSTEM_REGISTERS, "mrs x1, ", ""),
        (system_names::PROCESSOR_STATES, "msr ", ", #2"),
        (system_names::DATA_CACHE, "dc ", ", x2"),
        (system_names::INSTRUCTION_CACHE, "ic ", ", x3"),
        (system_names::WHOLE_INSTRUCTION_CACHE, "ic ", ""),
        (system_names::TRANSLATION, "at ", ", x4"),
        (system_names::TLB, "tlbi ", ", x5"),
        (system_names::WHOLE_TLB, "tlbi ", ""),
    ];
    let lines = uses
        .iter()
        .flat_map(|(table, before, after)| table.iter().map(move |(name, _)| format!("{before}{name}{after}")));
    assert_assemblers_agree(&lines.collect::<Vec<_>>());
}

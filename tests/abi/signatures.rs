//! Reads the signatures out of mcc's IR and Clang's, in a form in which they can be compared.

use std::collections::BTreeMap;

/// What Clang says beyond the calling convention, and the attributes on which the two are meant to differ.
const IGNORED: [&str; 7] = ["dso_local", "dead_on_unwind", "noalias", "writable", "noundef", "signext", "zeroext"];

/// Each defined function's result and parameters, without names.
pub fn signatures(ir: &str) -> BTreeMap<String, (String, String)> {
    let definitions = ir.lines().filter_map(|line| line.strip_prefix("define ")).map(|line| {
        let (result, rest) = line.split_once(" @").unwrap();
        let (name, rest) = rest.split_once('(').unwrap();
        let parameters: Vec<String> = rest[..rest.rfind(')').unwrap()].split(", ").map(without_names).collect();
        let result = result.split(' ').filter(|word| !IGNORED.contains(word)).collect::<Vec<_>>().join(" ");
        (name.to_owned(), (result, parameters.join(", ")))
    });
    definitions.collect()
}

fn without_names(parameter: &str) -> String {
    // Clang names the type of the result: `sret(<8 x float>) align 16`.
    let parameter = match parameter.split_once("sret(") {
        Some((before, after)) => format!("{before}sret{}", after.split_once(')').unwrap().1),
        None => parameter.to_owned(),
    };
    let words = parameter.split(' ').filter(|word| !IGNORED.contains(word) && !word.starts_with(['%', '$']));
    words.collect::<Vec<_>>().join(" ")
}

/// Clang returns a homogeneous aggregate as the C type itself. mcc lists the members of the argument's `[N x T]`.
pub fn homogeneous_result(argument: &str) -> String {
    let (count, element) = argument[1..argument.rfind(']').unwrap()].split_once(" x ").unwrap();
    format!("{{ {} }}", vec![element; count.parse().unwrap()].join(", "))
}

//! Checks what becomes of functions and data when an object is finished.

use mcc_backend_aarch64::emit::{Code, Object, Options, Relocation, Target};
use mcc_backend_aarch64::encode::*;
use mcc_middle::image::{Image, Run};
use mcc_middle::ir::{self, Data, Linkage, Symbol, SymbolKind, Symbols, Visibility};
use object::elf::*;
use object::{Object as _, ObjectSection, ObjectSymbol, RelocationFlags};

#[derive(Default)]
struct Module {
    symbols: Symbols,
    object: Object,
}

impl Module {
    /// A function that calls each of `callees`, then takes its address through the GOT.
    fn function(&mut self, name: &str, linkage: Linkage, callees: &[Symbol]) -> Symbol {
        let symbol = self.symbols.add(name.as_bytes(), SymbolKind::Function, linkage);
        let load = TransferOp::load(Bank::General, Size::D).encode(Address::BASE).rt(1).rn(2);
        let mut code = Code::default();
        for &callee in callees {
            for (opcode, kind) in
                [(BL, R_AARCH64_CALL26), (ADRP.rd(2), R_AARCH64_ADR_GOT_PAGE), (load, R_AARCH64_LD64_GOT_LO12_NC)]
            {
                let offset = 4 * code.words.len() as u32;
                code.relocations.push(Relocation { offset, kind, target: Target::Symbol(callee), addend: 0 });
                code.words.push(opcode.word());
            }
        }
        code.words.push(RET.word());
        self.object.add_function(symbol, &mut code);
        symbol
    }

    /// An object whose last eight bytes hold `last`, and the address of `pointee`.
    fn data(&mut self, name: &str, kind: SymbolKind, writable: bool, size: u64, last: u64, pointee: Option<Symbol>) {
        let (symbol, offset) = (self.symbols.add(name.as_bytes(), kind, Linkage::External), size - 8);
        let addresses =
            pointee.map(|target| ir::Address { offset, target, addend: 0, base: None, size: 8 }).into_iter().collect();
        let mut contents = Image::default();
        contents.write(Run::new(offset, &last.to_le_bytes()));
        self.object.add_data(Data { symbol, size, align: 8, writable, contents, addresses });
    }

    fn finish(self, options: &Options) -> Vec<u8> {
        self.object.finish(&self.symbols, options).unwrap().to_vec()
    }
}

fn section_of(file: &object::File, name: &str) -> Option<String> {
    let section = file.section_by_index(file.symbol_by_name(name)?.section_index()?).unwrap();
    Some(section.name().unwrap().to_owned())
}

#[test]
fn unreachable_internal_functions_are_dropped() {
    let mut module = Module::default();
    let import = module.symbols.external(b"import", SymbolKind::Function);
    let inner = module.function("inner", Linkage::Internal, &[import]);
    module.function("outer", Linkage::Internal, &[inner]);
    let pointed_to = module.function("pointed_to", Linkage::Internal, &[]);
    module.data("pointer", SymbolKind::Object, true, 8, 0, Some(pointed_to));
    let used = module.function("used", Linkage::Internal, &[]);
    module.symbols[used].used = true;
    let elf = module.finish(&Options::default());
    let file = object::File::parse(&*elf).unwrap();
    let present = ["import", "inner", "outer", "pointed_to", "used"].map(|name| file.symbol_by_name(name).is_some());
    assert_eq!(present, [false, false, false, true, true]);
    assert_eq!(file.section_by_name(".eh_frame").unwrap().relocations().count(), 2);
}

#[test]
fn only_what_cannot_be_replaced_is_bound_directly() {
    let direct = [R_AARCH64_ADR_PREL_PG_HI21, R_AARCH64_ADD_ABS_LO12_NC].as_slice();
    let indirect = [R_AARCH64_CALL26, R_AARCH64_ADR_GOT_PAGE, R_AARCH64_LD64_GOT_LO12_NC].as_slice();
    for (linkage, visibility, preemptible, expected) in [
        (Linkage::External, Visibility::Default, false, direct),
        (Linkage::External, Visibility::Default, true, indirect),
        (Linkage::External, Visibility::Hidden, true, direct),
        (Linkage::Internal, Visibility::Default, true, direct),
        (Linkage::Weak, Visibility::Hidden, false, indirect),
    ] {
        let mut module = Module::default();
        let callee = module.function("callee", linkage, &[]);
        module.symbols[callee].visibility = visibility;
        module.function("caller", Linkage::External, &[callee]);
        let elf = module.finish(&Options { preemptible, ..Options::default() });
        let file = object::File::parse(&*elf).unwrap();
        let text = file.section_by_name(".text").unwrap();
        assert!(
            text.relocations()
                .map(|(_, relocation)| relocation.flags())
                .eq(expected.iter().map(|&r_type| RelocationFlags::Elf { r_type }))
        );
        if expected == direct {
            let add = ADD_IMM.encode(Width::X, AddImm::ZERO).rd(1).rn(2).word();
            let words = [BL.word() | Reach::Branch26.field(-4).unwrap(), ADRP.rd(2).word(), add];
            assert_eq!(&text.data().unwrap()[4..16], words.map(u32::to_le_bytes).as_flattened());
        }
    }
}

#[test]
fn data_goes_to_the_section_of_its_kind() {
    for data_sections in [false, true] {
        let mut module = Module::default();
        let import = module.symbols.external(b"import", SymbolKind::Object);
        let cases = [
            ("data", SymbolKind::Object, true, 1 << 20, 1, None),
            ("bss", SymbolKind::Object, true, 1 << 40, 0, None),
            ("rodata", SymbolKind::Object, false, 8, 0, None),
            ("data.rel.ro", SymbolKind::Object, false, 8, 0, Some(import)),
            ("tdata", SymbolKind::ThreadLocal, true, 8, 1, None),
            ("tbss", SymbolKind::ThreadLocal, false, 8, 0, None),
        ];
        for (name, kind, writable, size, last, pointee) in cases {
            module.data(name, kind, writable, size, last, pointee);
        }
        let elf = module.finish(&Options { data_sections, ..Options::default() });
        let file = object::File::parse(&*elf).unwrap();
        for (name, ..) in cases {
            assert_eq!(section_of(&file, name), Some(format!(".{name}").repeat(1 + usize::from(data_sections))));
        }
        let sparse = file.section_by_name(&section_of(&file, "data").unwrap()).unwrap();
        assert_eq!(sparse.data().unwrap().iter().position(|&byte| byte != 0), Some((1 << 20) - 8));
    }
}

#[test]
fn initialised_data_beyond_the_limit_is_refused() {
    let mut module = Module::default();
    module.data("huge", SymbolKind::Object, true, 1 << 40, 1, None);
    let error = module.object.finish(&module.symbols, &Options::default()).unwrap_err();
    assert!(error.message.contains("`.data` is larger than"), "{error}");
}

#[test]
fn section_numbers_may_exceed_sixteen_bits() {
    let mut module = Module::default();
    for index in 0..66_000 {
        module.function(&format!("f{index}"), Linkage::External, &[]);
    }
    let elf = module.finish(&Options { function_sections: true, ..Options::default() });
    let file = object::File::parse(&*elf).unwrap();
    for name in ["f0", "f65278", "f65279", "f65999"] {
        assert_eq!(section_of(&file, name), Some(format!(".text.{name}")));
    }
}

#[test]
fn branch_protection_is_noted_as_binutils_reads_it() {
    let elf = Module::default().finish(&Options { branch_targets: true, signed_returns: true, ..Options::default() });
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, elf).unwrap();
    let run = assert_cmd::Command::new("aarch64-linux-gnu-readelf").arg("--notes").arg(file.path()).assert().success();
    assert!(String::from_utf8_lossy(&run.get_output().stdout).contains("AArch64 feature: BTI, PAC"));
}

//! Checks the selector's typed encoders and their immediates against LLVM's assembler.

use std::collections::BTreeSet;

use assert_cmd::Command;
use mcc_backend_aarch64::encode::Width::{W, X};
use mcc_backend_aarch64::encode::*;
use object::{Object, ObjectSection};

fn assert_encodes<Text: AsRef<str>>(cases: &[(Opcode, Text)]) {
    let source: Vec<_> = cases.iter().map(|(_, text)| text.as_ref()).collect();
    let mut command = Command::new("llvm-mc-19");
    command.args(["-triple=aarch64", "-mattr=+v8.5a,+fullfp16", "-filetype=obj"]).write_stdin(source.join("\n"));
    let elf = command.assert().success().get_output().stdout.clone();
    let file = object::File::parse(&*elf).unwrap();
    let (words, _) = file.section_by_name(".text").unwrap().data().unwrap().as_chunks();
    assert_eq!(words.len(), cases.len());
    for ((opcode, text), &word) in cases.iter().zip(words) {
        assert_eq!(opcode.word(), u32::from_le_bytes(word), "{}", text.as_ref());
    }
}

#[test]
fn integer_encoders() {
    let flags = Condition::Lt.satisfying_flags();
    assert_encodes(&[
        (SUBS_IMM.encode(W, AddImm::new(0x5000).unwrap()).rd(1).rn(SP), "subs w1, wsp, #5, lsl #12"),
        (EON.encode(X, Shift::new(X, ShiftKind::Ror, 63).unwrap()).rd(1).rn(2).rm(3), "eon x1, x2, x3, ror #63"),
        (ADD_EXT.encode(X, Extend::new(ExtendKind::Sxtw, 2).unwrap()).rd(1).rn(2).rm(3), "add x1, x2, w3, sxtw #2"),
        (SUB_EXT.encode(X, Extend::NONE).rd(SP).rn(SP).rm(3), "sub sp, sp, x3"),
        (MOVK.encode(X, WideImm::halfword(0x1234_5678_9abc, 2)).rd(7), "movk x7, #0x1234, lsl #32"),
        (move_imm(W, -2i64 as u64).unwrap().rd(1), "mov w1, #-2"),
        (move_imm(X, 0).unwrap().rd(1), "mov x1, #0"),
        (move_imm(X, 0xffff_ffff).unwrap().rd(1), "mov x1, #0xffffffff"),
        (SBFM.extract(X, 3, 9).rd(1).rn(2), "sbfx x1, x2, #3, #9"),
        (BFM.insert(W, 3, 9).rd(1).rn(2), "bfi w1, w2, #3, #9"),
        (shift_imm(W, ShiftKind::Lsl, 0).rd(1).rn(2), "lsl w1, w2, #0"),
        (shift_imm(X, ShiftKind::Lsl, 65).rd(1).rn(2), "lsl x1, x2, #1"),
        (shift_imm(X, ShiftKind::Lsr, 40).rd(1).rn(2), "lsr x1, x2, #40"),
        (shift_imm(W, ShiftKind::Asr, 31).rd(1).rn(2), "asr w1, w2, #31"),
        (shift_imm(X, ShiftKind::Ror, 5).rd(1).rn(2).rm(2), "ror x1, x2, #5"),
        (CSINC.encode(X, Condition::Hi.inverted()).rd(1).rn(ZR).rm(ZR), "cset x1, hi"),
        (CCMP.encode(X, Condition::Ne, flags).rn(1).rm(2), "ccmp x1, x2, #8, ne"),
        (CCMN_IMM.encode(W, CompareImm::new(31).unwrap(), Condition::Gt, flags).rn(1), "ccmn w1, #31, #8, gt"),
        (MSUB.encode(X).rd(1).rn(2).rm(3).ra(4), "msub x1, x2, x3, x4"),
    ]);
    assert_eq!((AddImm::new(4097), AddImm::new(1 << 24), move_imm(X, 0x1_2345)), (None, None, None));
}

#[test]
fn every_mask_and_no_neighbour_is_a_logical_immediate() {
    let mut masks = BTreeSet::new();
    for period in [2, 4, 8, 16, 32, 64] {
        for ones in 1..period {
            let mask = (0..64).filter(|bit| bit % period < ones).fold(0u64, |mask, bit| mask | 1 << bit);
            masks.extend((0..period).map(|rotation| mask.rotate_left(rotation)));
        }
    }
    let case = |width, register, mask| {
        (
            AND_IMM.encode(width, LogicalImm::new(width, mask).unwrap()),
            format!("and {register}, {register}, #{mask:#x}"),
        )
    };
    let narrow = masks.iter().filter(|&&mask| mask.rotate_left(32) == mask).map(|&mask| case(W, "w0", mask >> 32));
    assert_encodes(&masks.iter().map(|&mask| case(X, "x0", mask)).chain(narrow).collect::<Vec<_>>());
    for value in masks.iter().flat_map(|mask| (0..64).map(move |bit| mask ^ 1 << bit)) {
        assert_eq!(LogicalImm::new(X, value).is_some(), masks.contains(&value), "{value:#x}");
    }
}

#[test]
fn memory_encoders() {
    let at = |op: TransferOp, offset| op.encode(Address::offset(op.size(), offset).unwrap()).rt(1).rn(2);
    let pair = |op: PairOp, indexing, offset| {
        op.encode(PairAddress::new(op.size(), indexing, offset).unwrap()).rt(1).rt2(3).rn(2)
    };
    let post = Address::unscaled(Indexing::Post, -256).unwrap();
    assert_encodes(&[
        (at(TransferOp::load(Bank::General, Size::D), 32760), "ldr x1, [x2, #32760]"),
        (at(TransferOp::load(Bank::General, Size::H), 255), "ldurh w1, [x2, #255]"),
        (at(TransferOp::store(Bank::Simd, Size::Q), 16), "str q1, [x2, #16]"),
        (at(TransferOp::load(Bank::Simd, Size::S), -4), "ldur s1, [x2, #-4]"),
        (at(TransferOp::load_signed(Size::B, W), 1), "ldrsb w1, [x2, #1]"),
        (at(TransferOp::load_signed(Size::S, X), 4), "ldrsw x1, [x2, #4]"),
        (at(TransferOp::load_signed(Size::S, W), 4), "ldr w1, [x2, #4]"),
        (STRB.encode(post).rt(1).rn(2), "strb w1, [x2], #-256"),
        (LDR_W.encode(Address::indexed(IndexKind::Sxtw, true)).rt(1).rn(2).rm(3), "ldr w1, [x2, w3, sxtw #2]"),
        (PRFM.encode(Address::BASE).rt(prefetch_hint(true, 1)).rn(2), "prfm pstl3keep, [x2]"),
        (PRFM.encode(Address::BASE).rt(prefetch_hint(false, 0)).rn(2), "prfm pldl1strm, [x2]"),
        (pair(PairOp::store(Bank::General, Size::D), Indexing::Pre, -512), "stp x1, x3, [x2, #-512]!"),
        (pair(PairOp::load(Bank::Simd, Size::D), Indexing::Post, 504), "ldp d1, d3, [x2], #504"),
        (pair(PairOp::load(Bank::Simd, Size::Q), Indexing::Offset, 32), "ldp q1, q3, [x2, #32]"),
        (load_literal(Bank::Simd, Size::Q).rt(1), "ldr q1, #0"),
        (load_literal(Bank::General, Size::D).rt(1), "ldr x1, #0"),
        (STLXR.encode(Size::H).rs(3).rt(1).rn(2), "stlxrh w3, w1, [x2]"),
        (LDAXP.encode(X).rt(1).rt2(3).rn(2), "ldaxp x1, x3, [x2]"),
        (CASPAL.encode(X).rs(4).rt(6).rn(2), "caspal x4, x5, x6, x7, [x2]"),
        (LDCLR.encode(Size::D, true, false).rs(3).rt(1).rn(2), "ldclra x3, x1, [x2]"),
    ]);
    assert_eq!([-257, 257, 32768].map(|offset| Address::offset(Size::D, offset)), [None; 3]);
}

#[test]
fn branch_and_system_encoders() {
    let to = |opcode: Opcode, reach: Reach, distance| Opcode(opcode.word() | reach.field(distance).unwrap());
    assert_encodes(&[
        (to(BL, Reach::Branch26, -(1 << 27)), "bl #-134217728"),
        (to(B_COND.encode(Condition::Le).inverted_branch(), Reach::Branch19, -4), "b.gt #-4"),
        (to(CBZ.encode(X).rt(1).inverted_branch(), Reach::Branch19, 8), "cbnz x1, #8"),
        (to(TBNZ.encode(33).rt(1).inverted_branch(), Reach::Branch14, 32764), "tbz x1, #33, #32764"),
        (to(ADR.rd(1), Reach::Adr, -3), "adr x1, #-3"),
        (BRK.encode(1000), "brk #1000"),
        (DMB.encode(Barrier::IshLd), "dmb ishld"),
        (MRS.encode(SystemRegister::TPIDR_EL0).rt(1), "mrs x1, tpidr_el0"),
        (BTI_C, "bti c"),
        (BTI_J, "bti j"),
    ]);
    assert_eq!([Reach::Branch14.field(32768), Reach::Branch19.field(2)], [None; 2]);
}

#[test]
fn float_encoders() {
    use Precision::{Double, Half, Single};
    let constant = |precision, bits| FMOV_IMM.encode(precision, FloatImm::new(precision, bits).unwrap()).rd(1);
    assert_encodes(&[
        (FNMSUB.encode(Double).rd(1).rn(2).rm(3).ra(4), "fnmsub d1, d2, d3, d4"),
        (FCVT.encode(Half, Double).rd(1).rn(2), "fcvt h1, d2"),
        (FCSEL.encode(Single, Condition::Mi).rd(1).rn(2).rm(3), "fcsel s1, s2, s3, mi"),
        (FCCMP.encode(Double, Condition::Vc, Condition::Eq.satisfying_flags()).rn(1).rm(2), "fccmp d1, d2, #4, vc"),
        (UCVTF.encode(X, Single).rd(1).rn(2), "ucvtf s1, x2"),
        (constant(Double, (-31f64).to_bits()), "fmov d1, #-31.0"),
        (constant(Single, 0.125f32.to_bits().into()), "fmov s1, #0.125"),
        (constant(Half, 0x3e00), "fmov h1, #1.5"),
    ]);
    assert_eq!([0.0, 0.1, 0.0625, 32.0, f64::NAN].map(|value| FloatImm::new(Double, value.to_bits())), [None; 5]);
}

#[test]
fn vector_encoders() {
    let constant = |full, pattern| move_vector_imm(full, pattern).unwrap().rd(1);
    assert_encodes(&[
        (CMHI_V.encode(Arrangement::H8).rd(1).rn(2).rm(3), "cmhi v1.8h, v2.8h, v3.8h"),
        (ADD_V.encode(Arrangement::D1).scalar().rd(1).rn(2).rm(3), "add d1, d2, d3"),
        (UMULL_V.encode(Arrangement::S4).rd(1).rn(2).rm(3), "umull2 v1.2d, v2.4s, v3.4s"),
        (BSL_V.encode(false).rd(1).rn(2).rm(3), "bsl v1.8b, v2.8b, v3.8b"),
        (FDIV_V.encode(Arrangement::D2).rd(1).rn(2).rm(3), "fdiv v1.2d, v2.2d, v3.2d"),
        (FCVTL_V.encode(Arrangement::S2).rd(1).rn(2), "fcvtl v1.2d, v2.2s"),
        (SHL_V.encode(Arrangement::S4, 31).rd(1).rn(2), "shl v1.4s, v2.4s, #31"),
        (SHRN_V.encode(Arrangement::B8, 8).rd(1).rn(2), "shrn v1.8b, v2.8h, #8"),
        (DUP_GENERAL.encode(Arrangement::D2).rd(1).rn(2), "dup v1.2d, x2"),
        (DUP_LANE.encode(Arrangement::H4, 7).rd(1).rn(2), "dup v1.4h, v2.h[7]"),
        (INS_GENERAL.encode(Size::B, 15).rd(1).rn(2), "mov v1.b[15], w2"),
        (INS_LANE.encode(Size::S, 1, 3).rd(1).rn(2), "mov v1.s[1], v2.s[3]"),
        (SMOV.encode(X, Size::H, 2).rd(1).rn(2), "smov x1, v2.h[2]"),
        (UMOV.encode(Size::D, 1).rd(1).rn(2), "mov x1, v2.d[1]"),
        (EXT_V.encode(true, 9).rd(1).rn(2).rm(3), "ext v1.16b, v2.16b, v3.16b, #9"),
        (LD3.encode(Arrangement::S4).rt(1).rn(2), "ld3 {v1.4s-v3.4s}, [x2]"),
        (ST1_LANE.encode(Size::D, 1).rt(1).rn(2), "st1 {v1.d}[1], [x2]"),
        (constant(false, 0), "movi d1, #0"),
        (constant(true, 0xff00_0000_00ff_ff00), "movi v1.2d, #0xff00000000ffff00"),
        (constant(true, 0x2121_2121_2121_2121), "movi v1.16b, #0x21"),
        (constant(false, 0x8100_8100_8100_8100), "movi v1.4h, #0x81, lsl #8"),
        (constant(true, 0x7fff_ffff_7fff_ffff), "mvni v1.4s, #0x80, lsl #24"),
        (constant(true, 0x3f80_0000_3f80_0000), "fmov v1.4s, #1.0"),
        (constant(true, 1.5f64.to_bits()), "fmov v1.2d, #1.5"),
    ]);
    assert_eq!(move_vector_imm(true, 0x0102_0304_0102_0304), None);
}

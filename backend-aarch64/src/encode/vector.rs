//! Advanced SIMD arithmetic. A constant's name ends in `_V`; each form's syntax gives the arrangements that it takes.

use super::form::syntax::*;
use super::{Arrangement, Opcode};

const fn sizes(allowed: u8) -> Operand {
    Elements(ElementField::Size(22), allowed)
}

const BHSD: Operand = sizes(of::B | of::H | of::S | of::D);
const BHS: Operand = sizes(of::B | of::H | of::S);
const HS: Operand = sizes(of::H | of::S);
const ONLY_B: Operand = sizes(of::B);
const ONLY_D: Operand = sizes(of::D);
/// A reduction needs four lanes or more.
const ACROSS: Operand = sizes(of::B | of::H | of::S4);
const FLOATS: Operand = Elements(ElementField::Sz(Size::S), of::S | of::D);
const NARROW_FLOATS: Operand = Elements(ElementField::Sz(Size::H), of::H | of::S);
const ZERO: Operand = Operand::Exactly(0);
const LANE: Operand = Operand::Lane(M, SizeRule::Element, LaneField::Hlm);
const PAIRED_D: Operand = Vector(D, SizeRule::Doubled, LengthRule::Q);
const TWO_S: Operand = Vector(N, SizeRule::Fixed(Size::S), LengthRule::Half);
const TWO_D: Operand = Vector(N, SizeRule::Fixed(Size::D), LengthRule::Full);

forms! { FORMS;
    //                          0 Q U 01110 size 1 Rm opcode 1 Rn Rd
    VectorOp [BHSD, VD, VN, VM] {
        SQADD_V "sqadd"         0b0_0_0_01110_00_1_00000_00001_1_00000_00000,
        UQADD_V "uqadd"         0b0_0_1_01110_00_1_00000_00001_1_00000_00000,
        SQSUB_V "sqsub"         0b0_0_0_01110_00_1_00000_00101_1_00000_00000,
        UQSUB_V "uqsub"         0b0_0_1_01110_00_1_00000_00101_1_00000_00000,
        CMGT_V "cmgt"           0b0_0_0_01110_00_1_00000_00110_1_00000_00000,
        CMHI_V "cmhi"           0b0_0_1_01110_00_1_00000_00110_1_00000_00000,
        CMGE_V "cmge"           0b0_0_0_01110_00_1_00000_00111_1_00000_00000,
        CMHS_V "cmhs"           0b0_0_1_01110_00_1_00000_00111_1_00000_00000,
        SSHL_V "sshl"           0b0_0_0_01110_00_1_00000_01000_1_00000_00000,
        USHL_V "ushl"           0b0_0_1_01110_00_1_00000_01000_1_00000_00000,
        SQSHL_V "sqshl"         0b0_0_0_01110_00_1_00000_01001_1_00000_00000,
        UQSHL_V "uqshl"         0b0_0_1_01110_00_1_00000_01001_1_00000_00000,
        SRSHL_V "srshl"         0b0_0_0_01110_00_1_00000_01010_1_00000_00000,
        URSHL_V "urshl"         0b0_0_1_01110_00_1_00000_01010_1_00000_00000,
        SQRSHL_V "sqrshl"       0b0_0_0_01110_00_1_00000_01011_1_00000_00000,
        UQRSHL_V "uqrshl"       0b0_0_1_01110_00_1_00000_01011_1_00000_00000,
        ADD_V "add"             0b0_0_0_01110_00_1_00000_10000_1_00000_00000,
        SUB_V "sub"             0b0_0_1_01110_00_1_00000_10000_1_00000_00000,
        CMTST_V "cmtst"         0b0_0_0_01110_00_1_00000_10001_1_00000_00000,
        CMEQ_V "cmeq"           0b0_0_1_01110_00_1_00000_10001_1_00000_00000,
        ADDP_V "addp"           0b0_0_0_01110_00_1_00000_10111_1_00000_00000,
    }
    VectorOp [BHS, VD, VN, VM] {
        SHADD_V "shadd"         0b0_0_0_01110_00_1_00000_00000_1_00000_00000,
        UHADD_V "uhadd"         0b0_0_1_01110_00_1_00000_00000_1_00000_00000,
        SRHADD_V "srhadd"       0b0_0_0_01110_00_1_00000_00010_1_00000_00000,
        URHADD_V "urhadd"       0b0_0_1_01110_00_1_00000_00010_1_00000_00000,
        SHSUB_V "shsub"         0b0_0_0_01110_00_1_00000_00100_1_00000_00000,
        UHSUB_V "uhsub"         0b0_0_1_01110_00_1_00000_00100_1_00000_00000,
        SMAX_V "smax"           0b0_0_0_01110_00_1_00000_01100_1_00000_00000,
        UMAX_V "umax"           0b0_0_1_01110_00_1_00000_01100_1_00000_00000,
        SMIN_V "smin"           0b0_0_0_01110_00_1_00000_01101_1_00000_00000,
        UMIN_V "umin"           0b0_0_1_01110_00_1_00000_01101_1_00000_00000,
        SABD_V "sabd"           0b0_0_0_01110_00_1_00000_01110_1_00000_00000,
        UABD_V "uabd"           0b0_0_1_01110_00_1_00000_01110_1_00000_00000,
        SABA_V "saba"           0b0_0_0_01110_00_1_00000_01111_1_00000_00000,
        UABA_V "uaba"           0b0_0_1_01110_00_1_00000_01111_1_00000_00000,
        MLA_V "mla"             0b0_0_0_01110_00_1_00000_10010_1_00000_00000,
        MLS_V "mls"             0b0_0_1_01110_00_1_00000_10010_1_00000_00000,
        MUL_V "mul"             0b0_0_0_01110_00_1_00000_10011_1_00000_00000,
        SMAXP_V "smaxp"         0b0_0_0_01110_00_1_00000_10100_1_00000_00000,
        UMAXP_V "umaxp"         0b0_0_1_01110_00_1_00000_10100_1_00000_00000,
        SMINP_V "sminp"         0b0_0_0_01110_00_1_00000_10101_1_00000_00000,
        UMINP_V "uminp"         0b0_0_1_01110_00_1_00000_10101_1_00000_00000,
    }
    VectorOp [HS, VD, VN, VM] {
        SQDMULH_V "sqdmulh"     0b0_0_0_01110_00_1_00000_10110_1_00000_00000,
        SQRDMULH_V "sqrdmulh"   0b0_0_1_01110_00_1_00000_10110_1_00000_00000,
    }
    VectorOp [ONLY_B, VD, VN, VM] {
        PMUL_V "pmul"           0b0_0_1_01110_00_1_00000_10011_1_00000_00000,
    }
    BytesOp [BYTES_D, BYTES_N, BYTES_M] {
        AND_V "and"             0b0_0_0_01110_00_1_00000_00011_1_00000_00000,
        BIC_V "bic"             0b0_0_0_01110_01_1_00000_00011_1_00000_00000,
        ORR_V "orr"             0b0_0_0_01110_10_1_00000_00011_1_00000_00000,
        ORN_V "orn"             0b0_0_0_01110_11_1_00000_00011_1_00000_00000,
        EOR_V "eor"             0b0_0_1_01110_00_1_00000_00011_1_00000_00000,
        BSL_V "bsl"             0b0_0_1_01110_01_1_00000_00011_1_00000_00000,
        BIT_V "bit"             0b0_0_1_01110_10_1_00000_00011_1_00000_00000,
        BIF_V "bif"             0b0_0_1_01110_11_1_00000_00011_1_00000_00000,
    }
    VectorFloatOp [FLOATS, VD, VN, VM] {
        FMAXNM_V "fmaxnm"       0b0_0_0_01110_00_1_00000_11000_1_00000_00000,
        FMINNM_V "fminnm"       0b0_0_0_01110_10_1_00000_11000_1_00000_00000,
        FMLA_V "fmla"           0b0_0_0_01110_00_1_00000_11001_1_00000_00000,
        FMLS_V "fmls"           0b0_0_0_01110_10_1_00000_11001_1_00000_00000,
        FADD_V "fadd"           0b0_0_0_01110_00_1_00000_11010_1_00000_00000,
        FSUB_V "fsub"           0b0_0_0_01110_10_1_00000_11010_1_00000_00000,
        FMULX_V "fmulx"         0b0_0_0_01110_00_1_00000_11011_1_00000_00000,
        FCMEQ_V "fcmeq"         0b0_0_0_01110_00_1_00000_11100_1_00000_00000,
        FMAX_V "fmax"           0b0_0_0_01110_00_1_00000_11110_1_00000_00000,
        FMIN_V "fmin"           0b0_0_0_01110_10_1_00000_11110_1_00000_00000,
        FRECPS_V "frecps"       0b0_0_0_01110_00_1_00000_11111_1_00000_00000,
        FRSQRTS_V "frsqrts"     0b0_0_0_01110_10_1_00000_11111_1_00000_00000,
        FMAXNMP_V "fmaxnmp"     0b0_0_1_01110_00_1_00000_11000_1_00000_00000,
        FMINNMP_V "fminnmp"     0b0_0_1_01110_10_1_00000_11000_1_00000_00000,
        FADDP_V "faddp"         0b0_0_1_01110_00_1_00000_11010_1_00000_00000,
        FABD_V "fabd"           0b0_0_1_01110_10_1_00000_11010_1_00000_00000,
        FMUL_V "fmul"           0b0_0_1_01110_00_1_00000_11011_1_00000_00000,
        FCMGE_V "fcmge"         0b0_0_1_01110_00_1_00000_11100_1_00000_00000,
        FCMGT_V "fcmgt"         0b0_0_1_01110_10_1_00000_11100_1_00000_00000,
        FACGE_V "facge"         0b0_0_1_01110_00_1_00000_11101_1_00000_00000,
        FACGT_V "facgt"         0b0_0_1_01110_10_1_00000_11101_1_00000_00000,
        FMAXP_V "fmaxp"         0b0_0_1_01110_00_1_00000_11110_1_00000_00000,
        FMINP_V "fminp"         0b0_0_1_01110_10_1_00000_11110_1_00000_00000,
        FDIV_V "fdiv"           0b0_0_1_01110_00_1_00000_11111_1_00000_00000,
    }
    //                          0 Q U 01110 size 10000 opcode 10 Rn Rd
    VectorOp [BHSD, VD, VN] {
        SUQADD_V "suqadd"       0b0_0_0_01110_00_10000_00011_10_00000_00000,
        USQADD_V "usqadd"       0b0_0_1_01110_00_10000_00011_10_00000_00000,
        SQABS_V "sqabs"         0b0_0_0_01110_00_10000_00111_10_00000_00000,
        SQNEG_V "sqneg"         0b0_0_1_01110_00_10000_00111_10_00000_00000,
        ABS_V "abs"             0b0_0_0_01110_00_10000_01011_10_00000_00000,
        NEG_V "neg"             0b0_0_1_01110_00_10000_01011_10_00000_00000,
    }
    VectorOp [BHS, VD, VN] {
        REV64_V "rev64"         0b0_0_0_01110_00_10000_00000_10_00000_00000,
        CLS_V "cls"             0b0_0_0_01110_00_10000_00100_10_00000_00000,
        CLZ_V "clz"             0b0_0_1_01110_00_10000_00100_10_00000_00000,
    }
    VectorOp [sizes(of::B | of::H), VD, VN] {
        REV32_V "rev32"         0b0_0_1_01110_00_10000_00000_10_00000_00000,
    }
    BytesOp [BYTES_D, BYTES_N] {
        REV16_V "rev16"         0b0_0_0_01110_00_10000_00001_10_00000_00000,
        CNT_V "cnt"             0b0_0_0_01110_00_10000_00101_10_00000_00000,
        NOT_V "mvn"             0b0_0_1_01110_00_10000_00101_10_00000_00000,
        RBIT_V "rbit"           0b0_0_1_01110_01_10000_00101_10_00000_00000,
        _ "not"                 NOT_V.0,
    }
    VectorOp [BHSD, VD, VN, ZERO] {
        CMGT_ZERO_V "cmgt"      0b0_0_0_01110_00_10000_01000_10_00000_00000,
        CMGE_ZERO_V "cmge"      0b0_0_1_01110_00_10000_01000_10_00000_00000,
        CMEQ_ZERO_V "cmeq"      0b0_0_0_01110_00_10000_01001_10_00000_00000,
        CMLE_ZERO_V "cmle"      0b0_0_1_01110_00_10000_01001_10_00000_00000,
        CMLT_ZERO_V "cmlt"      0b0_0_0_01110_00_10000_01010_10_00000_00000,
    }
    VectorOp [BHS, PAIRED_D, VN] {
        SADDLP_V "saddlp"       0b0_0_0_01110_00_10000_00010_10_00000_00000,
        UADDLP_V "uaddlp"       0b0_0_1_01110_00_10000_00010_10_00000_00000,
        SADALP_V "sadalp"       0b0_0_0_01110_00_10000_00110_10_00000_00000,
        UADALP_V "uadalp"       0b0_0_1_01110_00_10000_00110_10_00000_00000,
    }
    VectorOp [UpperHalf, BHS, VD, WIDE_N] {
        XTN_V "xtn"             0b0_0_0_01110_00_10000_10010_10_00000_00000,
        SQXTUN_V "sqxtun"       0b0_0_1_01110_00_10000_10010_10_00000_00000,
        SQXTN_V "sqxtn"         0b0_0_0_01110_00_10000_10100_10_00000_00000,
        UQXTN_V "uqxtn"         0b0_0_1_01110_00_10000_10100_10_00000_00000,
    }
    VectorOp [UpperHalf, BHS, WIDE_D, VN, Operand::ElementBits] {
        SHLL_V "shll"           0b0_0_1_01110_00_10000_10011_10_00000_00000,
    }
    FloatResizeOp [UpperHalf, NARROW_FLOATS, VD, WIDE_N] {
        FCVTN_V "fcvtn"         0b0_0_0_01110_00_10000_10110_10_00000_00000,
    }
    Opcode [UpperHalf, Vector(D, SizeRule::Fixed(Size::S), LengthRule::Q), TWO_D] {
        _ "fcvtxn"              0b0_0_1_01110_01_10000_10110_10_00000_00000,
    }
    Opcode [sizes(of::S), VD, VN] {
        _ "urecpe"              0b0_0_0_01110_00_10000_11100_10_00000_00000,
        _ "ursqrte"             0b0_0_1_01110_00_10000_11100_10_00000_00000,
    }
    FloatResizeOp [UpperHalf, NARROW_FLOATS, WIDE_D, VN] {
        FCVTL_V "fcvtl"         0b0_0_0_01110_00_10000_10111_10_00000_00000,
    }
    VectorFloatOp [FLOATS, VD, VN] {
        FABS_V "fabs"           0b0_0_0_01110_10_10000_01111_10_00000_00000,
        FNEG_V "fneg"           0b0_0_1_01110_10_10000_01111_10_00000_00000,
        FRINTN_V "frintn"       0b0_0_0_01110_00_10000_11000_10_00000_00000,
        FRINTM_V "frintm"       0b0_0_0_01110_00_10000_11001_10_00000_00000,
        FRINTP_V "frintp"       0b0_0_0_01110_10_10000_11000_10_00000_00000,
        FRINTZ_V "frintz"       0b0_0_0_01110_10_10000_11001_10_00000_00000,
        FRINTA_V "frinta"       0b0_0_1_01110_00_10000_11000_10_00000_00000,
        FRINTX_V "frintx"       0b0_0_1_01110_00_10000_11001_10_00000_00000,
        FRINTI_V "frinti"       0b0_0_1_01110_10_10000_11001_10_00000_00000,
        FCVTNS_V "fcvtns"       0b0_0_0_01110_00_10000_11010_10_00000_00000,
        FCVTNU_V "fcvtnu"       0b0_0_1_01110_00_10000_11010_10_00000_00000,
        FCVTMS_V "fcvtms"       0b0_0_0_01110_00_10000_11011_10_00000_00000,
        FCVTMU_V "fcvtmu"       0b0_0_1_01110_00_10000_11011_10_00000_00000,
        FCVTAS_V "fcvtas"       0b0_0_0_01110_00_10000_11100_10_00000_00000,
        FCVTAU_V "fcvtau"       0b0_0_1_01110_00_10000_11100_10_00000_00000,
        FCVTPS_V "fcvtps"       0b0_0_0_01110_10_10000_11010_10_00000_00000,
        FCVTPU_V "fcvtpu"       0b0_0_1_01110_10_10000_11010_10_00000_00000,
        FCVTZS_V "fcvtzs"       0b0_0_0_01110_10_10000_11011_10_00000_00000,
        FCVTZU_V "fcvtzu"       0b0_0_1_01110_10_10000_11011_10_00000_00000,
        SCVTF_V "scvtf"         0b0_0_0_01110_00_10000_11101_10_00000_00000,
        UCVTF_V "ucvtf"         0b0_0_1_01110_00_10000_11101_10_00000_00000,
        FRECPE_V "frecpe"       0b0_0_0_01110_10_10000_11101_10_00000_00000,
        FRSQRTE_V "frsqrte"     0b0_0_1_01110_10_10000_11101_10_00000_00000,
        FSQRT_V "fsqrt"         0b0_0_1_01110_10_10000_11111_10_00000_00000,
    }
    VectorFloatOp [FLOATS, VD, VN, Operand::FloatZero] {
        FCMGT_ZERO_V "fcmgt"    0b0_0_0_01110_10_10000_01100_10_00000_00000,
        FCMGE_ZERO_V "fcmge"    0b0_0_1_01110_10_10000_01100_10_00000_00000,
        FCMEQ_ZERO_V "fcmeq"    0b0_0_0_01110_10_10000_01101_10_00000_00000,
        FCMLE_ZERO_V "fcmle"    0b0_0_1_01110_10_10000_01101_10_00000_00000,
        FCMLT_ZERO_V "fcmlt"    0b0_0_0_01110_10_10000_01110_10_00000_00000,
    }
    //                          0 Q U 01110 size 11000 opcode 10 Rn Rd
    VectorOp [ACROSS, ED, VN] {
        SMAXV_V "smaxv"         0b0_0_0_01110_00_11000_01010_10_00000_00000,
        UMAXV_V "umaxv"         0b0_0_1_01110_00_11000_01010_10_00000_00000,
        SMINV_V "sminv"         0b0_0_0_01110_00_11000_11010_10_00000_00000,
        UMINV_V "uminv"         0b0_0_1_01110_00_11000_11010_10_00000_00000,
        ADDV_V "addv"           0b0_0_0_01110_00_11000_11011_10_00000_00000,
    }
    VectorOp [ACROSS, WIDE_ED, VN] {
        SADDLV_V "saddlv"       0b0_0_0_01110_00_11000_00011_10_00000_00000,
        UADDLV_V "uaddlv"       0b0_0_1_01110_00_11000_00011_10_00000_00000,
    }
    VectorFloatOp [Elements(ElementField::Sz(Size::S), of::S4), ED, VN] {
        FMAXNMV_V "fmaxnmv"     0b0_0_1_01110_00_11000_01100_10_00000_00000,
        FMINNMV_V "fminnmv"     0b0_0_1_01110_10_11000_01100_10_00000_00000,
        FMAXV_V "fmaxv"         0b0_0_1_01110_00_11000_01111_10_00000_00000,
        FMINV_V "fminv"         0b0_0_1_01110_10_11000_01111_10_00000_00000,
    }
    //                          01 U 11110 size 11000 opcode 10 Rn Rd
    Opcode [ONLY_D, ED, TWO_D] {
        ADDP_2D "addp"          0b01_0_11110_11_11000_11011_10_00000_00000,
    }
    Opcode [Scalar(D, SizeRule::Fixed(Size::S)), TWO_S] {
        FADDP_2S "faddp"        0b01_1_11110_00_11000_01101_10_00000_00000,
        FMAXNMP_2S "fmaxnmp"    0b01_1_11110_00_11000_01100_10_00000_00000,
        FMINNMP_2S "fminnmp"    0b01_1_11110_10_11000_01100_10_00000_00000,
        FMAXP_2S "fmaxp"        0b01_1_11110_00_11000_01111_10_00000_00000,
        FMINP_2S "fminp"        0b01_1_11110_10_11000_01111_10_00000_00000,
    }
    Opcode [Scalar(D, SizeRule::Fixed(Size::D)), TWO_D] {
        FADDP_2D "faddp"        0b01_1_11110_01_11000_01101_10_00000_00000,
        FMAXNMP_2D "fmaxnmp"    0b01_1_11110_01_11000_01100_10_00000_00000,
        FMINNMP_2D "fminnmp"    0b01_1_11110_11_11000_01100_10_00000_00000,
        FMAXP_2D "fmaxp"        0b01_1_11110_01_11000_01111_10_00000_00000,
        FMINP_2D "fminp"        0b01_1_11110_11_11000_01111_10_00000_00000,
    }
    //                          0 Q U 01110 size 1 Rm opcode 00 Rn Rd
    VectorOp [UpperHalf, BHS, WIDE_D, VN, VM] {
        SADDL_V "saddl"         0b0_0_0_01110_00_1_00000_0000_00_00000_00000,
        UADDL_V "uaddl"         0b0_0_1_01110_00_1_00000_0000_00_00000_00000,
        SSUBL_V "ssubl"         0b0_0_0_01110_00_1_00000_0010_00_00000_00000,
        USUBL_V "usubl"         0b0_0_1_01110_00_1_00000_0010_00_00000_00000,
        SABAL_V "sabal"         0b0_0_0_01110_00_1_00000_0101_00_00000_00000,
        UABAL_V "uabal"         0b0_0_1_01110_00_1_00000_0101_00_00000_00000,
        SABDL_V "sabdl"         0b0_0_0_01110_00_1_00000_0111_00_00000_00000,
        UABDL_V "uabdl"         0b0_0_1_01110_00_1_00000_0111_00_00000_00000,
        SMLAL_V "smlal"         0b0_0_0_01110_00_1_00000_1000_00_00000_00000,
        UMLAL_V "umlal"         0b0_0_1_01110_00_1_00000_1000_00_00000_00000,
        SMLSL_V "smlsl"         0b0_0_0_01110_00_1_00000_1010_00_00000_00000,
        UMLSL_V "umlsl"         0b0_0_1_01110_00_1_00000_1010_00_00000_00000,
        SMULL_V "smull"         0b0_0_0_01110_00_1_00000_1100_00_00000_00000,
        UMULL_V "umull"         0b0_0_1_01110_00_1_00000_1100_00_00000_00000,
    }
    VectorOp [UpperHalf, HS, WIDE_D, VN, VM] {
        SQDMLAL_V "sqdmlal"     0b0_0_0_01110_00_1_00000_1001_00_00000_00000,
        SQDMLSL_V "sqdmlsl"     0b0_0_0_01110_00_1_00000_1011_00_00000_00000,
        SQDMULL_V "sqdmull"     0b0_0_0_01110_00_1_00000_1101_00_00000_00000,
    }
    VectorOp [UpperHalf, sizes(of::ALL & !(of::H | of::S)), WIDE_D, VN, VM] {
        PMULL_V "pmull"         0b0_0_0_01110_00_1_00000_1110_00_00000_00000,
    }
    VectorOp [UpperHalf, BHS, WIDE_D, WIDE_N, VM] {
        SADDW_V "saddw"         0b0_0_0_01110_00_1_00000_0001_00_00000_00000,
        UADDW_V "uaddw"         0b0_0_1_01110_00_1_00000_0001_00_00000_00000,
        SSUBW_V "ssubw"         0b0_0_0_01110_00_1_00000_0011_00_00000_00000,
        USUBW_V "usubw"         0b0_0_1_01110_00_1_00000_0011_00_00000_00000,
    }
    VectorOp [UpperHalf, BHS, VD, WIDE_N, WIDE_M] {
        ADDHN_V "addhn"         0b0_0_0_01110_00_1_00000_0100_00_00000_00000,
        RADDHN_V "raddhn"       0b0_0_1_01110_00_1_00000_0100_00_00000_00000,
        SUBHN_V "subhn"         0b0_0_0_01110_00_1_00000_0110_00_00000_00000,
        RSUBHN_V "rsubhn"       0b0_0_1_01110_00_1_00000_0110_00_00000_00000,
    }
    //                          0 Q U 01111 size L M Rm opcode H 0 Rn Rd
    Opcode [HS, VD, VN, LANE] {
        _ "mla"                 0b0_0_1_01111_00_0_0_0000_0000_0_0_00000_00000,
        _ "mls"                 0b0_0_1_01111_00_0_0_0000_0100_0_0_00000_00000,
        _ "mul"                 0b0_0_0_01111_00_0_0_0000_1000_0_0_00000_00000,
        SQDMULH_LANE "sqdmulh"  0b0_0_0_01111_00_0_0_0000_1100_0_0_00000_00000,
        SQRDMULH_LANE "sqrdmulh" 0b0_0_0_01111_00_0_0_0000_1101_0_0_00000_00000,
    }
    Opcode [UpperHalf, HS, WIDE_D, VN, LANE] {
        _ "smlal"               0b0_0_0_01111_00_0_0_0000_0010_0_0_00000_00000,
        _ "umlal"               0b0_0_1_01111_00_0_0_0000_0010_0_0_00000_00000,
        _ "smlsl"               0b0_0_0_01111_00_0_0_0000_0110_0_0_00000_00000,
        _ "umlsl"               0b0_0_1_01111_00_0_0_0000_0110_0_0_00000_00000,
        _ "smull"               0b0_0_0_01111_00_0_0_0000_1010_0_0_00000_00000,
        _ "umull"               0b0_0_1_01111_00_0_0_0000_1010_0_0_00000_00000,
        SQDMLAL_LANE "sqdmlal"  0b0_0_0_01111_00_0_0_0000_0011_0_0_00000_00000,
        SQDMLSL_LANE "sqdmlsl"  0b0_0_0_01111_00_0_0_0000_0111_0_0_00000_00000,
        SQDMULL_LANE "sqdmull"  0b0_0_0_01111_00_0_0_0000_1011_0_0_00000_00000,
    }
    Opcode [FLOATS, VD, VN, LANE] {
        _ "fmla"                0b0_0_0_01111_10_0_0_0000_0001_0_0_00000_00000,
        _ "fmls"                0b0_0_0_01111_10_0_0_0000_0101_0_0_00000_00000,
        _ "fmul"                0b0_0_0_01111_10_0_0_0000_1001_0_0_00000_00000,
        _ "fmulx"               0b0_0_1_01111_10_0_0_0000_1001_0_0_00000_00000,
    }
    Opcode [FLOATS, ED, EN, LANE] {
        _ "fmla"                0b0_1_0_11111_10_0_0_0000_0001_0_0_00000_00000,
        _ "fmls"                0b0_1_0_11111_10_0_0_0000_0101_0_0_00000_00000,
        _ "fmul"                0b0_1_0_11111_10_0_0_0000_1001_0_0_00000_00000,
        _ "fmulx"               0b0_1_1_11111_10_0_0_0000_1001_0_0_00000_00000,
    }
}

aliases! { ALIASES;
    "mov" [BYTES_D, Vector(NAndM, SizeRule::Fixed(Size::B), LengthRule::Q)] ORR_V.0,
}

aliases! { SCALARS;
    "sqadd"    [BHSD, ED, EN, EM]                          SQADD_V.0 | SCALAR,
    "uqadd"    [BHSD, ED, EN, EM]                          UQADD_V.0 | SCALAR,
    "sqsub"    [BHSD, ED, EN, EM]                          SQSUB_V.0 | SCALAR,
    "uqsub"    [BHSD, ED, EN, EM]                          UQSUB_V.0 | SCALAR,
    "sqshl"    [BHSD, ED, EN, EM]                          SQSHL_V.0 | SCALAR,
    "uqshl"    [BHSD, ED, EN, EM]                          UQSHL_V.0 | SCALAR,
    "sqrshl"   [BHSD, ED, EN, EM]                          SQRSHL_V.0 | SCALAR,
    "uqrshl"   [BHSD, ED, EN, EM]                          UQRSHL_V.0 | SCALAR,
    "cmgt"     [ONLY_D, ED, EN, EM]                        CMGT_V.0 | SCALAR,
    "cmhi"     [ONLY_D, ED, EN, EM]                        CMHI_V.0 | SCALAR,
    "cmge"     [ONLY_D, ED, EN, EM]                        CMGE_V.0 | SCALAR,
    "cmhs"     [ONLY_D, ED, EN, EM]                        CMHS_V.0 | SCALAR,
    "sshl"     [ONLY_D, ED, EN, EM]                        SSHL_V.0 | SCALAR,
    "ushl"     [ONLY_D, ED, EN, EM]                        USHL_V.0 | SCALAR,
    "srshl"    [ONLY_D, ED, EN, EM]                        SRSHL_V.0 | SCALAR,
    "urshl"    [ONLY_D, ED, EN, EM]                        URSHL_V.0 | SCALAR,
    "add"      [ONLY_D, ED, EN, EM]                        ADD_V.0 | SCALAR,
    "sub"      [ONLY_D, ED, EN, EM]                        SUB_V.0 | SCALAR,
    "cmtst"    [ONLY_D, ED, EN, EM]                        CMTST_V.0 | SCALAR,
    "cmeq"     [ONLY_D, ED, EN, EM]                        CMEQ_V.0 | SCALAR,
    "sqdmulh"  [HS, ED, EN, EM]                            SQDMULH_V.0 | SCALAR,
    "sqrdmulh" [HS, ED, EN, EM]                            SQRDMULH_V.0 | SCALAR,
    "fmulx"    [FLOATS, ED, EN, EM]                        FMULX_V.0 | SCALAR,
    "fcmeq"    [FLOATS, ED, EN, EM]                        FCMEQ_V.0 | SCALAR,
    "frecps"   [FLOATS, ED, EN, EM]                        FRECPS_V.0 | SCALAR,
    "frsqrts"  [FLOATS, ED, EN, EM]                        FRSQRTS_V.0 | SCALAR,
    "fabd"     [FLOATS, ED, EN, EM]                        FABD_V.0 | SCALAR,
    "fcmge"    [FLOATS, ED, EN, EM]                        FCMGE_V.0 | SCALAR,
    "fcmgt"    [FLOATS, ED, EN, EM]                        FCMGT_V.0 | SCALAR,
    "facge"    [FLOATS, ED, EN, EM]                        FACGE_V.0 | SCALAR,
    "facgt"    [FLOATS, ED, EN, EM]                        FACGT_V.0 | SCALAR,
    "suqadd"   [BHSD, ED, EN]                              SUQADD_V.0 | SCALAR,
    "usqadd"   [BHSD, ED, EN]                              USQADD_V.0 | SCALAR,
    "sqabs"    [BHSD, ED, EN]                              SQABS_V.0 | SCALAR,
    "sqneg"    [BHSD, ED, EN]                              SQNEG_V.0 | SCALAR,
    "abs"      [ONLY_D, ED, EN]                            ABS_V.0 | SCALAR,
    "neg"      [ONLY_D, ED, EN]                            NEG_V.0 | SCALAR,
    "cmgt"     [ONLY_D, ED, EN, ZERO]                      CMGT_ZERO_V.0 | SCALAR,
    "cmge"     [ONLY_D, ED, EN, ZERO]                      CMGE_ZERO_V.0 | SCALAR,
    "cmeq"     [ONLY_D, ED, EN, ZERO]                      CMEQ_ZERO_V.0 | SCALAR,
    "cmle"     [ONLY_D, ED, EN, ZERO]                      CMLE_ZERO_V.0 | SCALAR,
    "cmlt"     [ONLY_D, ED, EN, ZERO]                      CMLT_ZERO_V.0 | SCALAR,
    "sqxtun"   [BHS, ED, WIDE_EN]                               SQXTUN_V.0 | SCALAR,
    "sqxtn"    [BHS, ED, WIDE_EN]                               SQXTN_V.0 | SCALAR,
    "uqxtn"    [BHS, ED, WIDE_EN]                               UQXTN_V.0 | SCALAR,
    "fcvtns"   [FLOATS, ED, EN]                            FCVTNS_V.0 | SCALAR,
    "fcvtnu"   [FLOATS, ED, EN]                            FCVTNU_V.0 | SCALAR,
    "fcvtms"   [FLOATS, ED, EN]                            FCVTMS_V.0 | SCALAR,
    "fcvtmu"   [FLOATS, ED, EN]                            FCVTMU_V.0 | SCALAR,
    "fcvtas"   [FLOATS, ED, EN]                            FCVTAS_V.0 | SCALAR,
    "fcvtau"   [FLOATS, ED, EN]                            FCVTAU_V.0 | SCALAR,
    "fcvtps"   [FLOATS, ED, EN]                            FCVTPS_V.0 | SCALAR,
    "fcvtpu"   [FLOATS, ED, EN]                            FCVTPU_V.0 | SCALAR,
    "fcvtzs"   [FLOATS, ED, EN]                            FCVTZS_V.0 | SCALAR,
    "fcvtzu"   [FLOATS, ED, EN]                            FCVTZU_V.0 | SCALAR,
    "scvtf"    [FLOATS, ED, EN]                            SCVTF_V.0 | SCALAR,
    "ucvtf"    [FLOATS, ED, EN]                            UCVTF_V.0 | SCALAR,
    "frecpe"   [FLOATS, ED, EN]                            FRECPE_V.0 | SCALAR,
    "frsqrte"  [FLOATS, ED, EN]                            FRSQRTE_V.0 | SCALAR,
    "fcmgt"    [FLOATS, ED, EN, Operand::FloatZero]        FCMGT_ZERO_V.0 | SCALAR,
    "fcmge"    [FLOATS, ED, EN, Operand::FloatZero]        FCMGE_ZERO_V.0 | SCALAR,
    "fcmeq"    [FLOATS, ED, EN, Operand::FloatZero]        FCMEQ_ZERO_V.0 | SCALAR,
    "fcmle"    [FLOATS, ED, EN, Operand::FloatZero]        FCMLE_ZERO_V.0 | SCALAR,
    "fcmlt"    [FLOATS, ED, EN, Operand::FloatZero]        FCMLT_ZERO_V.0 | SCALAR,
    "sqdmlal"  [HS, WIDE_ED, EN, EM]                       SQDMLAL_V.0 | SCALAR,
    "sqdmlsl"  [HS, WIDE_ED, EN, EM]                       SQDMLSL_V.0 | SCALAR,
    "sqdmull"  [HS, WIDE_ED, EN, EM]                       SQDMULL_V.0 | SCALAR,
    "sqdmlal"  [HS, WIDE_ED, EN, LANE]                     SQDMLAL_LANE.0 | SCALAR,
    "sqdmlsl"  [HS, WIDE_ED, EN, LANE]                     SQDMLSL_LANE.0 | SCALAR,
    "sqdmull"  [HS, WIDE_ED, EN, LANE]                     SQDMULL_LANE.0 | SCALAR,
    "sqdmulh"  [HS, ED, EN, LANE]                          SQDMULH_LANE.0 | SCALAR,
    "sqrdmulh" [HS, ED, EN, LANE]                          SQRDMULH_LANE.0 | SCALAR,
}

encoders! {
    /// Where the operands' elements differ in size, `shape` is that of the narrower ones, and a full one selects their
    /// upper half.
    VectorOp(self, shape: Arrangement) => shape.q() | shape.element.log2() << 22;
    /// Works on 16 bytes if `full`, and otherwise on 8.
    BytesOp(self, full: bool) => (full as u32) << 30;
    /// Single or double precision.
    VectorFloatOp(self, shape: Arrangement) => shape.q() | (shape.element.log2() - 2) << 22;
    /// `narrow` has half- or single-precision elements; a full one selects its upper half.
    FloatResizeOp(self, narrow: Arrangement) => narrow.q() | (narrow.element.log2() - 1) << 22;
}

impl Opcode {
    /// The scalar namesake of a vector instruction, which must have one.
    #[inline]
    pub const fn scalar(self) -> Self {
        Self(self.0 | SCALAR)
    }
}

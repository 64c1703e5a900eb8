//! The AES, SHA-1, SHA-256 and dot product extensions, which only assembly uses.

use super::Opcode;
use super::form::Field;
use super::form::syntax::*;

const fn full(field: Field, element: Size) -> Operand {
    Vector(field, SizeRule::Fixed(element), LengthRule::Full)
}

const fn scalar(field: Field, size: Size) -> Operand {
    Scalar(field, SizeRule::Fixed(size))
}

forms! { FORMS;
    //                      01001110 00 10100 opcode 10 Rn Rd
    Opcode [full(D, Size::B), full(N, Size::B)] {
        _ "aese"            0b01001110_00_10100_00100_10_00000_00000,
        _ "aesd"            0b01001110_00_10100_00101_10_00000_00000,
        _ "aesmc"           0b01001110_00_10100_00110_10_00000_00000,
        _ "aesimc"          0b01001110_00_10100_00111_10_00000_00000,
    }
    //                      01011110 00 10100 opcode 10 Rn Rd
    Opcode [scalar(D, Size::S), scalar(N, Size::S)] {
        _ "sha1h"           0b01011110_00_10100_00000_10_00000_00000,
    }
    Opcode [full(D, Size::S), full(N, Size::S)] {
        _ "sha1su1"         0b01011110_00_10100_00001_10_00000_00000,
        _ "sha256su0"       0b01011110_00_10100_00010_10_00000_00000,
    }
    //                      01011110 00 0 Rm 0 opcode 00 Rn Rd
    Opcode [scalar(D, Size::Q), scalar(N, Size::S), full(M, Size::S)] {
        _ "sha1c"           0b01011110_00_0_00000_0_000_00_00000_00000,
        _ "sha1p"           0b01011110_00_0_00000_0_001_00_00000_00000,
        _ "sha1m"           0b01011110_00_0_00000_0_010_00_00000_00000,
    }
    Opcode [scalar(D, Size::Q), scalar(N, Size::Q), full(M, Size::S)] {
        _ "sha256h"         0b01011110_00_0_00000_0_100_00_00000_00000,
        _ "sha256h2"        0b01011110_00_0_00000_0_101_00_00000_00000,
    }
    Opcode [full(D, Size::S), full(N, Size::S), full(M, Size::S)] {
        _ "sha1su0"         0b01011110_00_0_00000_0_011_00_00000_00000,
        _ "sha256su1"       0b01011110_00_0_00000_0_110_00_00000_00000,
    }
    //                      0 Q U 01110 10 0 Rm 1 0010 1 Rn Rd
    Opcode [Vector(D, SizeRule::Fixed(Size::S), LengthRule::Q), BYTES_N, BYTES_M] {
        _ "sdot"            0b0_0_0_01110_10_0_00000_1_0010_1_00000_00000,
        _ "udot"            0b0_0_1_01110_10_0_00000_1_0010_1_00000_00000,
    }
}

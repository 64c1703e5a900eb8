// Data, expressions, sections, macros and unwind tables.
	.arch	armv8-a+crc
	.equ	count, 3
	step = count * 2 + 1
	.section .rodata
	.byte	-128, 255, count, step, later
	.balign	4, 0xee
	.word	1 + 2 * 3, 1 | 2 + 4, -7 / 2, 7 % 4, 2 > 1, !0, !5, ~0 ^ 1, 1 && 2, 0 || 0, 1 << 2 + 1
	.quad	-1 >> 60, 0xffffffffffffffff, 3 == 1 + 2
	.set	count, count + 1
	.short	count
	.ascii	"a\tb\\\"\101\x42", "; // not a comment"
	.asciz	"end", ""
	.p2align 3,,2
	.p2align 3
	.double	1.5, -0.1
	.float	0.1, 3
	.uleb128 127, 128, 624485
	.sleb128 63, 64, -64, -65
	.fill	3, 2, 0x1234
	.space	5, 1
	.skip	100
	.set	later, 2f - 1f
1:	.pushsection .init_array, "aw"
	.p2align 3
	.xword	function
	.popsection
	.zero	9
2:	.data
	.byte	1
	.previous
	.byte	2
	.section .rodata.str1.1, "aMS", %progbits, 1
.Ltext:	.string	"merged"
	.bss
	.space	1 << 20

	.macro	push first, second=xzr
	stp	\first, \second, [sp, #-16]!
	.cfi_adjust_cfa_offset 16
	.cfi_rel_offset \first, 0
	.endm
	.macro	countdown n:req rest:vararg
	.if	\n > 1
	countdown (\n - 1), \rest
	.elseif	\n == 1
.Lagain\@: b .Lagain\@
	.else
	.error	"never"
	.endif
	.ifnb	\rest
	\rest
	.endif
	.endm
	total	.req x9
	lanes	.req v4

	.text
	.globl	function
function:
	.cfi_startproc
	paciasp
	.cfi_negate_ra_state
	push	x29 x30
	push	second=x20, first=x19
	str	d8, [sp, 8]
	.cfi_offset d8, -24
	.cfi_remember_state
	countdown 3, add total, total, 1
	.irp	number, 1, 2
	add	v\number\().4s, lanes.4s, lanes.4s
	.rept	20 * \number
	nop
	.endr
	.endr
	.ifdef	missing
	not an instruction
	.endif
	.ifc	a, a
	adrp	x0, .Ltext + 2
	.endif
	.cfi_def_cfa x29, 32
	.cfi_restore 19
	.cfi_register x30, x1
	cbz	x0, 3f
	.subsection 1
3:	b	4f
	.previous
	.p2align 5
4:	.cfi_restore_state
	.cfi_undefined lr
	ret
	.cfi_endproc

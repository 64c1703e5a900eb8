// Every kind of reference to a symbol.
	.text
	.globl	entry
	.type	entry, %function
entry:	adrp	x0, word
	add	x0, x0, :lo12:word
	adrp	x0, .Lwide+16
	ldr	q1, [x0, #:lo12:.Lwide+16]
	ldr	x1, [x0, :lo12:.Lwide]
	ldr	w1, [x0, :lo12:.Lwide+4]
	ldrsh	w1, [x0, :lo12:.Lwide+2]
	strb	w1, [x0, :lo12:.Lwide+1]
	adrp	x0, :got:absent
	ldr	x0, [x0, :got_lo12:absent]
	ldr	x0, :got:word
	adr	x0, word
	ldr	w0, word
	movz	x0, #:abs_g3:word
	movk	x0, #:abs_g2_nc:word
	movk	x0, #:abs_g1_nc:word
	movk	x0, #:abs_g0_nc:word
	add	x0, x0, #:tprel_hi12:local_thread, lsl #12
	add	x0, x0, #:tprel_lo12_nc:local_thread
	movz	x0, #:tprel_g1:thread
	adrp	x0, :gottprel:thread
	ldr	x0, [x0, :gottprel_lo12:thread]
	adrp	x0, :tlsdesc:thread
	ldr	x1, [x0, :tlsdesc_lo12:thread]
	add	x0, x0, :tlsdesc_lo12:thread
	.tlsdesccall thread
	blr	x1
	bl	entry
	bl	x1
	adrp	x0, s1
	add	x0, x0, :lo12:s1
	b	"quoted name"
	b.ne	cold
	tbz	w0, 3, cold
	cbz	x0, x1
	ldr	x0, =0x123456789abcdef0
	ldr	x1, =word+4
	adr	x2, table
	ret
	.ltorg
x1:	ret
"quoted name":
	ret
table:	.byte	(x1 - entry) / 4, (2f - 1f) >> 2
	.hword	word_end - word
	.word	word - ., cold - table
1:	nop
2:	.size	entry, . - entry
	.weak	absent

	.section .text.unlikely, "ax", @progbits
cold:	b	entry

	.data
	.p2align 4
.Lwide:	.quad	entry, .Lwide + 8, absent, 1b
	.globl	word
	.hidden	word
	.type	word, @object
word:	.word	1
word_end:
	.size	word, 4
s1:	.xword	cold - .
	.globl	other_name
	.set	other_name, word
	.set	inside, s1 + 3
	.comm	shared, 24, 8
	.local	private
	.comm	private, 8, 8

	.section .tdata, "awT", %progbits
	.globl	thread
thread:	.word	7
	.section .tbss, "awT", %nobits
local_thread:
	.zero	4

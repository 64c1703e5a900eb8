// Ways of writing an instruction that a disassembler never chooses.
	ADD	X0, X1, #0x10, LSL #12
	add	x0,x1,4096
	add	x0, x1, #-8
	sub	w0, wsp, #-4095
	adds	x0, x1, #-1
	subs	x0, x1, #-0x1000
	cmp	w3, #-1
	cmp	w3, #0
	add	x0, x1, #0
	prfm	pstl2strm, [x0, #-8]
	cmn	x3, -5
	cmp	sp, x2
	add	sp, sp, x3
	sub	x1, sp, x3, lsl 2
	add	x1, x2, w3, sxtw
	add	x1, x2, w3, uxtb 3
	bic	w0, w1, #0xff
	and	w0, w1, #-16
	and	x0, x1, #~15
	tst	x9, 1 << 63
	mov	w0, #-1
	mov	w0, #0xffff0000
	mov	x0, #0x5555555555555555
	mov	x0, -65537
	mov	w0, 'a'
	mov	w0, '\n'
	mov	w0, ';' ; mov w1, 010 ; mov w2, 0b101
	mov	fp, sp
	mov	ip0, lr
	uxtw	x0, w1
	ldr	x0, [x1, #-8]
	ldr	w0, [x1, 2]
	ldr	q0, [x1, #8]
	ldrb	w0, [ x1 , x2 , lsl #0 ]
	ldr	x0, [x1, x2, lsl #0]
	ldxr	w0, [x1, #0]
	stp	x29, x30, [sp, -16]!
	prfm	PLDL1KEEP, [x0]
	beq	1f
	b.cs	1f
	bcc	1f
	bls	1f
	blt	1f
1:	b	1b
	b	.+8
	csel	x0, x1, x2, cs
	fmov	d0, #1
	fmov	s0, -2.5e-1
	fcmp	d0, #0
	movi	v0.16b, 0xffffffffffffff80
	movi	v0.2d, 0
	ld1	{v0.16b-v3.16b}, [x0], 64
	ld2	{v31.s, v0.s}[3], [x0]
	mov	v0.s[1], v1.4s[2]
	mrs	x0, S3_3_C13_C0_2
	.inst	0xd503201f, 0x00a00000
	/* A comment
	   of two lines. */ nop
# 30 "a line marker"

/* A catalogue of the types that matter to the calling convention. Each type t_X has take_X, with one argument, and
 * give_X, with one result. mcc's IR signatures for them are compared with Clang's. */

/* Scalars, aggregates, HFAs and near misses. */
typedef _Bool t_bool;
typedef char t_char;
typedef signed char t_schar;
typedef short t_short;
typedef unsigned short t_ushort;
typedef int t_int;
typedef unsigned t_uint;
typedef long t_long;
typedef void *t_ptr;
typedef enum { SIG_A, SIG_B } t_enum;
typedef float t_float;
typedef double t_double;
typedef long double t_ldouble;
typedef __int128 t_i128;
typedef struct { char a[1]; } t_s1;
typedef struct { char a[3]; } t_s3;
typedef struct { char a[8]; } t_s8;
typedef struct { char a[9]; } t_s9;
typedef struct { int a, b, c; } t_s12;
typedef struct { long a, b; } t_s16;
typedef struct { char a[17]; } t_s17;
typedef struct { void *a, *b; } t_sptr;
typedef struct { float a; int b; } t_mixed;
typedef struct { float a; double b; } t_fd;
typedef struct { __int128 a; } t_si128;
typedef struct { _Alignas(16) long a; long b; } t_al16_member;
typedef struct __attribute__((aligned(16))) { long a, b; } t_al16_type;
typedef struct __attribute__((aligned(32))) { long a; } t_al32;
typedef struct __attribute__((packed)) { char a; long b; } t_packed;
typedef struct __attribute__((packed)) { __int128 a; } t_packed128;
typedef struct { int a : 3; unsigned b : 20; } t_bits;
typedef struct { __int128 a : 100; } t_bits128;
typedef struct { } t_empty;
typedef struct { int a[0]; } t_zero_array;
typedef struct { int a; int b[]; } t_flex;
typedef union __attribute__((transparent_union)) { int *a; long *b; } t_transparent;
typedef union __attribute__((transparent_union)) { int a; unsigned b; } t_transparent_int;
typedef struct { float a; } t_hfa1;
typedef struct { float a, b; } t_hfa2;
typedef struct { float a, b, c; } t_hfa3;
typedef struct { float a, b, c, d; } t_hfa4;
typedef struct { float a, b, c, d, e; } t_hfa5;
typedef struct { double a, b, c, d; } t_hfa4d;
typedef struct { long double a[4]; } t_hfa4q;
typedef struct { struct { float x, y; } a; float b; } t_hfa_nested;
typedef struct { double a[3]; } t_hfa_array;
typedef union { float a[2]; float b[3]; } t_hfa_union;
typedef union { float a; double b; } t_union_fd;
typedef struct { float a; int : 0; float b; } t_hfa_zero_bits;
typedef struct { float a; struct { } e; float b; } t_hfa_empty;
typedef struct { float a, b; float c[0]; } t_hfa_zero_array;
typedef struct { float a; float c[0]; } t_hfa_zero_array1;
typedef struct { float a, b; float c[]; } t_hfa_flex;
typedef struct { float a; _Alignas(8) float b; } t_hfa_padded;
typedef struct __attribute__((packed)) { double a, b; } t_hfa_packed;
typedef struct { _Alignas(16) double a; double b; } t_hfa_al16_member;
typedef struct __attribute__((aligned(16))) { double a, b; } t_hfa_al16_type;
#define SIG_CORE_TYPES(X) \
  X(bool) X(char) X(schar) X(short) X(ushort) X(int) X(uint) X(long) X(ptr) \
  X(enum) X(float) X(double) X(ldouble) X(i128) X(s1) X(s3) X(s8) X(s9) \
  X(s12) X(s16) X(s17) X(sptr) X(mixed) X(fd) X(si128) X(al16_member) \
  X(al16_type) X(al32) X(packed) X(packed128) X(bits) X(bits128) X(empty) \
  X(zero_array) X(flex) X(transparent) X(transparent_int) X(hfa1) X(hfa2) \
  X(hfa3) X(hfa4) X(hfa5) X(hfa4d) X(hfa4q) X(hfa_nested) X(hfa_array) \
  X(hfa_union) X(union_fd) X(hfa_zero_bits) X(hfa_empty) X(hfa_zero_array) \
  X(hfa_zero_array1) X(hfa_flex) X(hfa_padded) X(hfa_packed) \
  X(hfa_al16_member) X(hfa_al16_type)

/* Complex types. */
typedef _Complex float t_cfloat;
typedef _Complex double t_cdouble;
typedef _Complex long double t_cldouble;
typedef _Complex int t_cint;
typedef struct { _Complex float a; float b; } t_hfa_complex;
#define SIG_COMPLEX_TYPES(X) \
  X(cfloat) X(cdouble) X(cldouble) X(cint) X(hfa_complex)

/* 16-bit floating point. */
typedef _Float16 t_f16;
typedef __fp16 t_fp16;
typedef __bf16 t_bf16;
typedef struct { _Float16 a[3]; } t_hfa3h;
typedef struct { _Float16 a; __fp16 b; } t_hfa_fp16;
#define SIG_HALF_TYPES(X) \
  X(f16) X(fp16) X(bf16) X(hfa3h) X(hfa_fp16)

/* Short vectors and HVAs. */
typedef char t_v8 __attribute__((vector_size(8)));
typedef float t_v16 __attribute__((vector_size(16)));
typedef float t_v32 __attribute__((vector_size(32)));
typedef struct { t_v16 a, b; } t_hva2;
typedef struct { t_v8 a; int __attribute__((vector_size(8))) b; } t_hva_mixed;
typedef struct { t_v8 a[5]; } t_hva5;
typedef struct { t_v8 a; double b; } t_v8_double;
#define SIG_VECTOR_TYPES(X) \
  X(v8) X(v16) X(v32) X(hva2) X(hva_mixed) X(hva5) X(v8_double)

/* Bit-precise integers. Clang 19 stops at 128 bits; GCC 12 has none. */
typedef _BitInt(7) t_bi7;
typedef unsigned _BitInt(33) t_bi33;
typedef _BitInt(65) t_bi65;
typedef _BitInt(128) t_bi128;
#define SIG_BITINT_TYPES(X) \
  X(bi7) X(bi33) X(bi65) X(bi128)

/* GCC 12 and Clang 19 do not interoperate on these (see docs/abi.md). */
typedef struct __attribute__((packed)) { __int128 a : 100; } t_packed_bits128;
typedef struct { int : 8; } t_only_unnamed;
typedef struct { __bf16 a, b; } t_hfa_bf16;
typedef struct { _Float16 a; __bf16 b; } t_hfa_halves;
typedef struct { _Complex float a; int c[0]; } t_complex_zero_array;
typedef struct { float __attribute__((vector_size(16))) a; int c[0]; } t_vector_zero_array;
typedef struct { _Alignas(32) double a; double b, c, d; } t_hfa_al32_member;
typedef char t_v2 __attribute__((vector_size(2)));
typedef char t_v4 __attribute__((vector_size(4)));
typedef float t_v4f __attribute__((vector_size(4)));
#define SIG_DISPUTED_TYPES(X) \
  X(packed_bits128) X(only_unnamed) X(hfa_bf16) X(hfa_halves) \
  X(complex_zero_array) X(vector_zero_array) X(hfa_al32_member) X(v2) X(v4) \
  X(v4f)

#define SIG_TYPES(X) \
  SIG_CORE_TYPES(X) SIG_COMPLEX_TYPES(X) SIG_HALF_TYPES(X) \
  SIG_VECTOR_TYPES(X) SIG_BITINT_TYPES(X) SIG_DISPUTED_TYPES(X)

#define SIG_PAIR(n) \
  extern t_##n slot_##n; \
  void take_##n(t_##n v) { slot_##n = v; } \
  t_##n give_##n(void) { return slot_##n; }
SIG_TYPES(SIG_PAIR)

/* Register pairing and exhaustion. Comments give the locations. */
#define SIG_X7 long x0, long x1, long x2, long x3, long x4, long x5, long x6
#define SIG_D6 double d0, double d1, double d2, double d3, double d4, double d5

/* v: x2, x3 */
void pair_i128(int a, t_i128 v) { slot_i128 = v; }
void pair_al16_member(int a, t_al16_member v) { slot_al16_member = v; }
/* v: x1, x2 */
void pair_al16_type(int a, t_al16_type v) { slot_al16_type = v; }
/* v: sp+0; last: sp+16, although x7 is free */
long spill_s16(SIG_X7, t_s16 v, long last) { return last; }
/* v: sp+0; last: sp+16, although v6 and v7 are free */
float spill_hfa3(SIG_D6, t_hfa3 v, float last) { return last; }
/* a: sp+0; b: sp+8; last: sp+16 */
int spill_narrow(SIG_X7, long x7, char a, short b, int last) { return last; }
/* result address: x8; a: x0 */
t_s17 sret_with_arg(long a) { slot_long = a; return slot_s17; }

/* Variadic calls and va_list. */
void variadic(int n, ...);
void call_variadic(void) { variadic(0, slot_char, slot_float, slot_hfa3, slot_i128, slot_s12, slot_s17); }
int take_va_list(__builtin_va_list ap) { return __builtin_va_arg(ap, int); }

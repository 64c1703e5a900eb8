/* What generated programs use to make values from seeds and to recognise them again. */
#include <stdarg.h>
#include <stddef.h>

int printf(const char *, ...);

extern const char *subject;
extern int failures;

#define EXPECT(condition) \
  ((condition) ? (void)0 : (void)(failures++, printf("%s: %s:%d\n", subject, __FILE_NAME__, __LINE__)))

static unsigned long scramble(unsigned long seed) {
  seed = (seed + 1) * 0x9e3779b97f4a7c15;
  return (seed ^ seed >> 29) * 0x9e3779b97f4a7c15 >> 7 ^ seed << 11;
}

static unsigned __int128 noise(unsigned long seed) { return (unsigned __int128)scramble(~seed) << 64 | scramble(seed); }

/* The low `bytes` bytes of `value`, with garbage above them. */
static unsigned long dirty(unsigned long value, int bytes) {
  unsigned long above = ~0ul << 8 * bytes;
  return (value & ~above) | (scramble(value) & above);
}

static void fill(void *object, size_t size, unsigned long seed) {
  for (size_t i = 0; i < size; i++) ((unsigned char *)object)[i] = scramble(seed * 64 + i);
}

static int is_filled(const void *object, size_t size, unsigned long seed) {
  for (size_t i = 0; i < size; i++)
    if (((const unsigned char *)object)[i] != (unsigned char)scramble(seed * 64 + i)) return 0;
  return 1;
}

#define VECTOR(name, lane, bytes) typedef lane name __attribute__((vector_size(bytes)))
VECTOR(char2, char, 2);
VECTOR(char4, char, 4);
VECTOR(short2, short, 4);
VECTOR(float1, float, 4);
VECTOR(char8, char, 8);
VECTOR(int2, int, 8);
VECTOR(float2, float, 8);
VECTOR(short8, short, 16);
VECTOR(float4, float, 16);
VECTOR(double2, double, 16);
VECTOR(int8, int, 32);
typedef void *pointer;
typedef enum { NEGATIVE = -1 } signed_enum;

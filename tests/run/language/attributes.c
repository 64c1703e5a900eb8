// The attributes that change what a symbol or a call means.
#include <setjmp.h>
#include "../show.h"

static int order;
__attribute__((constructor(200))) static void second(void) { order = order * 10 + 2; }
__attribute__((constructor(101))) static inline void first(void) { order = order * 10 + 1; }
__attribute__((destructor)) static void last(void) { puts("destructor"); }

static inline int original(void) { return 4; }
int other_name(void) __attribute__((alias("original")));
int object = 5;
extern int same_object __attribute__((alias("object")));
extern int relabelled __asm__("object");
extern int absent __attribute__((weak));
int absent_function(void) __attribute__((weak));
static int absent_reference(void) __attribute__((weakref("nowhere")));
__attribute__((weak)) int fallback(void) { return 6; }

__attribute__((section("entries"), used)) static const int entry = 7, next_entry = 8;
extern const int __start_entries[], __stop_entries[];
static char aligned_object __attribute__((aligned(512)));
__attribute__((aligned(256))) static void aligned_function(void) {}
_Thread_local int per_thread = 9, zero_per_thread;

typedef union __attribute__((transparent_union)) { int *number; char *text; } Any;
static int first_byte(Any any) { return *any.text; }
static inline __attribute__((always_inline)) int first_number(Any any) { return *any.number; }
typedef int Byte __attribute__((mode(QI)));

static jmp_buf buffer;
_Noreturn static void leap(int value) { longjmp(buffer, value); }

int main(void) {
    SHOW(order);
    SHOW(other_name() + same_object + relabelled + fallback());
    SHOW(!&absent + !absent_function + !absent_reference);
    SHOW(__start_entries[0] + __start_entries[1] + (__stop_entries - __start_entries));
    char aligned_local __attribute__((aligned(128)));
    volatile unsigned long addresses[] = {(long)&aligned_object, (long)aligned_function, (long)&aligned_local};
    SHOW(addresses[0] % 512 + addresses[1] % 256 + addresses[2] % 128);
    SHOW(per_thread++ + ++zero_per_thread);
    SHOW(first_byte("A") + first_byte(&object) + first_number(&object));
    SHOW((Byte)(edges[7] + 1) + sizeof(Byte));

    volatile int leaps = 0;
    int kept = edges[4];
    if (setjmp(buffer) < 3) leap(++leaps);
    SHOW(leaps + kept);
}

// With _FORTIFY_SOURCE, glibc's wrappers see the sizes of the objects that they are given.
// flags: --sysroot -O2 -D_FORTIFY_SOURCE=2 -w
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "../show.h"

static sigjmp_buf recovery;
static void recover(int signal) { siglongjmp(recovery, 1); }

#define TRY(call) printf("%s: %s\n", #call, sigsetjmp(recovery, 1) ? "caught" : ((void)!(call), "allowed"))

static struct { char name[8], spare[64]; } record;
static char buffer[8], *volatile hidden = record.name;
static const char *volatile text = "longer than eight";
static volatile int length = 12;

int main(void) {
    signal(SIGABRT, recover);
    close(STDERR_FILENO);
    TRY(memcpy(buffer, text, length - 4));
    TRY(memcpy(buffer, text, length));
    TRY(memset(buffer + 4, 0, length - 7));
    TRY(memcpy(record.name, text, length));
    TRY(strcpy(record.name, text));
    TRY(strcpy(hidden, text));
    TRY(sprintf(buffer, "%d", length));
    TRY(sprintf(buffer, "%s", text));
    TRY(snprintf(buffer, length, "%d", 1));
    TRY(read(open("/dev/zero", O_RDONLY), buffer, length - 4));
    TRY(read(open("/dev/zero", O_RDONLY), buffer, length));
    TRY(getcwd(buffer, length));
}

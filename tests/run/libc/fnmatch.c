#define _GNU_SOURCE
#include "check.h"
#include <fnmatch.h>

int main(void) {
    static const char *const parts[] = {"a",  "B", ".", "/", "*", "*", "?", "[ab]", "[!a]", "[]a-c]", "[[:upper:].]",
                                        "\\*"};
    for (int round = 0; round < 20000; round++) {
        char pattern[80] = "", name[8] = "";
        for (int count = below(5); count--;)
            strcat(pattern, parts[below(COUNT_OF(parts))]);
        for (int length = below(5); length--;)
            name[length] = "aabB./*]"[below(8)];
        int flags = below(8);
        flags |= below(2) ? FNM_CASEFOLD : 0;
        ABSORB("'%s' '%s' %d: %d", pattern, name, flags, fnmatch(pattern, name, flags));
    }
    report("patterns");
}

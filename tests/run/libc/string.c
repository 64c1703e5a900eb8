// flags: -fno-builtin
/* String functions against plain loops, at every alignment and against both ends of a mapping. */
#define _GNU_SOURCE
#include "check.h"
#include <ctype.h>
#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#define SIGN(value) (((value) > 0) - ((value) < 0))

static size_t page;

static char *guarded_page(void) {
    char *start = mmap(NULL, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(start != MAP_FAILED && !mprotect(start + page, page, PROT_READ | PROT_WRITE));
    return start + page;
}

static char *place(char *area, size_t size) {
    size_t gap = below(2) ? 0 : below(40);
    return below(2) ? area + gap : area + page - size - gap;
}

static void moves(void) {
    static char actual[700], wanted[700], source[700];
    for (size_t index = 0; index < sizeof source; index++)
        source[index] = (char)random_bits();
    for (size_t size = 0; size < 300; size++) {
        for (int round = 0; round < 12; round++) {
            size_t from = 150 + below(17), to = from + (round % 2 ? below(9) - 4L : below(300) - 150L);
            for (size_t index = 0; index < sizeof source; index++) {
                actual[index] = source[index];
                wanted[index] = index - to >= size ? source[index] : round < 10 ? source[index - to + from] : 0xa5;
            }
            CHECK((round < 10 ? memmove(actual + to, actual + from, size) : memset(actual + to, 0x1a5, size)) ==
                  actual + to);
            for (size_t index = 0; index < sizeof source; index++)
                CHECK(actual[index] == wanted[index]);
        }
    }
}

static void scans(void) {
    char *first_area = guarded_page(), *second_area = guarded_page();
    for (int round = 0; round < 12000; round++) {
        size_t length = below(round % 4 ? 40 : 300), first = length, last = length;
        char *text = place(first_area, length + 1), *other = place(second_area, length + 1);
        for (size_t index = length; index--;) {
            if ((text[index] = (char)(200 + below(50))) == (char)222) {
                first = index;
                last = last == length ? index : last;
            }
        }
        text[length] = 0;
        char *found = first < length ? text + first : NULL, *found_last = found ? text + last : NULL;
        size_t limit = below(length + 20), at = below(length + 1);
        CHECK(strlen(text) == length && strnlen(text, limit) == (limit < length ? limit : length));
        CHECK(strchr(text, 222) == found && memchr(text, 222 - 256, length) == found &&
              strchr(text, 0) == text + length);
        CHECK(strrchr(text, 222) == found_last && memrchr(text, 222, length) == found_last);
        CHECK(strchrnul(text, 222) == text + first && strcspn(text, "\336a") == first);
        CHECK(stpcpy(other, text) == other + length && !strcmp(text, other) && !memcmp(text, other, length + 1));
        if (at < length) {
            other[at] = (char)below(256);
            int sign = SIGN((unsigned char)text[at] - (unsigned char)other[at]);
            CHECK(SIGN(strcmp(text, other)) == sign && SIGN(memcmp(text, other, length)) == sign);
            CHECK(SIGN(strncmp(text, other, limit)) == (at < limit ? sign : 0) && !memcmp(text, other, at));
        }
    }
}

static void substrings(void) {
    for (int round = 0; round < 1500; round++) {
        char text[600] = "", pattern[200] = "", *wanted = NULL;
        size_t size = below(599), length = below(round % 2 ? 6 : 199), rarity = round % 2 ? 2 : 150;
        for (size_t index = 0; index < size; index++)
            text[index] = "ab"[!below(rarity)];
        for (size_t index = 0; index < length; index++)
            pattern[index] = "ab"[!below(rarity)];
        for (size_t index = 0; index + length <= size && !wanted; index++)
            wanted = memcmp(text + index, pattern, length) ? NULL : text + index;
        CHECK(strstr(text, pattern) == wanted && memmem(text, size, pattern, length) == wanted);
        for (size_t index = 0; index < length; index += 2)
            pattern[index] = (char)toupper(pattern[index]);
        CHECK(strcasestr(text, pattern) == wanted);
    }
}

int main(void) {
    page = sysconf(_SC_PAGESIZE);
    moves();
    scans();
    substrings();

    char text[32] = ",a,,b", *rest = text;
    SAME(strsep(&rest, ","), "");
    SAME(strtok(rest, ","), "a");
    SAME(strtok(NULL, ","), "b");
    CHECK(!strtok(NULL, ",") && !strtok(NULL, ","));
    CHECK(!memcmp(strncpy(strcpy(text, "12345"), "ab", 4), "ab\0\0005", 6));
    SAME(strncat(strcat(text, "c"), "def", 2), "abcde");
    SAME(strndup("abc", 2), "ab");
    CHECK(memccpy(text, "x:y", ':', 3) == text + 2 && strspn("aabc", "ba") == 3 && !strpbrk("abc", "xy"));
    CHECK(strcasecmp("aB", "Ac") < 0 && !strncasecmp("aBx", "Aby", 2) && strxfrm(text, "abc", 9) == 3 && ffs(8) == 4);

    for (int c = EOF; c < 256; c++)
        ABSORB("%d%d%d%d%d%d%d%d%d%d%d%d %d %d", !isalnum(c), !isalpha(c), !isblank(c), !iscntrl(c), !isdigit(c),
               !isgraph(c), !islower(c), !isprint(c), !ispunct(c), !isspace(c), !isupper(c), !isxdigit(c), tolower(c),
               toupper(c));
    for (int c = -128; c < 256; c++)
        ABSORB("%d %d %d", (*__ctype_b_loc())[c], (*__ctype_tolower_loc())[c], (*__ctype_toupper_loc())[c]);
    report("ctype");
    for (int number = -1; number < 140; number++)
        ABSORB("%s, %s", strerror(number), strsignal(number));
    report("messages");
}

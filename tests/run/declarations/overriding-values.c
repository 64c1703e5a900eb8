// flags: -w
// flags: -w -O2
// A later designator overrides part of a struct or string that an earlier one gave whole (C17 6.7.9p19).
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))

struct pair { int x, y; };
struct row { const char *name; struct pair pair; char text[4], gap[200]; unsigned low : 3, high : 5; int last; };
#define ROW (struct row){"default", {1, 2}, "abc", .low = 3, 4, 5}
#define OVERRIDES                                                                                                      \
    [0 ... 5] = ROW, [1].name = 0, [2].name = "other", [2].pair.x = 9, [3].pair = {7}, [4].pair = {}, [4].text = "x",  \
    [5].low = {}, [5].text[1] = {}

static void check(const struct row *rows) {
    CHECK(!strcmp(rows[0].name, "default") && !rows[1].name && !strcmp(rows[2].name, "other"));
    CHECK(rows[2].pair.x == 9 && rows[2].pair.y == 2 && rows[2].last == 5);
    CHECK(rows[3].pair.x == 7 && rows[3].pair.y == 0 && rows[4].pair.x == 0 && rows[4].pair.y == 0);
    CHECK(!memcmp(rows[4].text, "x\0\0", 4) && !memcmp(rows[5].text, "a\0c", 4));
    CHECK(rows[5].low == 0 && rows[5].high == 4);
}

struct row rows[] = {OVERRIDES};
static const struct { char text[4]; } patched = {"abc", .text[1] = 'X'};
char read_back = patched.text[1];

struct tagged { int tag; union { long whole; struct pair pair, other; }; };
#define UNIONS                                                                                                         \
    [0 ... 3] = {.tag = 1, .pair = {7, 8}}, [1].pair.y = 9, [2].other.y = 9, [4].whole = -1,                           \
    [5] = (struct tagged){.pair = {3, 4}}, [6].pair.x = 2, [4 ... 6].pair.y = 5
#define STRINGS [0 ... 2] = "unknown", [2 ... 3] = "ab"

// A union is cleared when its member changes, and only then.
static void check_unions(const struct tagged *all) {
    static const struct pair expected[] = {{7, 8}, {7, 9}, {0, 9}, {7, 8}, {0, 5}, {3, 5}, {2, 5}};
    for (int i = 0; i < 7; i++) CHECK(!memcmp(&all[i].pair, &expected[i], sizeof *expected));
}

int main(void) {
    static struct tagged unions[] = {UNIONS};
    check_unions(unions);
    check_unions((struct tagged[]){UNIONS});
    static char strings[][8] = {STRINGS};
    CHECK(!strings[2][4] && !((char[][8]){STRINGS})[2][4]);

    struct row automatic[] = {OVERRIDES};
    static struct row copied = (struct row){.text = "abc", .text[1] = 'X', .pair = (struct pair){1, 2}, .pair.x = 3};
    CHECK(!strcmp(copied.text, "aXc") && copied.pair.x == 3 && copied.pair.y == 2);
    static struct names { const char *all[2]; } names = (struct names){{[0 ... 1] = "xy" + 1}};
    CHECK(*names.all[0] == 'y');
    check(rows);
    check(automatic);
    CHECK(read_back == 'X');
}

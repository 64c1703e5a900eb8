#define _GNU_SOURCE
#include "check.h"
#include <errno.h>
#include <locale.h>
#include <time.h>
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>

static void conversions(void) {
    char bytes[16];
    wchar_t wide[8];
    mbstate_t state = {0};
    for (wchar_t character = 1; character <= 0x10ffff; character += character / 50 + 1) {
        size_t size = wcrtomb(bytes, character, NULL);
        ABSORB("%d %.*s", (int)size, size > 4 ? 0 : (int)size, bytes);
        for (size_t index = 0; size <= 4 && index < size; index++)
            CHECK(mbrtowc(wide, bytes + index, 1, &state) == (index + 1 < size ? (size_t)-2 : 1));
        CHECK(size > 4 || wide[0] == character);
    }
    report("utf-8");
    static const char *const invalid[] = {"\x80",         "\xc0\x80",         "\xe0\x9f\xbf",
                                          "\xed\xa0\x80", "\xf0\x8f\xbf\xbf", "\xc3x"};
    for (size_t index = 0; index < COUNT_OF(invalid); index++)
        CHECK(mbstowcs(wide, invalid[index], 8) == (size_t)-1 && errno == EILSEQ);
    CHECK(mbstowcs(NULL, "aé€😀", 0) == 4 && mbstowcs(wide, "aé€😀", 8) == 4 && !wcscmp(wide, L"aé€😀"));
    CHECK(wcstombs(NULL, wide, 0) == 10 && wcstombs(bytes, wide, 5) == 3 && mblen("€", 3) == 3 && mblen("€", 2) == -1);

    char16_t high, low;
    CHECK(mbrtoc16(&high, "😀", 4, &state) == 4 && mbrtoc16(&low, "", 1, &state) == (size_t)-3 && mbsinit(&state));
    CHECK(high == 0xd83d && low == 0xde00 && !c16rtomb(bytes, high, &state) && c16rtomb(bytes, low, &state) == 4);
    CHECK(!memcmp(bytes, "😀", 4));
}

/* Blocks in which Unicode has left nothing unassigned. */
static void classes(void) {
    static const wint_t blocks[][2] = {{0, 0x377},       {0x400, 0x52f},   {0x1e00, 0x1eff},   {0x2000, 0x2064},
                                       {0x3000, 0x303f}, {0x4e00, 0x4eff}, {0x10400, 0x1049d}, {0x1f600, 0x1f64f}};
    for (size_t index = 0; index < COUNT_OF(blocks); index++)
        for (wint_t c = blocks[index][0]; c <= blocks[index][1]; c++)
            ABSORB("%x %d%d%d%d%d%d%d%d%d%d%d%d %x %x %d", c, !iswalnum(c), !iswalpha(c), !iswblank(c), !iswcntrl(c),
                   !iswdigit(c), !iswgraph(c), !iswlower(c), !iswprint(c), !iswpunct(c), !iswspace(c), !iswupper(c),
                   !iswxdigit(c), towlower(c), towupper(c), wcwidth(c));
    report("classes");
    CHECK(wcswidth(L"a中", 9) == 3 && !wcscasecmp(L"É", L"é") && !iswprint(WEOF));
}

static void formatted(void) {
    wchar_t text[40], word[8], letter;
    char narrow[8];
    int count, number;
    CHECK(swprintf(text, 40, L"é%4s|%-3ls|%.1s%lc%n %g", "ñ", L"€", "çd", L'ü', &count, 0.5) == 16 && count == 12);
    CHECK(!wcscmp(text, L"é   ñ|€  |çü 0.5") && swprintf(text, 3, L"abc") < 0);
    CHECK(swscanf(L"é12 αβγω ñx €", L"é%d %l[α-γ]%lc %1s%n", &number, word, &letter, narrow, &count) == 4);
    CHECK(number == 12 && !wcscmp(word, L"αβγ") && letter == L'ω' && !strcmp(narrow, "ñ") && count == 10);
    printf("[%5ls] [%.3ls] [%lc]\n", L"é", L"éé", L'€');

    FILE *file = tmpfile();
    CHECK(!fwide(file, 0) && fputwc(L'€', file) == L'€' && fwide(file, 0) > 0 && fwprintf(file, L"%d ü\nx", 42) == 6);
    rewind(file);
    CHECK(ungetwc(fgetwc(file), file) == L'€' && fwscanf(file, L"€%d", &number) == 1 && number == 42);
    CHECK(fgetws(text, 40, file) && !wcscmp(text, L" ü\n") && getwc(file) == L'x' && getwc(file) == WEOF);
    CHECK(wcsftime(text, 40, L"%Y年", gmtime(&(time_t){0})) == 5 && !wcscmp(text, L"1970年"));
}

int main(void) {
    wchar_t text[16] = L"ab", *rest;
    SAME(setlocale(LC_ALL, NULL), "C");
    CHECK(MB_CUR_MAX == 1 && wctomb((char[8]){0}, L'é') == -1 && !setlocale(LC_ALL, "xx_YY"));
    CHECK(!strcmp(localeconv()->decimal_point, ".") && btowc('a') == L'a' && wctob(L'é') == EOF);
    CHECK(iswalpha(L'a') && !iswdigit(L'a') && iswctype(L' ', wctype("space")) &&
          towctrans(L'a', wctrans("toupper")) == L'A');
    CHECK(wcslen(wcsncat(wcscat(text, L" c"), L"def", 1)) == 5 && wcsstr(text, L"cd") == text + 3 &&
          wcsrchr(text, L'b') == text + 1);
    CHECK(!wcscmp(wcstok(text, L" ", &rest), L"ab") && !wcscmp(wcstok(NULL, L" ", &rest), L"cd") &&
          !wcstok(NULL, L" ", &rest));
    CHECK(wcstod(L" 1.5e1é", &rest) == 15 && *rest == L'é' && wcstol(L"-0x1f", NULL, 0) == -31 &&
          wmemcmp(L"a", L"é", 1) < 0);

    setenv("LC_ALL", "C.UTF-8", 1);
    SAME(setlocale(LC_ALL, ""), "C.UTF-8");
    conversions();
    classes();
    formatted();
}

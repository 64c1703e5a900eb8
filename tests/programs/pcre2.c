/* Counts the matches of several patterns, with both of PCRE2's matchers. */
#include <stdio.h>

#include "pcre2.h"
#include "text.h"

enum { SIZE = 150000 };

int main(void) {
    static const char *const patterns[] = {
        "\\b[aeiou]\\w*[xyz]\\b", "(?m)^\\w+ \\w{5,}", "(?i)(?:AB|CD|EF)[a-m]+?k", "(?<=\\s)\\p{Ll}{3}(?!\\w)",
    };
    static char text[SIZE];
    static int workspace[1000];
    fill_text(text, SIZE);
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        int error;
        PCRE2_SIZE where;
        pcre2_code *code = pcre2_compile((PCRE2_SPTR)patterns[i], PCRE2_ZERO_TERMINATED, 0, &error, &where, NULL);
        if (!code)
            return 1;
        pcre2_match_data *match = pcre2_match_data_create(16, NULL);
        for (int is_dfa = 0; is_dfa < 2; is_dfa++) {
            size_t at = 0, count = 0;
            for (; (is_dfa ? pcre2_dfa_match(code, (PCRE2_SPTR)text, SIZE, at, 0, match, NULL, workspace, 1000)
                           : pcre2_match(code, (PCRE2_SPTR)text, SIZE, at, 0, match, NULL)) >= 0;
                 count++)
                at = pcre2_get_ovector_pointer(match)[1];
            printf("%s: %zu matches, the last to %zu\n", patterns[i], count, at);
        }
        pcre2_match_data_free(match);
        pcre2_code_free(code);
    }
}

/* The shell's patterns (POSIX, "Pattern Matching Notation"), matched byte by byte.
 *
 * Only the latest asterisk ever needs to take more, so there is no recursion. */
#include "../internal.h"
#include <fnmatch.h>
#include <wctype.h>

#define FOLDED(byte) (flags & FNM_CASEFOLD ? TO_LOWER(byte) : (byte))

static unsigned char read_literal(const char **pattern, int flags) {
    *pattern += **pattern == '\\' && !(flags & FNM_NOESCAPE) && (*pattern)[1];
    unsigned char byte = *(*pattern)++;
    return FOLDED(byte);
}

/* `list` follows an opening bracket. Returns what follows the closing one, or null if there is none. */
static const char *match_list(const char *list, unsigned char byte, int flags, bool *matched) {
    bool negated = *list == '!' || *list == '^', found = false;
    list += negated;
    do {
        char name[8] = "";
        size_t length = list[0] == '[' && list[1] == ':' ? strcspn(list + 2, ":") : sizeof name;
        if (length < sizeof name && list[2 + length] && list[3 + length] == ']') {
            found |= byte < 0x80 && iswctype(byte, wctype(memcpy(name, list + 2, length)));
            list += length + 4;
        } else if (*list) {
            unsigned char first = read_literal(&list, flags), last = first;
            if (list[0] == '-' && list[1] && list[1] != ']') {
                list++;
                last = read_literal(&list, flags);
            }
            found |= FOLDED(byte) >= first && FOLDED(byte) <= last;
        }
    } while (*list && *list != ']');
    *matched = found != negated;
    return *list ? list + 1 : NULL;
}

/* Matches one byte against one element. Returns the rest of the pattern, or null. */
static const char *match_one(const char *pattern, unsigned char byte, bool only_literally, int flags) {
    bool matched = true;
    const char *rest = *pattern == '?'   ? pattern + 1
                       : *pattern == '[' ? match_list(pattern + 1, byte, flags, &matched)
                                         : NULL;
    if (rest)
        return matched && !only_literally ? rest : NULL;
    return read_literal(&pattern, flags) == FOLDED(byte) ? pattern : NULL;
}

int fnmatch(const char *pattern, const char *name, int flags) {
#define IS_SEPARATOR(at) (flags & FNM_PATHNAME && *(at) == '/')
    const char *next = name, *after_star = NULL, *star_end = NULL;
    while (*next || *pattern) {
        bool hidden = flags & FNM_PERIOD && *next == '.' && (next == name || IS_SEPARATOR(next - 1));
        if (*pattern == '*') {
            if (hidden)
                return FNM_NOMATCH;
            after_star = ++pattern;
            star_end = next;
        } else if (*next && (pattern = match_one(pattern, *next, hidden || IS_SEPARATOR(next), flags))) {
            next++;
        } else if (after_star && *star_end && !IS_SEPARATOR(star_end)) {
            pattern = after_star;
            next = ++star_end;
        } else {
            return FNM_NOMATCH;
        }
    }
    return 0;
}

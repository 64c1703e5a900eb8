/* Wide input and output (C17 7.29.2, 7.29.3), and wcsftime. Streams carry UTF-8 in any locale. */
#include "../stdio/format.h"
#include "multibyte.h"
#include <time.h>

int fwide(FILE *stream, int mode) {
    if (!stream->orientation)
        stream->orientation = (signed char)((mode > 0) - (mode < 0));
    return stream->orientation;
}

wint_t fgetwc(FILE *stream) {
    fwide(stream, 1);
    mbstate_t state = {0};
    wchar_t character;
    size_t size = INCOMPLETE;
    for (int byte; size == INCOMPLETE; size = __utf8_decode(&character, &(char){(char)byte}, 1, &state))
        if ((byte = fgetc(stream)) == EOF && mbsinit(&state))
            return WEOF;
    if (size != INVALID)
        return character;
    stream->failed = true;
    return WEOF;
}
ALIAS(getwc, fgetwc);

wint_t getwchar(void) {
    return fgetwc(stdin);
}

wint_t ungetwc(wint_t character, FILE *stream) {
    fwide(stream, 1);
    char bytes[UTF8_LONGEST];
    int size = character == WEOF ? -1 : __utf8_encode(bytes, character);
    while (size > 0 && ungetc((unsigned char)bytes[size - 1], stream) != EOF)
        size--;
    return size ? WEOF : character;
}

wchar_t *fgetws(wchar_t *line, int room, FILE *stream) {
    int length = 0;
    while (length < room - 1 && (!length || line[length - 1] != '\n')) {
        wint_t character = fgetwc(stream);
        if (character == WEOF) {
            if (!length || !stream->at_end)
                return NULL;
            break;
        }
        line[length++] = character;
    }
    if (room <= 0)
        return NULL;
    line[length] = 0;
    return line;
}

wint_t fputwc(wchar_t character, FILE *stream) {
    fwide(stream, 1);
    char bytes[UTF8_LONGEST];
    int size = __utf8_encode(bytes, character);
    return size > 0 && fwrite(bytes, size, 1, stream) ? character : WEOF;
}
ALIAS(putwc, fputwc);

wint_t putwchar(wchar_t character) {
    return fputwc(character, stdout);
}

int fputws(const wchar_t *text, FILE *stream) {
    return fwprintf(stream, L"%ls", text) < 0 ? EOF : 1;
}

static int format_wide(struct sink *sink, const wchar_t *format, va_list arguments) {
    char *narrow_format = __utf8_from_wide(format);
    int count = narrow_format ? __format(sink, true, narrow_format, arguments) : -1;
    free(narrow_format);
    return count;
}

int vfwprintf(FILE *stream, const wchar_t *format, va_list arguments) {
    fwide(stream, 1);
    size_t lost = stream->bytes_lost;
    int count = format_wide(&stream->sink, format, arguments);
    return stream_finish(stream, lost) ? count : -1;
}

/* A sink with no room, so that every byte comes to `store_wide`. */
struct wide_array {
    struct sink sink;
    wchar_t *next;
    size_t room;
    mbstate_t state;
    bool failed;
};

static void store_wide(struct sink *sink, const char *data, size_t size) {
    struct wide_array *array = (struct wide_array *)sink;
    for (; size && !array->failed; size--, data++) {
        size_t used = array->room ? __utf8_decode(array->next, data, 1, &array->state) : INVALID;
        array->failed = used == INVALID;
        if (used == 1) {
            array->next++;
            array->room--;
        }
    }
}

int vswprintf(wchar_t *to, size_t room, const wchar_t *format, va_list arguments) {
    if (!room)
        return -1;
    struct wide_array array = {.sink.overflow = store_wide, .next = to, .room = room - 1};
    int count = format_wide(&array.sink, format, arguments);
    *array.next = 0;
    return array.failed ? -1 : count;
}

int vfwscanf(FILE *stream, const wchar_t *format, va_list arguments) {
    fwide(stream, 1);
    char *narrow_format = __utf8_from_wide(format);
    int count = narrow_format ? __scan(stream, true, narrow_format, arguments) : EOF;
    free(narrow_format);
    return count;
}

int vswscanf(const wchar_t *text, const wchar_t *format, va_list arguments) {
    char *narrow_text = __utf8_from_wide(text), *narrow_format = __utf8_from_wide(format);
    int count = narrow_text && narrow_format ? __scan_string(narrow_text, true, narrow_format, arguments) : EOF;
    free(narrow_text);
    free(narrow_format);
    return count;
}

int vwprintf(const wchar_t *format, va_list arguments) {
    return vfwprintf(stdout, format, arguments);
}

int vwscanf(const wchar_t *format, va_list arguments) {
    return vfwscanf(stdin, format, arguments);
}

int wprintf(const wchar_t *format, ...) {
    RETURN_WITH_ARGUMENTS(format, vfwprintf(stdout, format, arguments));
}

int fwprintf(FILE *stream, const wchar_t *format, ...) {
    RETURN_WITH_ARGUMENTS(format, vfwprintf(stream, format, arguments));
}

int swprintf(wchar_t *to, size_t room, const wchar_t *format, ...) {
    RETURN_WITH_ARGUMENTS(format, vswprintf(to, room, format, arguments));
}

int wscanf(const wchar_t *format, ...) {
    RETURN_WITH_ARGUMENTS(format, vfwscanf(stdin, format, arguments));
}

int fwscanf(FILE *stream, const wchar_t *format, ...) {
    RETURN_WITH_ARGUMENTS(format, vfwscanf(stream, format, arguments));
}

int swscanf(const wchar_t *text, const wchar_t *format, ...) {
    RETURN_WITH_ARGUMENTS(format, vswscanf(text, format, arguments));
}

SCANF_ALIASES(vswscanf);
SCANF_ALIASES(vfwscanf);
SCANF_ALIASES(vwscanf);
SCANF_ALIASES(swscanf);
SCANF_ALIASES(fwscanf);
SCANF_ALIASES(wscanf);

size_t wcsftime(wchar_t *to, size_t room, const wchar_t *format, const struct tm *time) {
    char *narrow_format = __utf8_from_wide(format), *text = calloc(room, UTF8_LONGEST);
    int count = 0;
    if (narrow_format && text && strftime(text, room * UTF8_LONGEST, narrow_format, time))
        count = swprintf(to, room, L"%s", text);
    free(narrow_format);
    free(text);
    return GREATER(count, 0);
}

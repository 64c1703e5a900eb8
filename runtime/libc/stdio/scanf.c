/* The scanf family. */
#include "format.h"

/* Reads a little at a time, so that scanning the start of a long string is quick. */
struct string_stream {
    FILE stream;
    const char *rest;
    char buffer[PUSHBACK_SIZE + 128];
};

static ssize_t read_string(FILE *stream, char *data, size_t size) {
    struct string_stream *string = (struct string_stream *)stream;
    size = __strnlen(string->rest, size);
    memcpy(data, string->rest, size);
    string->rest += size;
    return size;
}

int __scan_string(const char *text, bool wide, const char *format, va_list arguments) {
    static const struct device device = {.read = read_string};
    struct string_stream string;
    char *buffer = string.buffer + PUSHBACK_SIZE;
    string.stream = (FILE){
        .read_next = buffer,
        .read_end = buffer,
        .buffer = buffer,
        .buffer_end = string.buffer + sizeof string.buffer,
        .device = &device,
        .buffering = _IOFBF,
    };
    string.rest = text;
    return __scan(&string.stream, wide, format, arguments);
}

int vsscanf(const char *text, const char *format, va_list arguments) {
    return __scan_string(text, false, format, arguments);
}

int vfscanf(FILE *stream, const char *format, va_list arguments) {
    return __scan(stream, false, format, arguments);
}

int vscanf(const char *format, va_list arguments) {
    return __scan(stdin, false, format, arguments);
}

int sscanf(const char *text, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(format, __scan_string(text, false, format, arguments));
}

int fscanf(FILE *stream, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(format, __scan(stream, false, format, arguments));
}

int scanf(const char *format, ...) {
    RETURN_WITH_ARGUMENTS(format, __scan(stdin, false, format, arguments));
}

SCANF_ALIASES(vsscanf);
SCANF_ALIASES(vfscanf);
SCANF_ALIASES(vscanf);
SCANF_ALIASES(sscanf);
SCANF_ALIASES(fscanf);
SCANF_ALIASES(scanf);

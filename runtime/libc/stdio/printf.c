/* The printf family: each member gives the engine a sink. */
#include "format.h"

int vfprintf(FILE *stream, const char *format, va_list arguments) {
    size_t lost = stream->bytes_lost;
    int count = __format(&stream->sink, false, format, arguments);
    return stream_finish(stream, lost) ? count : -1;
}

int vprintf(const char *format, va_list arguments) {
    return vfprintf(stdout, format, arguments);
}

int fprintf(FILE *stream, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(format, vfprintf(stream, format, arguments));
}

int printf(const char *format, ...) {
    RETURN_WITH_ARGUMENTS(format, vfprintf(stdout, format, arguments));
}

static void keep_what_fits(struct sink *sink, const char *data, size_t size) {
    (void)size;
    memcpy(sink->next, data, sink->end - sink->next);
    sink->next = sink->end;
}

int vsnprintf(char *to, size_t size, const char *format, va_list arguments) {
    char nowhere;
    if (!size) {
        to = &nowhere;
        size = 1;
    }
    struct sink sink = {to, to + LESSER(size - 1, INT_MAX), keep_what_fits};
    int count = __format(&sink, false, format, arguments);
    *sink.next = 0;
    return count;
}

int vsprintf(char *to, const char *format, va_list arguments) {
    return vsnprintf(to, SIZE_MAX, format, arguments);
}

int snprintf(char *to, size_t size, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(format, vsnprintf(to, size, format, arguments));
}

int sprintf(char *to, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(format, vsnprintf(to, SIZE_MAX, format, arguments));
}

/* The engine reads a copy of the arguments, so they can be read twice. */
static int print_allocated(char **result, const char *format, va_list arguments) {
    char first_try[256];
    int count = vsnprintf(first_try, sizeof first_try, format, arguments);
    if (!(*result = count < 0 ? NULL : malloc(count + 1UL)))
        return -1;
    if ((size_t)count >= sizeof first_try)
        return vsnprintf(*result, count + 1UL, format, arguments);
    memcpy(*result, first_try, count + 1);
    return count;
}
ALIAS(vasprintf, print_allocated);

int asprintf(char **result, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(format, print_allocated(result, format, arguments));
}

static int print_to_descriptor(int fd, const char *format, va_list arguments) {
    char *text;
    int count = print_allocated(&text, format, arguments);
    for (int done = 0; done < count;) {
        long written = SYSCALL(write, fd, text + done, count - done);
        if (written < 0)
            count = -1;
        done += written;
    }
    free(text);
    return count;
}
ALIAS(vdprintf, print_to_descriptor);

int dprintf(int fd, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(format, print_to_descriptor(fd, format, arguments));
}

int strfromd(char *to, size_t size, const char *format, double value) {
    return snprintf(to, size, format, value);
}

int strfromf(char *to, size_t size, const char *format, float value) {
    return snprintf(to, size, format, (double)value);
}

/* Its format has no length modifier, so one is put in. */
int strfroml(char *to, size_t size, const char *format, long double value) {
    struct conversion conversion;
    __read_conversion(format + 1, &conversion);
    return snprintf(to, size, (char[]){'%', '.', '*', 'L', conversion.letter, 0}, conversion.precision, value);
}
ALIAS(strfromf128, strfroml);

char *gcvt(double value, int digits, char *to) {
    sprintf(to, "%.*g", LESSER(digits, __DBL_DECIMAL_DIG__), value);
    return to;
}

/* Messages on standard error that start with the program's name: assert, and <err.h>. */
#include "stream.h"
#include <err.h>

_Noreturn void __assert_fail(const char *condition, const char *file, unsigned line, const char *function) {
    fprintf(stderr, "%s: %s:%u: %s: Assertion `%s' failed.\n", __program_name, file, line, function, condition);
    abort();
}

static void report(bool with_error, const char *format, va_list arguments) {
    const char *error = with_error ? strerror(errno) : "";
    fprintf(stderr, "%s: ", __program_name);
    if (format)
        vfprintf(stderr, format, arguments);
    fprintf(stderr, "%s%s\n", format && with_error ? ": " : "", error);
}

#define REPORT_ARGUMENTS(with_error)       \
    va_list arguments;                     \
    va_start(arguments, format);           \
    report(with_error, format, arguments); \
    va_end(arguments)

void vwarn(const char *format, va_list arguments) {
    report(true, format, arguments);
}

void vwarnx(const char *format, va_list arguments) {
    report(false, format, arguments);
}

void verr(int status, const char *format, va_list arguments) {
    report(true, format, arguments);
    exit(status);
}

void verrx(int status, const char *format, va_list arguments) {
    report(false, format, arguments);
    exit(status);
}

void warn(const char *format, ...) {
    REPORT_ARGUMENTS(true);
}

void warnx(const char *format, ...) {
    REPORT_ARGUMENTS(false);
}

void err(int status, const char *format, ...) {
    REPORT_ARGUMENTS(true);
    exit(status);
}

void errx(int status, const char *format, ...) {
    REPORT_ARGUMENTS(false);
    exit(status);
}

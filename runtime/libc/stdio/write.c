/* Writing characters, lines and blocks (C17 7.21.7, 7.21.8). */
#include "stream.h"

static bool write_all(FILE *stream, const char *data, size_t size) {
    size_t lost = stream->bytes_lost;
    sink_write(&stream->sink, data, size);
    return stream_finish(stream, lost);
}

static int put_slowly(char byte, FILE *stream) {
    return write_all(stream, &byte, 1) ? (unsigned char)byte : EOF;
}

INLINE int put_byte(int byte, FILE *stream) {
    char *next = stream->sink.next;
    if (next >= stream->put_end)
        return put_slowly((char)byte, stream);
    stream->sink.next = next + 1;
    *next = (char)byte;
    return (unsigned char)byte;
}

int fputc(int byte, FILE *stream) {
    return put_byte(byte, stream);
}
ALIAS(putc, fputc);
ALIAS(putc_unlocked, fputc);
ALIAS(fputc_unlocked, fputc);
ALIAS(_IO_putc, fputc);

int putchar(int byte) {
    return put_byte(byte, stdout);
}
ALIAS(putchar_unlocked, putchar);

int fputs(const char *text, FILE *stream) {
    return write_all(stream, text, strlen(text)) ? 1 : EOF;
}
ALIAS(fputs_unlocked, fputs);

int puts(const char *text) {
    FILE *stream = stdout;
    size_t length = strlen(text), lost = stream->bytes_lost;
    sink_write(&stream->sink, text, length);
    put_byte('\n', stream);
    return stream->bytes_lost == lost ? (int)LESSER(length + 1, INT_MAX) : EOF;
}

size_t fwrite(const void *data, size_t size, size_t count, FILE *stream) {
    size_t total = size * count, lost = stream->bytes_lost;
    if (write_all(stream, data, total))
        return size ? count : 0;
    lost = stream->bytes_lost - lost;
    return lost < total ? (total - lost) / size : 0;
}
ALIAS(fwrite_unlocked, fwrite);

/* Reading characters, lines and blocks (C17 7.21.7, 7.21.8). */
#include "stream.h"

static int refill_and_take(FILE *stream) {
    int byte = __stream_refill(stream);
    if (byte != EOF)
        stream->read_next++;
    return byte;
}

INLINE int take_byte(FILE *stream) {
    char *next = stream->read_next;
    if (next == stream->read_end)
        return refill_and_take(stream);
    stream->read_next = next + 1;
    return (unsigned char)*next;
}

int fgetc(FILE *stream) {
    return take_byte(stream);
}
ALIAS(getc, fgetc);
ALIAS(getc_unlocked, fgetc);
ALIAS(fgetc_unlocked, fgetc);
ALIAS(_IO_getc, fgetc);

int getchar(void) {
    return take_byte(stdin);
}
ALIAS(getchar_unlocked, getchar);

int ungetc(int byte, FILE *stream) {
    if (byte == EOF || !__stream_start_reading(stream) || stream->read_next == stream->buffer - PUSHBACK_SIZE)
        return EOF;
    *--stream->read_next = (char)byte;
    stream->at_end = false;
    return (unsigned char)byte;
}

size_t fread(void *data, size_t size, size_t count, FILE *stream) {
    size_t total = size * count, left = total;
    char *to = data;
    while (left) {
        size_t part = stream->read_end - stream->read_next;
        if (part) {
            part = LESSER(part, left);
            memcpy(to, stream->read_next, part);
            stream->read_next += part;
        } else if (left >= BUFFER_SIZE || stream->buffering == _IONBF ? !(part = __stream_read_device(stream, to, left))
                                                                      : __stream_refill(stream) == EOF) {
            return (total - left) / size;
        }
        to += part;
        left -= part;
    }
    return size ? count : 0;
}
ALIAS(fread_unlocked, fread);

/* Copies up to `room` bytes, stopping after the delimiter. Returns how many, or -1 on an error. */
static ssize_t read_until(FILE *stream, int delimiter, char *to, size_t room) {
    size_t length = 0;
    while (length < room) {
        if (stream_peek(stream) == EOF)
            return stream->at_end || (length && errno == EAGAIN) ? (ssize_t)length : -1;
        char *from = stream->read_next;
        size_t part = LESSER((size_t)(stream->read_end - from), room - length);
        char *found = memchr(from, delimiter, part);
        if (found)
            part = found + 1 - from;
        memcpy(to + length, from, part);
        stream->read_next = from + part;
        length += part;
        if (found)
            break;
    }
    return length;
}

char *fgets(char *line, int size, FILE *stream) {
    if (size <= 0)
        return NULL;
    ssize_t length = read_until(stream, '\n', line, size - 1);
    if (length < 0 || (!length && size > 1))
        return NULL;
    line[length] = 0;
    return line;
}
ALIAS(fgets_unlocked, fgets);

/* C11 removed it; programs in earlier dialects still call it. */
char *gets(char *line) {
    ssize_t length = read_until(stdin, '\n', line, SSIZE_MAX);
    if (length <= 0)
        return NULL;
    line[length - (line[length - 1] == '\n')] = 0;
    return line;
}

ssize_t __getdelim(char **line, size_t *capacity, int delimiter, FILE *stream) {
    if (!line || !capacity)
        return __fail(EINVAL);
    if (!*line)
        *capacity = 0;
    for (size_t length = 0;;) {
        if (*capacity < length + 2) {
            size_t larger = 2 * *capacity + 120;
            char *grown = realloc(*line, larger);
            if (!grown) {
                stream->failed = true;
                return -1;
            }
            *line = grown;
            *capacity = larger;
        }
        size_t room = *capacity - length - 1;
        ssize_t part = read_until(stream, delimiter, *line + length, room);
        if (part < 0 || !(length += part))
            return -1;
        (*line)[length] = 0;
        if ((size_t)part < room || (*line)[length - 1] == (char)delimiter)
            return length;
    }
}
ALIAS(getdelim, __getdelim);

ssize_t getline(char **line, size_t *capacity, FILE *stream) {
    return __getdelim(line, capacity, '\n', stream);
}

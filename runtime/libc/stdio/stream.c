/* The life and the buffer of a stream, and the three standard ones. */
#include "stream.h"
#include <fcntl.h>

static ssize_t read_file(FILE *stream, char *data, size_t size) {
    return SYSCALL(read, stream->fd, data, size);
}

static ssize_t write_file(FILE *stream, const char *data, size_t size) {
    return SYSCALL(write, stream->fd, data, size);
}

static off_t seek_file(FILE *stream, off_t offset, int whence) {
    return SYSCALL(lseek, stream->fd, offset, whence);
}

static int close_file(FILE *stream) {
    return SYSCALL(close, stream->fd);
}

const struct device __file_device = {read_file, write_file, seek_file, close_file};

static void overflow(struct sink *sink, const char *data, size_t size);

static char standard_buffers[3][PUSHBACK_SIZE + BUFFER_SIZE];
#define STANDARD_STREAM(number, initial_buffering)                            \
    {                                                                         \
        .sink.overflow = overflow,                                            \
        .buffer = standard_buffers[number] + PUSHBACK_SIZE,                   \
        .buffer_end = standard_buffers[number] + PUSHBACK_SIZE + BUFFER_SIZE, \
        .device = &__file_device,                                             \
        .own_buffer = standard_buffers[number] + PUSHBACK_SIZE,               \
        .fd = number,                                                         \
        .buffering = initial_buffering,                                       \
        .readable = number == 0,                                              \
        .writable = number != 0,                                              \
    }
static FILE standard_streams[] = {
    STANDARD_STREAM(0, BUFFERING_UNDECIDED),
    STANDARD_STREAM(1, BUFFERING_UNDECIDED),
    STANDARD_STREAM(2, _IONBF),
};
FILE *stdin = &standard_streams[0], *stdout = &standard_streams[1], *stderr = &standard_streams[2];
static FILE *open_streams; /* all the others */

void __stream_reset(FILE *stream, int open_flags) {
    stream->readable = (open_flags & O_ACCMODE) != O_WRONLY;
    stream->writable = (open_flags & O_ACCMODE) != O_RDONLY;
    stream->appends = open_flags & O_APPEND;
    stream->buffering = BUFFERING_UNDECIDED;
    stream->at_end = stream->failed = false;
    stream->orientation = 0;
    stream->read_next = stream->read_end = NULL;
}

/* `size` is that of FILE, or of a device's structure that starts with one. */
FILE *__stream_create(size_t size, const struct device *device, int open_flags) {
    FILE *stream = malloc(size + PUSHBACK_SIZE + BUFFER_SIZE);
    if (!stream)
        return NULL;
    memset(stream, 0, size);
    stream->sink.overflow = overflow;
    stream->buffer = stream->own_buffer = (char *)stream + size + PUSHBACK_SIZE;
    stream->buffer_end = stream->buffer + BUFFER_SIZE;
    stream->device = device;
    stream->fd = -1;
    __stream_reset(stream, open_flags);

    stream->next_open = open_streams;
    if (open_streams)
        open_streams->link = &stream->next_open;
    stream->link = &open_streams;
    return open_streams = stream;
}

int fclose(FILE *stream) {
    int result = __stream_flush(stream) | stream->device->close(stream);
    if (stream->link) {
        *stream->link = stream->next_open;
        if (stream->next_open)
            stream->next_open->link = stream->link;
        free(stream);
    } else {
        stream->fd = -1;
        stream->readable = stream->writable = false;
    }
    return result;
}

static void lose_output(FILE *stream, size_t size) {
    stream->failed = true;
    stream->bytes_lost += size;
}

static bool write_device(FILE *stream, const char *data, size_t size) {
    while (size) {
        ssize_t written = stream->device->write(stream, data, size);
        if (written <= 0) {
            lose_output(stream, size);
            return false;
        }
        data += written;
        size -= written;
    }
    return true;
}

static bool write_buffer(FILE *stream) {
    size_t size = stream->sink.next - stream->buffer;
    stream->sink.next = stream->buffer;
    return write_device(stream, stream->buffer, size);
}

/* Brings the device to the stream's position. Input that cannot be given back stays buffered. */
int __stream_flush(FILE *stream) {
    if (stream->sink.next) {
        bool written = write_buffer(stream);
        stream->sink.next = stream->sink.end = stream->put_end = NULL;
        return written ? 0 : EOF;
    }
    ptrdiff_t unread = stream->read_end - stream->read_next;
    int error = errno;
    if (!unread || stream->device->seek(stream, -unread, SEEK_CUR) >= 0)
        stream->read_next = stream->read_end = NULL;
    errno = error;
    return 0;
}

static int flush_all(bool input_too) {
    int result = 0;
    for (FILE *stream = open_streams; stream; stream = stream->next_open)
        if (stream->sink.next || input_too)
            result |= __stream_flush(stream);
    for (size_t fd = input_too ? 0 : 1; fd < COUNT_OF(standard_streams); fd++)
        result |= __stream_flush(&standard_streams[fd]);
    return result;
}

static void flush_at_exit(void) {
    flush_all(true);
}

int fflush(FILE *stream) {
    return stream ? __stream_flush(stream) : flush_all(false);
}
ALIAS(fflush_unlocked, fflush);

/* Prepares for a change of direction, or the first use. */
static bool turn(FILE *stream, bool allowed) {
    if (!allowed) {
        stream->failed = true;
        errno = EBADF;
        return false;
    }
    __flush_at_exit = flush_at_exit;
    if (stream->buffering == BUFFERING_UNDECIDED) {
        int error = errno;
        stream->buffering = __is_terminal(stream->fd) ? _IOLBF : _IOFBF;
        errno = error;
    }
    if (!stream->orientation)
        stream->orientation = -1;
    return !__stream_flush(stream);
}

static void overflow(struct sink *sink, const char *data, size_t size) {
    FILE *stream = (FILE *)sink;
    if (!(sink->next ? write_buffer(stream) : turn(stream, stream->writable))) {
        lose_output(stream, size);
        return;
    }
    stream->read_next = stream->read_end = NULL;
    sink->next = stream->buffer;
    sink->end = stream->buffer_end;
    stream->put_end = stream->buffering == _IOFBF ? sink->end : NULL;
    if (size < (size_t)(sink->end - sink->next))
        sink->next = (char *)memcpy(sink->next, data, size) + size;
    else
        write_device(stream, data, size);
}

/* Sends what an unbuffered stream holds, or the whole lines of a line-buffered one. */
void __stream_finish_output(FILE *stream) {
    char *end = stream->sink.next;
    if (!end)
        return;
    if (stream->buffering == _IONBF) {
        write_buffer(stream);
    } else if (memchr(stream->buffer, '\n', end - stream->buffer)) {
        char *rest = end;
        while (rest[-1] != '\n')
            rest--;
        stream->sink.next = rest;
        write_buffer(stream);
        stream->sink.next = (char *)memmove(stream->buffer, rest, end - rest) + (end - rest);
    }
}

bool __stream_start_reading(FILE *stream) {
    if (stream->read_end)
        return true;
    if (!turn(stream, stream->readable))
        return false;
    stream->read_next = stream->read_end = stream->buffer;
    return true;
}

/* Returns zero at the end or on an error, having set the indicator. */
size_t __stream_read_device(FILE *stream, char *data, size_t size) {
    if (!__stream_start_reading(stream) || stream->at_end)
        return 0;
    /* A prompt appears before the program waits for its answer (C17 7.21.3p3). */
    if (stream->buffering != _IOFBF && standard_streams[1].buffering == _IOLBF)
        __stream_flush(&standard_streams[1]);
    ssize_t count = stream->device->read(stream, data, size);
    if (count > 0)
        return count;
    if (count)
        stream->failed = true;
    else
        stream->at_end = true;
    return 0;
}

/* Fills the empty buffer. Returns its first byte, which stays unread, or EOF. */
int __stream_refill(FILE *stream) {
    size_t size = stream->buffering == _IONBF ? 1 : stream->buffer_end - stream->buffer;
    size_t count = __stream_read_device(stream, stream->buffer, size);
    if (!count)
        return EOF;
    stream->read_next = stream->buffer;
    stream->read_end = stream->buffer + count;
    return (unsigned char)*stream->buffer;
}

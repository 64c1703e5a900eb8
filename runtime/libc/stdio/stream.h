/* Streams.
 *
 * One buffer serves both directions. While a stream is not reading its read pointers are null, and
 * while it is not writing its write pointers are, so each fast path is one comparison. A stream
 * that is "unbuffered" still gathers the output of one call, to hand it over in one piece. */
#pragma once

#include "../internal.h"
#include <stdio.h>

/* Somewhere for output to go. `overflow` takes all of the data that does not fit at `next`. */
struct sink {
    char *next, *end;
    void (*overflow)(struct sink *sink, const char *data, size_t size);
};

INLINE void sink_write(struct sink *sink, const char *data, size_t size) {
    char *next = sink->next;
    if (size <= (size_t)(sink->end - next)) {
        sink->next = next + size;
        memcpy(next, data, size);
    } else {
        sink->overflow(sink, data, size);
    }
}

/* What lies under a stream. Each function behaves like the system call of its name. */
struct device {
    ssize_t (*read)(FILE *stream, char *data, size_t size);
    ssize_t (*write)(FILE *stream, const char *data, size_t size);
    off_t (*seek)(FILE *stream, off_t offset, int whence);
    int (*close)(FILE *stream);
};

enum {
    BUFFER_SIZE = 8192,
    PUSHBACK_SIZE = 64, /* kept free before the buffer, for ungetc */
    BUFFERING_UNDECIDED = 3,
};

struct _IO_FILE {
    struct sink sink;
    char *put_end; /* sink.end if output is fully buffered, else null */
    char *read_next, *read_end;
    char *buffer, *buffer_end;
    char *own_buffer; /* `buffer`, unless setvbuf gave another */
    const struct device *device;
    int fd;
    int child; /* the process of popen */
    unsigned char buffering;
    signed char orientation;
    bool readable, writable, appends, at_end, failed;
    size_t bytes_lost; /* to write errors; a call that raises it has failed */
    FILE *next_open, **link;
};

/* stream.c */
extern const struct device __file_device;
FILE *__stream_create(size_t size, const struct device *device, int open_flags);
void __stream_reset(FILE *stream, int open_flags);
int __stream_flush(FILE *stream);
bool __stream_start_reading(FILE *stream);
size_t __stream_read_device(FILE *stream, char *data, size_t size);
int __stream_refill(FILE *stream);
void __stream_finish_output(FILE *stream);

/* open.c */
int __open_flags(const char *mode);

/* The next byte, which stays unread, or EOF. */
INLINE int stream_peek(FILE *stream) {
    return stream->read_next != stream->read_end ? (unsigned char)*stream->read_next : __stream_refill(stream);
}

/* Ends a call that wrote; tells whether all that it wrote was accepted. */
INLINE bool stream_finish(FILE *stream, size_t lost_before) {
    if (!stream->put_end)
        __stream_finish_output(stream);
    return stream->bytes_lost == lost_before;
}

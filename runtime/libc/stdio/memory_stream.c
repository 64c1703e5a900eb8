/* Streams over memory: fmemopen's fixed array, and open_memstream's growing one. */
#include "stream.h"
#include <fcntl.h>

struct memory_stream {
    FILE stream;
    char *data;
    size_t position, length, capacity;
    bool owns_data;
    char **published_data; /* only for open_memstream */
    size_t *published_length;
};

static void publish(struct memory_stream *memory) {
    if (memory->published_data) {
        *memory->published_data = memory->data;
        *memory->published_length = LESSER(memory->position, memory->length);
    }
}

static ssize_t read_memory(FILE *stream, char *data, size_t size) {
    struct memory_stream *memory = (struct memory_stream *)stream;
    size = memory->position < memory->length ? LESSER(size, memory->length - memory->position) : 0;
    memcpy(data, memory->data + memory->position, size);
    memory->position += size;
    return size;
}

static ssize_t write_memory(FILE *stream, const char *data, size_t size) {
    struct memory_stream *memory = (struct memory_stream *)stream;
    if (stream->appends)
        memory->position = memory->length;
    if (memory->published_data && memory->position + size >= memory->capacity) {
        size_t capacity = GREATER(2 * memory->capacity, memory->position + size + 1);
        char *grown = realloc(memory->data, capacity);
        if (!grown)
            return -1;
        memset(grown + memory->capacity, 0, capacity - memory->capacity);
        memory->data = grown;
        memory->capacity = capacity;
    }
    size = LESSER(size, memory->capacity - memory->position);
    if (!size)
        return __fail(ENOSPC);
    memcpy(memory->data + memory->position, data, size);
    memory->position += size;
    if (memory->position > memory->length) {
        memory->length = memory->position;
        if (memory->length < memory->capacity)
            memory->data[memory->length] = 0;
        else if (!stream->readable)
            memory->data[memory->length - 1] = 0;
    }
    publish(memory);
    return size;
}

static off_t seek_memory(FILE *stream, off_t offset, int whence) {
    struct memory_stream *memory = (struct memory_stream *)stream;
    size_t position = offset + (whence == SEEK_CUR ? memory->position : whence == SEEK_END ? memory->length : 0);
    if (position > (memory->published_data ? SSIZE_MAX : memory->capacity))
        return __fail(EINVAL);
    memory->position = position;
    publish(memory);
    return position;
}

static int close_memory(FILE *stream) {
    struct memory_stream *memory = (struct memory_stream *)stream;
    if (memory->published_data)
        memory->data[LESSER(memory->position, memory->length)] = 0;
    publish(memory);
    if (memory->owns_data)
        free(memory->data);
    return 0;
}

static struct memory_stream *create(char *data, size_t capacity, int flags) {
    static const struct device device = {read_memory, write_memory, seek_memory, close_memory};
    char *own_data = data ? NULL : calloc(1, capacity);
    FILE *stream = data || own_data ? __stream_create(sizeof(struct memory_stream), &device, flags) : NULL;
    if (!stream) {
        free(own_data);
        return NULL;
    }
    struct memory_stream *memory = (struct memory_stream *)stream;
    stream->buffering = _IOFBF;
    memory->data = data ? data : own_data;
    memory->capacity = capacity;
    return memory;
}

FILE *fmemopen(void *data, size_t capacity, const char *mode) {
    int flags = __open_flags(mode);
    struct memory_stream *memory = flags < 0 ? NULL : create(data, capacity, flags);
    if (!memory)
        return NULL;
    memory->owns_data = !data;
    if (*mode == 'r')
        memory->length = capacity;
    else if (*mode == 'a')
        memory->position = memory->length = __strnlen(memory->data, capacity);
    else if (capacity)
        memory->data[0] = 0;
    return &memory->stream;
}

FILE *open_memstream(char **data, size_t *length) {
    struct memory_stream *memory = create(NULL, 1, O_WRONLY);
    if (!memory)
        return NULL;
    memory->published_data = data;
    memory->published_length = length;
    publish(memory);
    return &memory->stream;
}

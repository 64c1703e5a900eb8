/* The position, buffering and indicators of a stream (C17 7.21.5.6, 7.21.9, 7.21.10). */
#include "stream.h"

int fseek(FILE *stream, long offset, int whence) {
    if (whence < SEEK_SET || whence > SEEK_END)
        return __fail(EINVAL);
    if (stream->sink.next && __stream_flush(stream))
        return -1;
    if (whence == SEEK_CUR)
        offset -= stream->read_end - stream->read_next;
    if (stream->device->seek(stream, offset, whence) < 0)
        return -1;
    stream->read_next = stream->read_end = NULL;
    stream->at_end = false;
    return 0;
}
ALIAS(fseeko, fseek);
ALIAS(fseeko64, fseek);

long ftell(FILE *stream) {
    ptrdiff_t pending = stream->sink.next ? stream->sink.next - stream->buffer : stream->read_next - stream->read_end;
    off_t position = stream->device->seek(stream, 0, stream->appends && pending > 0 ? SEEK_END : SEEK_CUR);
    return position < 0 ? -1 : position + pending;
}
ALIAS(ftello, ftell);
ALIAS(ftello64, ftell);

int fgetpos(FILE *stream, fpos_t *position) {
    *position = (fpos_t){.__pos = ftell(stream)};
    return position->__pos < 0 ? -1 : 0;
}
ALIAS(fgetpos64, fgetpos);

int fsetpos(FILE *stream, const fpos_t *position) {
    return fseek(stream, position->__pos, SEEK_SET);
}
ALIAS(fsetpos64, fsetpos);

void rewind(FILE *stream) {
    fseek(stream, 0, SEEK_SET);
    clearerr(stream);
}

/* The caller's array replaces the stream's own buffer only if it is larger. */
int setvbuf(FILE *stream, char *array, int buffering, size_t size) {
    if (buffering < _IOFBF || buffering > _IONBF)
        return __fail(EINVAL);
    if (__stream_flush(stream))
        return EOF;
    stream->buffering = buffering;
    if (stream->read_end)
        return 0;
    bool use_array = array && buffering != _IONBF && size > PUSHBACK_SIZE + BUFFER_SIZE;
    stream->buffer = use_array ? array + PUSHBACK_SIZE : stream->own_buffer;
    stream->buffer_end = use_array ? array + size : stream->own_buffer + BUFFER_SIZE;
    return 0;
}

void setbuf(FILE *stream, char *array) {
    setvbuf(stream, array, array ? _IOFBF : _IONBF, BUFSIZ);
}

void setbuffer(FILE *stream, char *array, size_t size) {
    setvbuf(stream, array, array ? _IOFBF : _IONBF, size);
}

void setlinebuf(FILE *stream) {
    setvbuf(stream, NULL, _IOLBF, 0);
}

void clearerr(FILE *stream) {
    stream->at_end = stream->failed = false;
}
ALIAS(clearerr_unlocked, clearerr);

int feof(FILE *stream) {
    return stream->at_end;
}
ALIAS(feof_unlocked, feof);

int ferror(FILE *stream) {
    return stream->failed;
}
ALIAS(ferror_unlocked, ferror);

int fileno(FILE *stream) {
    return stream->fd < 0 ? __fail(EBADF) : stream->fd;
}
ALIAS(fileno_unlocked, fileno);

/* The only thread always holds the lock. */
int ftrylockfile(FILE *stream) {
    (void)stream;
    return 0;
}
ALIAS(flockfile, ftrylockfile);
ALIAS(funlockfile, ftrylockfile);

#define _GNU_SOURCE
#include "check.h"
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

/* Random reads, writes and seeks, against an array. */
static void model(int buffering) {
    static char content[1 << 20], data[20000], array[30000];
    long position = 0, length = 0;
    FILE *file = tmpfile();
    CHECK(!setvbuf(file, buffering == _IOFBF ? array : NULL, buffering, sizeof array));
    for (int round = 0; round < 400; round++) {
        long target = below(length + 1) % 500000;
        int whence = below(3), writing = below(2);
        CHECK(!fseek(file, target - (whence == SEEK_CUR ? position : whence == SEEK_END ? length : 0), whence));
        position = target;
        for (int step = below(5); step--;) {
            long size = below(2) ? 1 : below(below(8) ? 300 : sizeof data), left = length - position;
            if (writing) {
                for (long index = 0; index < size; index++)
                    content[position + index] = (char)(index * 7 + round);
                CHECK(size == 1 ? fputc(content[position], file) != EOF
                                : fwrite(content + position, 1, size, file) == (size_t)size);
                length = size > left ? position + size : length;
            } else if (size == 1 && left) {
                CHECK(ungetc(fgetc(file), file) == (unsigned char)content[position] && ftell(file) == position);
                CHECK(getc(file) == (unsigned char)content[position]);
            } else {
                long got = fread(data, 1, size, file);
                CHECK(got == (size < left ? size : left) && !memcmp(data, content + position, got));
                CHECK(got == size || feof(file));
                size = got;
            }
            CHECK(ftell(file) == (position += size));
        }
    }
    CHECK(!ferror(file) && !fclose(file));
}

static long size_of(FILE *file) {
    struct stat status;
    CHECK(!fstat(fileno(file), &status));
    return status.st_size;
}

static void files(void) {
    char path[] = "/tmp/stream-XXXXXX", text[16], *line = NULL;
    size_t capacity = 0;
    FILE *file = fdopen(mkstemp(path), "w");
    setvbuf(file, NULL, _IOLBF, 0);
    CHECK(fputs("one", file) >= 0 && size_of(file) == 0 && fputs("\ntw", file) >= 0 && size_of(file) == 4);
    CHECK(fgetc(file) == EOF && ferror(file) && errno == EBADF);
    CHECK(freopen(path, "a+", file) == file && !ferror(file));
    CHECK(fprintf(file, "o\n%9000s\nend", "") == 9006 && ftell(file) == 9012);
    rewind(file);
    SAME(fgets(text, 3, file), "on");
    SAME(fgets(text, sizeof text, file), "e\n");
    fpos_t position;
    CHECK(!fgetpos(file, &position) && getline(&line, &capacity, file) == 4 && getline(&line, &capacity, file) == 9001);
    CHECK(getline(&line, &capacity, file) == 3 && !strcmp(line, "end") && getline(&line, &capacity, file) == -1);
    CHECK(feof(file) && !fgets(text, sizeof text, file) && ungetc('x', file) == 'x' && !feof(file) &&
          getc(file) == 'x');
    CHECK(!fsetpos(file, &position) && getc(file) == 't' && !fflush(file) && lseek(fileno(file), 0, SEEK_CUR) == 5);
    CHECK(!fclose(file) && !fopen(path, "wx") && errno == EEXIST && !fopen(path, "z") && errno == EINVAL);
    CHECK(freopen(path, "r", stdin) && fileno(stdin) == 0 && scanf("%s", text) == 1 && getchar() == '\n');
    CHECK(fputc('x', stdin) == EOF && fprintf(stdin, "x") < 0);
    CHECK(!remove(path) && !fopen(path, "r") && errno == ENOENT);

    file = fopen("/dev/full", "w");
    CHECK(fputs("lost", file) >= 0 && fflush(file) == EOF && errno == ENOSPC && ferror(file));
    CHECK(fwrite(line, 1, 9000, file) < 9000 && fputs("lost", file) >= 0 && fclose(file) == EOF);
}

static void memory(void) {
    char array[8] = "12 34", *grown;
    size_t length;
    int first, second;
    FILE *file = fmemopen(array, 5, "r");
    CHECK(fscanf(file, "%d%d", &first, &second) == 2 && first == 12 && second == 34 && feof(file) && !fclose(file));
    file = fmemopen(array, sizeof array, "w");
    CHECK(fputs("abc", file) >= 0 && !fclose(file) && !strcmp(array, "abc"));
    file = open_memstream(&grown, &length);
    CHECK(!fflush(file) && length == 0 && fprintf(file, "%20000d", 1) && !fflush(file) && length == 20000);
    CHECK(fputc('!', file) && !fclose(file) && length == 20001 && !strcmp(grown + 19999, "1!"));
}

int main(void) {
    model(_IOFBF);
    model(_IOLBF);
    model(_IONBF);
    files();
    memory();
    printf("flushed at exit");
}

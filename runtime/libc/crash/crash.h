/* The crash report of a program with debug information. The linker adds it to no other.
 * It runs in a damaged process, so it uses neither the heap nor stdio. */
#pragma once

#include "../internal.h"

/* Bytes of the executable. Reading past their end gives zeros. */
struct reader {
    const unsigned char *next, *end;
};

/* What the executable says of itself; a missing section is empty. */
struct image {
    struct reader symbols, symbol_names;
    struct reader info, abbreviations, lines, ranges, strings, line_strings;
    struct reader frames;
    uintptr_t frames_address;
};

struct symbol {
    const char *name;
    uintptr_t start, end;
};

/* A frame as the source has it. A missing part is null or zero. */
struct source_frame {
    const char *function, *directory, *file;
    uint64_t line;
};

enum { MOST_INLINED = 32, FRAME_POINTER = 29 };

void __crash_open_image(struct image *image);
struct symbol __crash_function_at(const struct image *image, uintptr_t address);
/* True only if the unwind rules say that the function has no frame record at this instruction. */
bool __crash_is_frameless(const struct image *image, uintptr_t address);

uint64_t __crash_read_fixed(struct reader *reader, size_t size);
uint64_t __crash_read_leb128(struct reader *reader, bool is_signed);
/* Splits off `size` bytes. */
struct reader __crash_take(struct reader *reader, uint64_t size);

struct value {
    uint64_t form, number;
    const char *text;
};
/* Empties the reader if the form is unknown. */
struct value __crash_read_form(const struct image *image, struct reader *reader, uint64_t form);

/* `table` is an offset in .debug_line. */
bool __crash_find_line(const struct image *image, uint64_t table, uintptr_t address, struct source_frame *frame);
void __crash_name_file(const struct image *image, uint64_t table, uint64_t file, struct source_frame *frame);

/* Fills in the function that holds the address, then each that is inlined there. Returns their number. */
int __crash_describe(const struct image *image, uintptr_t address, struct source_frame frames[MOST_INLINED]);

INLINE bool is_empty(struct reader reader) {
    return reader.next == reader.end;
}

INLINE struct reader from_offset(struct reader section, uint64_t offset) {
    __crash_take(&section, offset);
    return section;
}

INLINE uint64_t read_byte(struct reader *reader) {
    return is_empty(*reader) ? 0 : *reader->next++;
}

INLINE uint64_t read_unsigned(struct reader *reader) {
    return __crash_read_leb128(reader, false);
}

/* Splits off a unit, which starts with its length. */
INLINE struct reader take_unit(struct reader *section) {
    return __crash_take(section, __crash_read_fixed(section, 4));
}

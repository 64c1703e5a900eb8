/* The encodings of values in 32-bit DWARF (DWARF 5, 7.5.5 and 7.6). */
#include "crash.h"
#include "dwarf.h"

struct reader __crash_take(struct reader *reader, uint64_t size) {
    struct reader taken = {reader->next, reader->next + LESSER(size, (size_t)(reader->end - reader->next))};
    reader->next = taken.end;
    return taken;
}

uint64_t __crash_read_fixed(struct reader *reader, size_t size) {
    uint64_t value = 0;
    for (size_t index = 0; index < size; index++)
        value |= read_byte(reader) << 8 * index;
    return value;
}

uint64_t __crash_read_leb128(struct reader *reader, bool is_signed) {
    uint64_t value = 0, byte, weight = 1;
    do {
        byte = read_byte(reader);
        value |= (byte & 0x7f) * weight;
        weight <<= 7;
    } while (byte & 0x80);
    return is_signed && byte & 0x40 ? value - weight : value;
}

static const char *read_string(struct reader *reader) {
    const char *text = is_empty(*reader) ? NULL : (const char *)reader->next;
    while (read_byte(reader))
        continue;
    return text;
}

/* Zero for a form whose size varies. */
static size_t fixed_size(uint64_t form) {
    switch (form) {
    case DW_FORM_data1:
    case DW_FORM_flag:
    case DW_FORM_strx1:
        return 1;
    case DW_FORM_data2:
    case DW_FORM_strx2:
        return 2;
    case DW_FORM_strx3:
        return 3;
    case DW_FORM_data4:
    case DW_FORM_ref4:
    case DW_FORM_sec_offset:
        return 4;
    case DW_FORM_data8:
    case DW_FORM_addr:
        return 8;
    default:
        return 0;
    }
}

struct value __crash_read_form(const struct image *image, struct reader *reader, uint64_t form) {
    struct value value = {.form = form};
    switch (form) {
    case DW_FORM_flag_present:
        break;
    case DW_FORM_string:
        value.text = read_string(reader);
        break;
    case DW_FORM_strp:
    case DW_FORM_line_strp: {
        struct reader strings = form == DW_FORM_strp ? image->strings : image->line_strings;
        __crash_take(&strings, __crash_read_fixed(reader, 4));
        value.text = read_string(&strings);
        break;
    }
    case DW_FORM_udata:
    case DW_FORM_sdata:
    case DW_FORM_addrx:
    case DW_FORM_loclistx:
    case DW_FORM_rnglistx:
        value.number = __crash_read_leb128(reader, form == DW_FORM_sdata);
        break;
    case DW_FORM_exprloc:
        __crash_take(reader, read_unsigned(reader));
        break;
    case DW_FORM_block1:
        __crash_take(reader, read_byte(reader));
        break;
    case DW_FORM_data16:
        __crash_take(reader, 16);
        break;
    default:
        if (!fixed_size(form))
            reader->next = reader->end;
        value.number = __crash_read_fixed(reader, fixed_size(form));
    }
    return value;
}

/* Reads from .eh_frame whether a function has saved x29 by some instruction (DWARF 5, 6.4; LSB, "Exception Frames"). */
#include "crash.h"
#include "dwarf.h"

enum { PRIMARY_MASK = 0xc0 };

/* The bytes in one unit of a rule's distance. */
static uint64_t code_alignment(struct reader common_entry) {
    __crash_take(&common_entry, sizeof(uint32_t) + 1);
    while (read_byte(&common_entry)) {
    }
    return read_unsigned(&common_entry);
}

/* Follows the rules up to `offset`. Each remembered state takes a bit above the current one. */
static bool is_unsaved_at(struct reader rules, uint64_t alignment, uint64_t offset) {
    uint64_t saved = 0;
    for (uint64_t location = 0; location <= offset && !is_empty(rules);) {
        uint64_t code = read_byte(&rules), low = code & ~PRIMARY_MASK;
        switch (code & PRIMARY_MASK ? code & PRIMARY_MASK : code) {
        case DW_CFA_advance_loc:
            location += alignment * low;
            break;
        case DW_CFA_advance_loc1 ... DW_CFA_advance_loc4:
            location += alignment * __crash_read_fixed(&rules, 1 << (code - DW_CFA_advance_loc1));
            break;
        case DW_CFA_offset:
            saved |= low == FRAME_POINTER;
            read_unsigned(&rules);
            break;
        case DW_CFA_restore:
            if (low == FRAME_POINTER)
                saved &= ~(uint64_t)1;
            break;
        case DW_CFA_remember_state:
            saved = saved << 1 | (saved & 1);
            break;
        case DW_CFA_restore_state:
            saved >>= 1;
            break;
        case DW_CFA_def_cfa:
        case DW_CFA_offset_extended:
        case DW_CFA_offset_extended_sf:
            read_unsigned(&rules);
            read_unsigned(&rules);
            break;
        case DW_CFA_def_cfa_register:
        case DW_CFA_def_cfa_offset:
        case DW_CFA_restore_extended:
            read_unsigned(&rules);
            break;
        case DW_CFA_nop:
        case DW_CFA_AARCH64_negate_ra_state:
            break;
        default:
            return false;
        }
    }
    return !(saved & 1);
}

bool __crash_is_frameless(const struct image *image, uintptr_t address) {
    for (struct reader rest = image->frames; !is_empty(rest);) {
        struct reader entry = take_unit(&rest);
        uint64_t position = entry.next - image->frames.next, back = __crash_read_fixed(&entry, sizeof(uint32_t));
        /* Compilers give the start as four signed bytes, relative to themselves. */
        uintptr_t field = image->frames_address + position + sizeof(uint32_t);
        uint64_t offset = address - field - (int32_t)__crash_read_fixed(&entry, sizeof(int32_t));
        if (back && offset < __crash_read_fixed(&entry, sizeof(uint32_t))) {
            struct reader common = from_offset(image->frames, position - back);
            __crash_take(&entry, read_unsigned(&entry));
            return is_unsaved_at(entry, code_alignment(take_unit(&common)), offset);
        }
    }
    return false;
}

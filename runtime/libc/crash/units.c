/* Finds the compilation unit of an address, and the calls that were inlined there (DWARF 5, 3.3.8). */
#include "crash.h"
#include "dwarf.h"

enum { MOST_ABBREVIATIONS = 512 };

struct unit {
    const struct image *image;
    /* `whole` starts at the length, from which references count. */
    struct reader whole, entries;
    /* By code, where each abbreviation's tag is. */
    const unsigned char *abbreviations[MOST_ABBREVIATIONS];
};

struct entry {
    uint64_t tag, origin, call_file, call_line;
    struct value name, lines, low, high, ranges;
};

static void index_abbreviations(struct unit *unit, uint64_t offset) {
    struct reader table = from_offset(unit->image->abbreviations, offset);
    memset(unit->abbreviations, 0, sizeof unit->abbreviations);
    for (uint64_t code; (code = read_unsigned(&table));) {
        if (code < MOST_ABBREVIATIONS)
            unit->abbreviations[code] = table.next;
        read_unsigned(&table); /* the tag */
        read_byte(&table);     /* whether it has children */
        for (uint64_t attribute = 1; attribute;) {
            attribute = read_unsigned(&table);
            if (read_unsigned(&table) == DW_FORM_implicit_const)
                read_unsigned(&table);
        }
    }
}

/* Empties the reader if the entry cannot be read. */
static void read_entry(const struct unit *unit, struct reader *reader, struct entry *entry) {
    *entry = (struct entry){0};
    uint64_t code = read_unsigned(reader);
    if (code >= MOST_ABBREVIATIONS || !unit->abbreviations[code]) {
        reader->next = code ? reader->end : reader->next;
        return;
    }
    struct reader shape = {unit->abbreviations[code], unit->image->abbreviations.end};
    entry->tag = read_unsigned(&shape);
    read_byte(&shape);
    for (uint64_t attribute; (attribute = read_unsigned(&shape));) {
        uint64_t form = read_unsigned(&shape);
        struct value value = form == DW_FORM_implicit_const ? (struct value){form, read_unsigned(&shape), NULL}
                                                            : __crash_read_form(unit->image, reader, form);
        if (attribute == DW_AT_name)
            entry->name = value;
        else if (attribute == DW_AT_stmt_list)
            entry->lines = value;
        else if (attribute == DW_AT_low_pc)
            entry->low = value;
        else if (attribute == DW_AT_high_pc)
            entry->high = value;
        else if (attribute == DW_AT_ranges)
            entry->ranges = value;
        else if (attribute == DW_AT_abstract_origin)
            entry->origin = value.number;
        else if (attribute == DW_AT_call_file)
            entry->call_file = value.number;
        else if (attribute == DW_AT_call_line)
            entry->call_line = value.number;
    }
}

/* `base` is the unit's own address. */
static bool contains(const struct image *image, const struct entry *entry, uint64_t base, uintptr_t address) {
    if (entry->ranges.form != DW_FORM_sec_offset)
        return entry->low.form == DW_FORM_addr && address - entry->low.number < entry->high.number;
    for (struct reader list = from_offset(image->ranges, entry->ranges.number);;) {
        uint64_t kind = read_byte(&list), start, end;
        if (kind == DW_RLE_base_address) {
            base = __crash_read_fixed(&list, 8);
            continue;
        } else if (kind == DW_RLE_offset_pair) {
            start = base + read_unsigned(&list);
            end = base + read_unsigned(&list);
        } else if (kind == DW_RLE_start_length) {
            start = __crash_read_fixed(&list, 8);
            end = start + read_unsigned(&list);
        } else {
            return false;
        }
        if (start <= address && address < end)
            return true;
    }
}

/* An entry precedes its children, so the calls come outermost first. Each takes over the line found so far. */
static int add_inlined(struct unit *unit, const struct entry *root, uintptr_t address, struct source_frame *frames) {
    int count = 1;
    while (!is_empty(unit->entries) && count < MOST_INLINED) {
        struct entry call, origin;
        read_entry(unit, &unit->entries, &call);
        if (call.tag != DW_TAG_inlined_subroutine || !contains(unit->image, &call, root->low.number, address))
            continue;
        struct reader at_origin = from_offset(unit->whole, call.origin);
        read_entry(unit, &at_origin, &origin);
        struct source_frame *caller = &frames[count - 1], *callee = &frames[count++];
        *callee = *caller;
        callee->function = origin.name.text;
        caller->line = call.call_line;
        __crash_name_file(unit->image, root->lines.number, call.call_file, caller);
    }
    return count;
}

int __crash_describe(const struct image *image, uintptr_t address, struct source_frame frames[MOST_INLINED]) {
    frames[0] = (struct source_frame){.function = __crash_function_at(image, address).name};
    struct unit unit = {.image = image};
    for (struct reader section = image->info; frames[0].function && !is_empty(section);) {
        unit.whole = section;
        unit.entries = take_unit(&section);
        if (__crash_read_fixed(&unit.entries, 2) != DWARF_VERSION || read_byte(&unit.entries) != DW_UT_compile)
            continue;
        read_byte(&unit.entries); /* the size of an address */
        index_abbreviations(&unit, __crash_read_fixed(&unit.entries, 4));
        struct entry root;
        read_entry(&unit, &unit.entries, &root);
        if (root.lines.form && __crash_find_line(image, root.lines.number, address, frames))
            return add_inlined(&unit, &root, address, frames);
    }
    return 1;
}

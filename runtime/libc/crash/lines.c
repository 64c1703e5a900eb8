/* Looks addresses and files up in a line table (DWARF 5, 6.2). */
#include "crash.h"
#include "dwarf.h"

struct table {
    unsigned instruction_size, line_range, opcode_base;
    int line_base;
    /* `names` holds the directories, then the files. */
    struct reader operand_counts, names, program;
};

struct row {
    uint64_t address, file, line;
};

/* The program of a table in another version is empty. */
static struct table open_table(const struct image *image, uint64_t offset) {
    struct table table = {0};
    struct reader section = from_offset(image->lines, offset), unit = take_unit(&section);
    if (__crash_read_fixed(&unit, 2) != DWARF_VERSION)
        return table;
    __crash_take(&unit, 2); /* the sizes of addresses and segments */
    struct reader header = take_unit(&unit);
    table.instruction_size = read_byte(&header);
    __crash_take(&header, 2); /* operations per instruction, and default_is_stmt */
    table.line_base = (signed char)read_byte(&header);
    table.line_range = read_byte(&header);
    table.opcode_base = read_byte(&header);
    table.operand_counts = __crash_take(&header, table.opcode_base - 1);
    table.names = header;
    table.program = unit;
    return table;
}

/* Passes a list of directories or files, and returns the path of one. */
static const char *pick_entry(const struct image *image, struct reader *list, uint64_t wanted, uint64_t *directory) {
    uint64_t fields = read_byte(list);
    struct reader formats = *list;
    for (uint64_t index = 0; index < 2 * fields; index++)
        read_unsigned(list);
    const char *path = NULL;
    for (uint64_t entry = 0, count = read_unsigned(list); entry < count; entry++) {
        struct reader format = formats;
        for (uint64_t field = 0; field < fields; field++) {
            uint64_t content = read_unsigned(&format);
            struct value value = __crash_read_form(image, list, read_unsigned(&format));
            if (entry == wanted && content == DW_LNCT_path)
                path = value.text;
            if (entry == wanted && content == DW_LNCT_directory_index)
                *directory = value.number;
        }
    }
    return path;
}

void __crash_name_file(const struct image *image, uint64_t table, uint64_t file, struct source_frame *frame) {
    struct reader directories = open_table(image, table).names, files = directories;
    uint64_t directory = 0;
    pick_entry(image, &files, 0, &directory);
    frame->file = pick_entry(image, &files, file, &directory);
    /* The first directory is the compiler's own, from which the user named the file. */
    bool needs_directory = directory && frame->file && frame->file[0] != '/';
    frame->directory = needs_directory ? pick_entry(image, &directories, directory, &directory) : NULL;
}

enum outcome { NO_ROW, ROW, LAST_ROW };

static enum outcome step(struct table *table, struct row *row) {
    struct reader *program = &table->program;
    unsigned opcode = read_byte(program);
    if (opcode >= table->opcode_base) {
        row->address += (opcode - table->opcode_base) / table->line_range * table->instruction_size;
        row->line += table->line_base + (int)((opcode - table->opcode_base) % table->line_range);
        return ROW;
    }
    switch (opcode) {
    case 0: {
        struct reader extended = __crash_take(program, read_unsigned(program));
        uint64_t operation = read_byte(&extended);
        if (operation == DW_LNE_set_address)
            row->address = __crash_read_fixed(&extended, 8);
        return operation == DW_LNE_end_sequence ? LAST_ROW : NO_ROW;
    }
    case DW_LNS_copy:
        return ROW;
    case DW_LNS_advance_pc:
        row->address += read_unsigned(program) * table->instruction_size;
        break;
    case DW_LNS_advance_line:
        row->line += __crash_read_leb128(program, true);
        break;
    case DW_LNS_set_file:
        row->file = read_unsigned(program);
        break;
    case DW_LNS_const_add_pc:
        row->address += (255 - table->opcode_base) / table->line_range * table->instruction_size;
        break;
    case DW_LNS_fixed_advance_pc:
        row->address += __crash_read_fixed(program, 2);
        break;
    default:
        for (int operands = table->operand_counts.next[opcode - 1]; operands > 0; operands--)
            read_unsigned(program);
    }
    return NO_ROW;
}

bool __crash_find_line(const struct image *image, uint64_t offset, uintptr_t address, struct source_frame *frame) {
    static const struct row first = {0, 1, 1}, none = {UINT64_MAX, 0, 0};
    struct table table = open_table(image, offset);
    struct row row = first, previous = none;
    while (!is_empty(table.program)) {
        enum outcome outcome = step(&table, &row);
        if (outcome == NO_ROW)
            continue;
        if (previous.address <= address && address < row.address) {
            frame->line = previous.line;
            __crash_name_file(image, offset, previous.file, frame);
            return true;
        }
        previous = outcome == LAST_ROW ? none : row;
        row = outcome == LAST_ROW ? first : row;
    }
    return false;
}

/* Maps the running program's file, and finds its sections and functions. */
#include "crash.h"
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

struct elf_section {
    uint32_t name, type;
    uint64_t flags, address, offset, size;
    uint32_t link, info;
    uint64_t alignment, entry_size;
};
struct elf_symbol {
    uint32_t name;
    unsigned char info, other;
    uint16_t section;
    uint64_t value, size;
};
enum { STT_FUNC = 2, SYMBOL_TYPE_MASK = 15 };

static struct reader map_file(const char *path) {
    long file = RAW_SYSCALL(openat, AT_FDCWD, path, O_RDONLY);
    long size = RAW_SYSCALL(lseek, file, 0, SEEK_END);
    long start = RAW_SYSCALL(mmap, NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    RAW_SYSCALL(close, file);
    /* The path may name another file by now. */
    if (start < 0 || memcmp((void *)start, &__ehdr_start, sizeof __ehdr_start))
        return (struct reader){0};
    return (struct reader){(unsigned char *)start, (unsigned char *)start + size};
}

static struct elf_section find_header(struct reader file, const char *name) {
    const struct elf_section *sections = (const void *)(file.next + __ehdr_start.sections_offset);
    const char *names = (const char *)file.next + sections[__ehdr_start.section_names].offset;
    for (int index = 0; index < __ehdr_start.section_count; index++)
        if (!strcmp(names + sections[index].name, name))
            return sections[index];
    return (struct elf_section){0};
}

static struct reader find_section(struct reader file, const char *name) {
    struct elf_section header = find_header(file, name);
    struct reader rest = from_offset(file, header.offset);
    return __crash_take(&rest, header.size);
}

void __crash_open_image(struct image *image) {
    struct reader file = map_file("/proc/self/exe");
    if (is_empty(file))
        file = map_file((const char *)__getauxval(AT_EXECFN));
    *image = (struct image){0};
    if (is_empty(file) || !__ehdr_start.section_count)
        return;
    image->symbols = find_section(file, ".symtab");
    image->symbol_names = find_section(file, ".strtab");
    image->info = find_section(file, ".debug_info");
    image->abbreviations = find_section(file, ".debug_abbrev");
    image->lines = find_section(file, ".debug_line");
    image->ranges = find_section(file, ".debug_rnglists");
    image->strings = find_section(file, ".debug_str");
    image->line_strings = find_section(file, ".debug_line_str");
    image->frames = find_section(file, ".eh_frame");
    image->frames_address = find_header(file, ".eh_frame").address;
}

struct symbol __crash_function_at(const struct image *image, uintptr_t address) {
    const struct elf_symbol *symbol = (const void *)image->symbols.next, *end = (const void *)image->symbols.end;
    for (; symbol < end; symbol++)
        if ((symbol->info & SYMBOL_TYPE_MASK) == STT_FUNC && address - symbol->value < symbol->size)
            return (struct symbol){(const char *)image->symbol_names.next + symbol->name, symbol->value,
                                   symbol->value + symbol->size};
    return (struct symbol){0};
}

/* A qemu-user plugin that prints how many guest instructions ran. Debian ships no header for plugins, so the calls are
 * declared here; VERSION is that of the installed qemu's plugin interface. */
#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>

struct block;
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t plugin, void (*)(uint64_t, struct block *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct block *, void (*)(unsigned, void *), int flags, void *data);
void qemu_plugin_register_atexit_cb(uint64_t plugin, void (*)(uint64_t, void *), void *data);
size_t qemu_plugin_tb_n_insns(const struct block *);

int qemu_plugin_version = VERSION;
static uint64_t executed;

static void count(unsigned processor, void *instructions) {
    executed += (uintptr_t)instructions;
}

static void instrument(uint64_t plugin, struct block *block) {
    qemu_plugin_register_vcpu_tb_exec_cb(block, count, 0, (void *)qemu_plugin_tb_n_insns(block));
}

static void report(uint64_t plugin, void *data) {
    fprintf(stderr, "%" PRIu64 "\n", executed);
}

int qemu_plugin_install(uint64_t plugin, const void *information, int argc, char **argv) {
    qemu_plugin_register_vcpu_tb_trans_cb(plugin, instrument);
    qemu_plugin_register_atexit_cb(plugin, report, NULL);
    return 0;
}

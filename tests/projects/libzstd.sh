# shellcheck shell=sh
make -C programs zstd
make -C tests test-pool test-invalidDictionaries test-legacy QEMU_SYS=qemu-aarch64

# shellcheck shell=sh
make test
qemu-aarch64 test

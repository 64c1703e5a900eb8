# shellcheck shell=sh
CHOST=aarch64-linux-gnu ./configure
# It falls back to a static library without failing.
grep "^SHAREDLIB=libz.so" Makefile
make test QEMU_RUN=qemu-aarch64

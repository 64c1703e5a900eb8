# shellcheck shell=sh
build_zlib
export CPPFLAGS=-Izlib LDFLAGS=-Lzlib
make all test_programs
emulate_programs
make check

# shellcheck shell=sh
configure --disable-static
make
emulate_programs
make check

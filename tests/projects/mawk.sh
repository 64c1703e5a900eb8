# shellcheck shell=sh
configure
make
emulate_programs
make check

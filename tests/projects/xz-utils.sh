# shellcheck shell=sh
configure --disable-nls --disable-static --disable-doc
make
make check TESTS=
emulate_programs
make check

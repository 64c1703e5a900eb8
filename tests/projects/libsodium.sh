# shellcheck shell=sh
autoreconf --install
configure --disable-static
make
make check TESTS=
emulate_programs
make check

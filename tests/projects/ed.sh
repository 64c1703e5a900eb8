# shellcheck shell=sh
./configure CC="$CC"
make
emulate_programs
make check

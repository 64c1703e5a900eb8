# shellcheck shell=sh
make CC="$CC" AR="$AR" RANLIB="$RANLIB" bzip2 bzip2recover
emulate_programs
make test

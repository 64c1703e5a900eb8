# shellcheck shell=sh
# What the projects' recipes share. `scripts/projects` runs each in the top directory of fresh sources.

export LC_ALL=C
export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
export CC="mcc --sysroot=$QEMU_LD_PREFIX" AR=aarch64-linux-gnu-ar RANLIB=aarch64-linux-gnu-ranlib

configure() {
    sh ./configure --host=aarch64-linux-gnu --disable-dependency-tracking "$@"
}

# Builds in `out`.
cmake_build() {
    env -u CC cmake --toolchain "$REPOSITORY/examples/toolchains/mcc.cmake" -G Ninja -B out -DCMAKE_BUILD_TYPE=Release "$@"
    cmake --build out
}

cmake_test() {
    ctest --test-dir out --output-on-failure --no-tests=error "$@"
}

# For tests that know of no emulator: replaces each AArch64 executable by a script that runs it under qemu.
# The script keeps its date, so that make finds nothing to do.
emulate_programs() {
    find . -type f -perm -u+x -exec file --no-pad --separator ' ' {} + |
        awk '/ executable, ARM aarch64/ { print $1 }' | while read -r program; do
        hidden=$PWD/${program%/*}/.${program##*/}.elf
        mv "$program" "$hidden"
        # shellcheck disable=SC2016 # The script expands them.
        printf '#!/bin/sh\nexec qemu-aarch64 -0 "$0" "%s" "$@"\n' "$hidden" >"$program"
        chmod +x "$program"
        touch --reference="$hidden" "$program"
    done
}

# For a project that needs zlib: builds it in `zlib`.
build_zlib() {
    unpack zlib zlib
    (cd zlib && CHOST=aarch64-linux-gnu ./configure --static && make libz.a)
}

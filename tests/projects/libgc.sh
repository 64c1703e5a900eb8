# shellcheck shell=sh
# Forking among threads trips an assertion inside qemu 7.2, where incremental collection fails with GCC too.
cmake_build -Dbuild_tests=ON -Ddisable_handle_fork=ON
export GC_DISABLE_INCREMENTAL=1
# These two are long stress runs.
cmake_test --exclude-regex 'disclaim_bench|disclaim_weakmap_test'

# shellcheck shell=sh
# Under qemu 7.2, gctest fails with GCC too if it forks among its threads or collects incrementally.
cmake_build -Dbuild_tests=ON -Ddisable_handle_fork=ON
export GC_DISABLE_INCREMENTAL=1
# These two are long stress runs.
cmake_test --exclude-regex 'disclaim_bench|disclaim_weakmap_test'

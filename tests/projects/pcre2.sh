# shellcheck shell=sh
cmake_build -DPCRE2_SUPPORT_JIT=ON
emulate_programs
cmake_test

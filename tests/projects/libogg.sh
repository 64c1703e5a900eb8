# shellcheck shell=sh
cmake_build -DBUILD_TESTING=ON
emulate_programs
cmake_test

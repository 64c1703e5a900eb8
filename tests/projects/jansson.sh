# shellcheck shell=sh
cmake_build -DJANSSON_BUILD_DOCS=OFF
emulate_programs
cmake_test

# shellcheck shell=sh
cmake_build -DENABLE_CJSON_UTILS=ON
emulate_programs
cmake_test

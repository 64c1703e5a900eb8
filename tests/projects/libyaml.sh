# shellcheck shell=sh
cmake_build
cmake_test

# shellcheck shell=sh
# By default it expects the pixels of fused multiply-adds, which mcc makes only on request.
cmake_build -DENABLE_STATIC=OFF -DWITH_TURBOJPEG=OFF -DFLOATTEST=no-fp-contract
cmake_test

# Cross-compiles for AArch64 Linux with mcc:
#   cmake --toolchain mcc.cmake -S . -B build
# Add -DMCC_SYSROOT=DIR for another system's libraries, or -DMCC_SYSROOT= for mcc's own runtime.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER mcc)
# CMake cannot derive this prefix of ar, ranlib and strip from the compiler's name.
set(_CMAKE_TOOLCHAIN_PREFIX aarch64-linux-gnu-)

set(MCC_SYSROOT /usr/aarch64-linux-gnu CACHE PATH "The target's C library; empty for mcc's own")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES MCC_SYSROOT)
if(MCC_SYSROOT)
  set(CMAKE_SYSROOT "${MCC_SYSROOT}")
  set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L "${MCC_SYSROOT}")
else()
  # No library of the host may be mistaken for one of the target.
  list(APPEND CMAKE_FIND_ROOT_PATH "${CMAKE_BINARY_DIR}")
  set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64)
endif()

set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

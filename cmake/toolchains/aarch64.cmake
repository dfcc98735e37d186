# Linux on AArch64, built by Debian's cross compiler and run by qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
# A named core, as qemu's default has pointer authentication and SVE, which it emulates slowly.
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu)
set(cross_platform aarch64)
include(${CMAKE_CURRENT_LIST_DIR}/cross_root.cmake)

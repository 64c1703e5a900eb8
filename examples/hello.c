/* mcc examples/hello.c -o hello && qemu-aarch64 hello */
#include <stdio.h>

int main(void) {
    printf("Hello from %d-bit Arm!\n", (int)sizeof(void *) * 8);
}

/* Debian's wasi-libc has no setjmp. Clang turns these calls into WebAssembly exceptions, with the help of libc.c. */
#pragma once

typedef struct { void *slots[4]; } jmp_buf[1];

int setjmp(jmp_buf) __attribute__((returns_twice));
_Noreturn void longjmp(jmp_buf, int);

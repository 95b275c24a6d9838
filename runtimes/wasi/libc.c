/* What Lua and Rust's standard library expect of wasi-libc, and Debian's lacks. */
#include <errno.h>
#include <stddef.h>
#include <stdint.h>

/* Clang calls the next three functions in place of setjmp and longjmp. This is what it needs of a jmp_buf. */
struct jump {
  void *invocation;
  uint32_t label;
  struct { void *buffer; int value; } thrown;
};

void __wasm_setjmp(struct jump *jump, uint32_t label, void *invocation) {
  jump->invocation = invocation;
  jump->label = label;
}

uint32_t __wasm_setjmp_test(struct jump *jump, void *invocation) {
  return jump->invocation == invocation ? jump->label : 0;
}

void __wasm_longjmp(struct jump *jump, int value) {
  enum { LONGJMP_TAG = 1 };
  jump->thrown.buffer = jump;
  jump->thrown.value = value ? value : 1;
  __builtin_wasm_throw(LONGJMP_TAG, &jump->thrown);
}

/* From LLVM 22, the library has to define that tag. */
__asm__(".globl __c_longjmp\n.tagtype __c_longjmp i32\n__c_longjmp:\n");

int *__errno_location(void) { return &errno; }

/* A page has no files and no threads. */
char *realpath(const char *path, char *resolved) { errno = ENOENT; return NULL; }
int chmod(const char *path, unsigned mode) { errno = ENOENT; return -1; }
int pthread_attr_init(void *attributes) { return 0; }
int pthread_attr_setstacksize(void *attributes, size_t bytes) { return 0; }
int pthread_attr_destroy(void *attributes) { return 0; }
int pthread_create(void *thread, const void *attributes, void *(*run)(void *), void *argument) { return ENOTSUP; }
int pthread_join(void *thread, void **result) { return ESRCH; }
int pthread_detach(void *thread) { return ESRCH; }

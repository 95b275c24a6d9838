/* hotcart's settings for Lua, which build.rs passes as LUA_USER_H. Lua's own source is unchanged. */

#include <setjmp.h>
#include <stdio.h>

/* heap.rs aligns blocks to 8 bytes. */
_Static_assert(_Alignof(union { LUAI_MAXALIGN; }) <= 8, "Lua needs more alignment than the heap gives");

/* The C library's pow differs in the last bit between systems, and between CPUs on one system. */
double hotcart_pow(double x, double y);
#define luai_numpow(L, a, b) ((void)L, hotcart_pow(a, b))

/* The sign of a NaN depends on the CPU, and its spelling on the C library, so each is written as "nan". */
int hotcart_format_float(char *buffer, size_t size, const char *format, double number);
#undef l_sprintf
#define l_sprintf(buffer, size, format, item) \
  _Generic((item), double: hotcart_format_float, default: snprintf)(buffer, size, format, item)

/* Lua calls no message handler when memory runs out, so this is the last moment at which the line is known. */
void hotcart_out_of_memory(lua_State *L);
#if defined(LUA_USE_POSIX) && !defined(__wasi__)
#define hotcart_jump(name) _##name
#else
#define hotcart_jump(name) name
#endif
#define LUAI_THROW(L, c) \
  ((c)->status == LUA_ERRMEM ? hotcart_out_of_memory(L) : (void)0, hotcart_jump(longjmp)((c)->b, 1))
#define LUAI_TRY(L, c, a) \
  if (hotcart_jump(setjmp)((c)->b) == 0) { a }
#define luai_jmpbuf jmp_buf

/* The watchdog must not be left with the address of a coroutine that has gone. */
void hotcart_free_thread(lua_State *L, lua_State *freed);
#define luai_userstatefree hotcart_free_thread

#if defined(lapi_c)
#include "keys.h"
#endif

/* Finding a field by its name is the interpreter's commonest call, and is in another file. This one can be inlined. */
#if defined(lvm_c)
#include "lstate.h"
#include "ltable.h"

static inline const TValue *hotcart_field(const Table *table, const TString *name) {
  static const TValue absent = {ABSTKEYCONSTANT};
  for (const Node *node = gnode(table, lmod(name->hash, sizenode(table)));; node += gnext(node)) {
    if (l_likely(keyisshrstr(node) && keystrval(node) == name)) return gval(node);
    if (gnext(node) == 0) return &absent;
  }
}
#define luaH_getshortstr hotcart_field
#endif

/* Compiled once, as a part of lobject.c. */
#if defined(lobject_c)
#include <stdlib.h>
#include <string.h>

int hotcart_format_float(char *buffer, size_t size, const char *format, double number) {
  if (number == number) return snprintf(buffer, size, format, number);
  size_t flags = strspn(format + 1, "-+ #0");
  int width = atoi(format + 1 + flags);
  return snprintf(buffer, size, "%*s", memchr(format + 1, '-', flags) ? -width : width, "nan");
}
#endif

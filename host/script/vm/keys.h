/* Reads a table's keys straight from Lua's own structures, for keys.rs. Through the public API, each key costs a hash
   lookup and several calls. config.h has this compiled as a part of lapi.c. Nothing here allocates or raises an error. */

#include "lobject.h"
#include "lstate.h"
#include "ltable.h"
#include "lvm.h"

/* `Found` in keys.rs. */
typedef struct {
  int kind;
  lua_Integer integer;
  const char *text;
  size_t length;
} hotcart_Found;

enum { HOTCART_OTHER, HOTCART_INTEGER, HOTCART_STRING };

/* Places count from 1, through the array part and then the nodes. This gives the first that has an entry after `place`,
   or 0. */
size_t hotcart_find_key(const Table *table, size_t place, hotcart_Found *found) {
  size_t items = luaH_realasize(table);
  while (place < items) {
    if (isempty(&table->array[place++])) continue;
    *found = (hotcart_Found){.kind = HOTCART_INTEGER, .integer = (lua_Integer)place};
    return place;
  }
  while (place - items < (size_t)sizenode(table)) {
    const Node *node = gnode(table, place++ - items);
    if (isempty(gval(node))) continue;
    if (keyisinteger(node)) {
      *found = (hotcart_Found){.kind = HOTCART_INTEGER, .integer = keyival(node)};
    } else if (novariant(keytt(node)) == LUA_TSTRING) {
      const TString *text = keystrval(node);
      *found = (hotcart_Found){.kind = HOTCART_STRING, .text = getstr(text), .length = tsslen(text)};
    } else {
      found->kind = HOTCART_OTHER;
    }
    return place;
  }
  return 0;
}

/* Pushes the key at `place`, or nil if there is no entry. */
void hotcart_push_key(lua_State *L, const Table *table, size_t place) {
  size_t items = luaH_realasize(table), node = place - items - 1;
  TValue *key = s2v(L->top.p++);
  if (place - 1 < items && !isempty(&table->array[place - 1])) {
    setivalue(key, (lua_Integer)place);
  } else if (node < (size_t)sizenode(table) && !isempty(gval(gnode(table, node)))) {
    getnodekey(L, key, gnode(table, node));
  } else {
    setnilvalue(key);
  }
}

/* The iterators of `pairs`. Their upvalues are a counter, their table, and then any keys or a list of them. Stock `pairs`
   gives `next`, and libraries count on that. So each falls back to `next` if called with a different table or key. */

int hotcart_next(lua_State *L);

enum { HOTCART_COUNTER, HOTCART_TABLE, HOTCART_KEYS };

static inline CClosure *hotcart_iterator(lua_State *L) { return clCvalue(s2v(L->ci->func.p)); }

static inline const TValue *hotcart_argument(lua_State *L, int position) {
  return L->ci->func.p + position < L->top.p ? s2v(L->ci->func.p + position) : &G(L)->nilvalue;
}

/* The first argument, if it is the iterator's own table. */
static inline Table *hotcart_own_table(lua_State *L) {
  const TValue *given = hotcart_argument(L, 1), *own = &hotcart_iterator(L)->upvalue[HOTCART_TABLE];
  return ttistable(given) && ttistable(own) && hvalue(given) == hvalue(own) ? hvalue(own) : NULL;
}

static inline int hotcart_return_entry(lua_State *L, const TValue *key, const TValue *value) {
  setobj2s(L, L->top.p, key);
  setobj2s(L, L->top.p + 1, value);
  L->top.p += 2;
  return 2;
}

/* Steps from 1 to its counter. */
int hotcart_step_list(lua_State *L) {
  Table *table = hotcart_own_table(L);
  const TValue *last = hotcart_argument(L, 2);
  if (!table || !(ttisnil(last) || ttisinteger(last))) return hotcart_next(L);
  lua_Integer number = ttisinteger(last) && ivalue(last) > 0 ? ivalue(last) : 0;
  while (number < ivalue(&hotcart_iterator(L)->upvalue[HOTCART_COUNTER])) {
    const TValue *value = luaH_getint(table, ++number);
    TValue key;
    setivalue(&key, number);
    if (!isempty(value)) return hotcart_return_entry(L, &key, value);
  }
  return 0;
}

/* Returns the next of `keys` that the table still has. The counter is how many have been passed. */
static inline int hotcart_step(lua_State *L, const TValue *keys, size_t count) {
  Table *table = hotcart_own_table(L);
  TValue *counter = &hotcart_iterator(L)->upvalue[HOTCART_COUNTER];
  const TValue *last = hotcart_argument(L, 2);
  size_t passed = (size_t)ivalue(counter);
  int is_own_key = passed == 0 ? ttisnil(last) : passed <= count && luaV_rawequalobj(last, &keys[passed - 1]);
  if (!table || !is_own_key) return hotcart_next(L);
  while (passed < count && !isempty(&keys[passed])) {
    const TValue *key = &keys[passed++], *value = luaH_get(table, key);
    if (isempty(value)) continue;
    setivalue(counter, (lua_Integer)passed);
    return hotcart_return_entry(L, key, value);
  }
  return 0;
}

/* Steps through its upvalues. */
int hotcart_step_few(lua_State *L) {
  CClosure *iterator = hotcart_iterator(L);
  return hotcart_step(L, iterator->upvalue + HOTCART_KEYS, iterator->nupvalues - HOTCART_KEYS);
}

/* Steps through its list. */
int hotcart_step_many(lua_State *L) {
  const TValue *list = &hotcart_iterator(L)->upvalue[HOTCART_KEYS];
  return ttistable(list) ? hotcart_step(L, hvalue(list)->array, luaH_realasize(hvalue(list))) : hotcart_next(L);
}

// The pool is an open-addressed table, at most half full, keyed by a constant's value, type, kind of op and home.
#include "rewrite/constant_pool.h"
#include "ir/term/dense.h"

typedef struct PooledConstant {
  uint32_t hash;
  Op op; // 0 in an empty slot
} PooledConstant;

enum { FIRST_CAPACITY = 128 };

void constant_pool_clear(ConstantPool *pool) {
  if (pool->count) memset(pool->slots, 0, pool->capacity * sizeof *pool->slots);
  pool->count = 0;
}

static void grow(ConstantPool *pool) {
  uint32_t capacity = pool->capacity ? 2 * pool->capacity : FIRST_CAPACITY;
  PooledConstant *slots = ARENA_NEW(pool->arena, PooledConstant, capacity);
  for (uint32_t i = 0; i < pool->capacity; i++) {
    if (!pool->slots[i].op) continue;
    uint32_t at = pool->slots[i].hash & (capacity - 1);
    while (slots[at].op) at = (at + 1) & (capacity - 1);
    slots[at] = pool->slots[i];
  }
  pool->slots = slots;
  pool->capacity = capacity;
}

static bool same_constant(const Body *body, Op a, Op b) {
  if (op_kind(body, a) != op_kind(body, b) || value_type(body, a) != value_type(body, b)) return false;
  Attr first = value_constant(body, a), second = value_constant(body, b);
  return first == second || attr_equal(first, second);
}

static void hoist(Body *body, Op op, Block *home) {
  Op previous = op_previous(body, op);
  if (op_block(body, op) == home && (!previous || value_constant(body, previous))) return;
  op_unlink(body, op);
  op_insert(body, op, home, home->first);
}

bool constant_pool_add(ConstantPool *pool, Body *body, Op op, Block *home) {
  if (UNLIKELY(2 * pool->count >= pool->capacity)) grow(pool);
  uint64_t key = (uint64_t)attr_hash(value_constant(body, op)) << 32 | value_type(body, op)->hash;
  uint32_t hash = (uint32_t)hash_mix(key, (uintptr_t)home), mask = pool->capacity - 1, at = hash & mask;
  for (; pool->slots[at].op; at = (at + 1) & mask) {
    const PooledConstant *known = &pool->slots[at];
    // Without reuse, a constant that is made and erased again and again leaves an ever longer run of dead slots.
    if (known->hash == hash && op_is_erased(body, known->op)) {
      pool->count--;
      break;
    }
    if (known->hash != hash || op_block(body, known->op) != home || !same_constant(body, known->op, op)) continue;
    if (known->op == op) return true;
    value_replace(body, op, known->op);
    op_erase(body, op);
    return false;
  }
  pool->slots[at] = (PooledConstant){hash, op};
  pool->count++;
  hoist(body, op, home);
  return true;
}

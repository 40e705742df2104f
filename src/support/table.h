// Hash tables in an arena, keyed by a number or by a name. A zeroed table is empty, and nothing is ever removed:
// a value of 0 stands for "absent". A slot's address holds until the next call that may add a key.
#pragma once
#include "support/memory.h"
#include "support/slice.h"

typedef union {
  uint64_t number;
  void *pointer;
  const void *constant;
} TableValue;

typedef struct {
  struct NumberEntry {
    uint64_t key; // never 0
    TableValue value;
  } * entries;
  size_t count, capacity;
} NumberTable;

typedef struct {
  struct NameEntry {
    Slice key; // not copied
    TableValue value;
  } * entries; // in the order in which they came
  struct NameSlot {
    uint32_t hash, entry; // counted from 1
  } * slots;
  size_t count, capacity; // of entries; there are twice as many slots
} NameTable;

static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
  return hash ^ (hash >> 32);
}

TableValue number_table_get(const NumberTable *table, uint64_t key);
TableValue *number_table_slot(Arena *arena, NumberTable *table, uint64_t key);
TableValue name_table_get(const NameTable *table, Slice key);
TableValue *name_table_slot(Arena *arena, NameTable *table, Slice key);
// Makes room for `count` keys in all.
void name_table_reserve(Arena *arena, NameTable *table, size_t count);

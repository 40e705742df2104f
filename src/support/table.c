// Open addressing with linear probing. A table's capacity is a power of two, and it is at most half full.
#include "support/table.h"

enum { FIRST_CAPACITY = 16 };

static struct NumberEntry *number_entry(const NumberTable *table, uint64_t key) {
  size_t at = hash_mix(hash_mix(0, key), 0);
  for (;; at++) {
    struct NumberEntry *entry = &table->entries[at & (table->capacity - 1)];
    if (entry->key == key || entry->key == 0) return entry;
  }
}

static void number_table_grow(Arena *arena, NumberTable *table) {
  NumberTable grown = {.count = table->count, .capacity = table->capacity ? 2 * table->capacity : FIRST_CAPACITY};
  grown.entries = ARENA_NEW(arena, struct NumberEntry, grown.capacity);
  for (size_t i = 0; i < table->capacity; i++)
    if (table->entries[i].key) *number_entry(&grown, table->entries[i].key) = table->entries[i];
  *table = grown;
}

TableValue number_table_get(const NumberTable *table, uint64_t key) {
  return table->capacity ? number_entry(table, key)->value : (TableValue){0};
}

TableValue *number_table_slot(Arena *arena, NumberTable *table, uint64_t key) {
  if (2 * table->count >= table->capacity) number_table_grow(arena, table);
  struct NumberEntry *entry = number_entry(table, key);
  table->count += entry->key == 0;
  entry->key = key;
  return &entry->value;
}

static struct NameEntry *name_entry(const NameTable *table, Slice key, uint64_t hash) {
  for (size_t at = hash;; at++) {
    struct NameEntry *entry = &table->entries[at & (table->capacity - 1)];
    if (!entry->key.data || (entry->hash == hash && slice_equal(entry->key, key))) return entry;
  }
}

void name_table_reserve(Arena *arena, NameTable *table, size_t count) {
  if (2 * count <= table->capacity) return;
  NameTable grown = {.count = table->count, .capacity = FIRST_CAPACITY};
  while (grown.capacity < 2 * count) grown.capacity *= 2;
  grown.entries = ARENA_NEW(arena, struct NameEntry, grown.capacity);
  for (size_t i = 0; i < table->capacity; i++) {
    const struct NameEntry *entry = &table->entries[i];
    if (entry->key.data) *name_entry(&grown, entry->key, entry->hash) = *entry;
  }
  *table = grown;
}

TableValue name_table_get(const NameTable *table, Slice key) {
  return table->capacity ? name_entry(table, key, slice_hash(key))->value : (TableValue){0};
}

TableValue *name_table_slot(Arena *arena, NameTable *table, Slice key) {
  name_table_reserve(arena, table, table->count + 1);
  uint64_t hash = slice_hash(key);
  struct NameEntry *entry = name_entry(table, key, hash);
  if (!entry->key.data) {
    *entry = (struct NameEntry){.key = key, .hash = hash};
    table->count++;
  }
  return &entry->value;
}

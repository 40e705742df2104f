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

// Names that count up, as most do, differ in their last byte. They get neighbouring slots, which spares a large table
// most of its cache misses.
static uint32_t name_hash(Slice key) {
  return key.size ? (uint32_t)slice_hash((Slice){key.data, key.size - 1}) + (unsigned char)key.data[key.size - 1] : 0;
}

static struct NameSlot *name_slot(const NameTable *table, Slice key, uint32_t hash) {
  for (size_t at = hash;; at++) {
    struct NameSlot *slot = &table->slots[at & (2 * table->capacity - 1)];
    if (!slot->entry || (slot->hash == hash && slice_equal(table->entries[slot->entry - 1].key, key))) return slot;
  }
}

void name_table_reserve(Arena *arena, NameTable *table, size_t count) {
  if (count <= table->capacity) return;
  if (count > INT32_MAX) fail_out_of_memory();
  NameTable grown = {.count = table->count, .capacity = FIRST_CAPACITY / 2};
  while (grown.capacity < count) grown.capacity *= 2;
  grown.slots = ARENA_NEW(arena, struct NameSlot, 2 * grown.capacity);
  grown.entries = arena_alloc(arena, grown.capacity * sizeof *grown.entries);
  if (table->count) memcpy(grown.entries, table->entries, table->count * sizeof *grown.entries);
  for (size_t i = 0, mask = 2 * grown.capacity - 1; i < 2 * table->capacity; i++) {
    if (!table->slots[i].entry) continue;
    size_t at = table->slots[i].hash & mask;
    while (grown.slots[at].entry) at = (at + 1) & mask;
    grown.slots[at] = table->slots[i];
  }
  *table = grown;
}

TableValue name_table_get(const NameTable *table, Slice key) {
  uint32_t entry = table->capacity ? name_slot(table, key, name_hash(key))->entry : 0;
  return entry ? table->entries[entry - 1].value : (TableValue){0};
}

TableValue *name_table_slot(Arena *arena, NameTable *table, Slice key) {
  name_table_reserve(arena, table, table->count + 1);
  uint32_t hash = name_hash(key);
  struct NameSlot *slot = name_slot(table, key, hash);
  if (!slot->entry) {
    table->entries[table->count++] = (struct NameEntry){.key = key};
    *slot = (struct NameSlot){hash, (uint32_t)table->count};
  }
  return &table->entries[slot->entry - 1].value;
}

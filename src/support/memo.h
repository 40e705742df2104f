// A cache of entries of one size, by hash. It starts small and forgets everything whenever it fills, so a miss costs
// little and its memory is bounded. A zeroed one is empty.
#pragma once
#include "support/table.h"

typedef struct {
  struct MemoSlot {
    uint64_t hash;
    void *entry; // NULL in an empty slot
  } * slots;
  char *entries;
  uint32_t count, capacity; // of entries
} Memo;

enum { MEMO_SLOTS_PER_ENTRY = 4 };

static inline struct MemoSlot *memo_slot(const Memo *memo, uint64_t hash) {
  for (uint64_t at = hash >> 40, mask = (uint64_t)MEMO_SLOTS_PER_ENTRY * memo->capacity - 1;; at++) {
    struct MemoSlot *slot = &memo->slots[at & mask];
    if (LIKELY(slot->hash == hash) || !slot->entry) return slot;
  }
}

// The last entry that was added with this hash, or NULL. The caller compares its key.
static inline const void *memo_find(const Memo *memo, uint64_t hash) {
  return LIKELY(memo->slots) ? memo_slot(memo, hash)->entry : NULL;
}

// Room for an entry, which the caller fills before anything can fail. Earlier entries may be gone.
void *memo_add(Arena *arena, Memo *memo, uint64_t hash, size_t entry_size);

// Growing forgets too: learning an entry again is cheap, and happens a bounded number of times.
#include "support/memo.h"

enum { FIRST_CAPACITY = 16, GROWTH = 4, LAST_CAPACITY = 4096 };

static void make_room(Arena *arena, Memo *memo, size_t entry_size) {
  if (memo->capacity < LAST_CAPACITY) {
    uint32_t capacity = memo->capacity ? GROWTH * memo->capacity : FIRST_CAPACITY;
    char *entries = arena_alloc(arena, capacity * entry_size);
    *memo = (Memo){arena_alloc(arena, sizeof *memo->slots * MEMO_SLOTS_PER_ENTRY * capacity), entries, 0, capacity};
  }
  memo->count = 0;
  memset(memo->slots, 0, sizeof *memo->slots * MEMO_SLOTS_PER_ENTRY * memo->capacity);
}

void *memo_add(Arena *arena, Memo *memo, uint64_t hash, size_t entry_size) {
  if (memo->count == memo->capacity) make_room(arena, memo, entry_size);
  struct MemoSlot *slot = memo_slot(memo, hash);
  *slot = (struct MemoSlot){hash, memo->entries + entry_size * memo->count++};
  return slot->entry;
}

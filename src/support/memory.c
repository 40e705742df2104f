// Arenas take chunks that start small, since there is one for each function, and double up to a ceiling.
#include "support/memory.h"
#include <stdlib.h>

enum { FIRST_CHUNK = 512, LARGEST_CHUNK = 1 << 20 };

typedef struct ArenaChunk {
  struct ArenaChunk *older;
  size_t size;
  char bytes[];
} ArenaChunk;

void *memory_zeroed(size_t size) {
  void *memory = calloc(1, size ? size : 1);
  if (!memory) fail_out_of_memory();
  return memory;
}

void *memory_resize(void *old, size_t size) {
  void *memory = realloc(old, size ? size : 1);
  if (!memory) fail_out_of_memory();
  return memory;
}

static ArenaChunk *chunk_new(size_t size, ArenaChunk *older) {
  if (size > SIZE_MAX / 2) fail_out_of_memory();
  ArenaChunk *chunk = memory_resize(NULL, sizeof(ArenaChunk) + size);
  chunk->older = older;
  chunk->size = size;
  return chunk;
}

void *arena_grow(Arena *arena, size_t size) {
  ArenaChunk *newest = arena->chunks;
  size_t usual = newest ? newest->size * 2 : FIRST_CHUNK;
  if (usual > LARGEST_CHUNK) usual = LARGEST_CHUNK;
  if (newest && size >= LARGEST_CHUNK / 4) { // a chunk of its own, so that the newest one's room is not wasted
    newest->older = chunk_new(size, newest->older);
    return newest->older->bytes;
  }
  ArenaChunk *chunk = chunk_new(size < usual ? usual : size + usual, newest);
  *arena = (Arena){chunk->bytes + size, chunk->bytes + chunk->size, chunk};
  return chunk->bytes;
}

static void chunks_free(ArenaChunk *chunk) {
  while (chunk) {
    ArenaChunk *older = chunk->older;
    free(chunk);
    chunk = older;
  }
}

void arena_free(Arena *arena) {
  chunks_free(arena->chunks);
  *arena = (Arena){0};
}

void arena_reset(Arena *arena) {
  if (!arena->chunks) return;
  chunks_free(arena->chunks->older);
  arena->chunks->older = NULL;
  arena->next = arena->chunks->bytes;
}

typedef struct {
  Arena arena;
  void (*work)(Arena *, void *);
  void *argument;
} ScratchWork;

static void run_scratch_work(void *argument) {
  ScratchWork *scratch = argument;
  scratch->work(&scratch->arena, scratch->argument);
}

void with_scratch(void (*work)(Arena *scratch, void *argument), void *argument) {
  ScratchWork scratch = {.work = work, .argument = argument};
  Failure failure;
  bool done = attempt(run_scratch_work, &scratch, &failure);
  arena_free(&scratch.arena);
  if (!done) fail_again(&failure);
}

void *vec_grow(Arena *arena, const void *items, uint32_t *capacity, size_t item_size) {
  if (*capacity > UINT32_MAX / 2) fail_out_of_memory();
  uint32_t larger = *capacity ? *capacity * 2 : 4;
  void *grown = arena_alloc(arena, larger * item_size);
  if (*capacity) memcpy(grown, items, *capacity * item_size);
  *capacity = larger;
  return grown;
}

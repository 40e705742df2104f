// Dense data. A draft that turns out small is interned and dropped; a large one becomes the term. Its header then
// stays on the context's list for good, so that a stale pointer to it is harmless, and only its bytes are freed early.
#include "ir/dense.h"
#include "ir/context.h"
#include <stdlib.h>

enum { LARGEST_INTERNED = 4096 };

struct DenseDraft {
  Term term;
  DenseDraft *previous, *next;
};

size_t dense_element_size(Type element) {
  return element->kind == TYPE_COMPLEX ? 2 * lane_bytes(element->type->lane.width) : lane_bytes(element->lane.width);
}

DenseDraft *dense_begin(Context *context, Type type, size_t count) {
  DenseDraft *draft = memory_zeroed(sizeof(DenseDraft));
  pthread_mutex_lock(&context->lock);
  draft->next = context->large_terms;
  if (draft->next) draft->next->previous = draft;
  context->large_terms = draft;
  pthread_mutex_unlock(&context->lock);

  size_t size = 0;
  if (__builtin_mul_overflow(count, dense_element_size(type->type), &size) || size > SIZE_MAX / 2) fail_out_of_memory();
  uint8_t *bytes = memory_resize(NULL, size + sizeof(uint64_t));
  memset(bytes + size, 0, sizeof(uint64_t));
  draft->term.kind = ATTR_DENSE;
  draft->term.type = type;
  draft->term.number = count == 1;
  draft->term.data = bytes;
  draft->term.size = size;
  return draft;
}

uint8_t *dense_bytes(DenseDraft *draft) { return (uint8_t *)draft->term.data; }

void dense_abandon(Context *context, DenseDraft *draft) {
  pthread_mutex_lock(&context->lock);
  *(draft->previous ? &draft->previous->next : &context->large_terms) = draft->next;
  if (draft->next) draft->next->previous = draft->previous;
  pthread_mutex_unlock(&context->lock);
  free(dense_bytes(draft));
  free(draft);
}

Attr dense_end(Context *context, DenseDraft *draft) {
  Term *term = &draft->term;
  size_t stride = dense_element_size(term->type->type);
  // Every element equals the next one exactly when the data equals itself moved along by one.
  if (term->size > stride && memcmp(dense_bytes(draft), dense_bytes(draft) + stride, term->size - stride) == 0) {
    term->number = 1;
    term->size = stride;
  }
  if (!dense_is_splat(term) && term->size > LARGEST_INTERNED) {
    term_derive(term);
    term->traits |= TERM_LARGE;
    return term;
  }
  Attr interned = term_intern(context, term);
  dense_abandon(context, draft);
  return interned;
}

const uint8_t *dense_element_bytes(Attr dense, size_t index) {
  return (const uint8_t *)dense->data + (dense_is_splat(dense) ? 0 : index * dense_element_size(dense->type->type));
}

Attr dense_element(Context *context, Attr dense, size_t index) {
  Type element = dense->type->type;
  Term key = {.kind = element->kind == TYPE_FLOAT ? ATTR_FLOAT : ATTR_INTEGER, .type = element};
  key.size = integer_words(element->lane.width) * sizeof(uint64_t);
  TermDraft draft;
  uint64_t *words = term_draft(&draft, key.size);
  lane_load(words, dense_element_bytes(dense, index), element->lane.width);
  key.data = words;
  return term_intern_draft(context, &key, &draft);
}

bool attr_equal(Attr a, Attr b) {
  if (a == b) return true;
  if (!a || !b || !(a->traits & b->traits & TERM_LARGE) || a->hash != b->hash || a->type != b->type) return false;
  return a->data && b->data && slice_equal(term_bytes(a), term_bytes(b));
}

void attr_hold(Attr attr) {
  if (attr->traits & TERM_LARGE) atomic_fetch_add(&((Term *)attr)->holders, 1);
}

void attr_release(Attr attr) {
  Term *term = (Term *)attr;
  if (!(term->traits & TERM_LARGE) || atomic_fetch_sub(&term->holders, 1) != 1) return;
  free((void *)term->data);
  term->data = NULL;
}

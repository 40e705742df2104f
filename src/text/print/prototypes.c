// Prints an op by copying the text of an earlier one of its prototype, with its own operands' names put in.
#include "ir/op_prototype.h"
#include "text/print/op_names.h"

// Copies are of fixed sizes, and may run past the end of a piece.
enum { SHORT_PIECE = 32, LONGEST_TEXT = 4 * SHORT_PIECE };

typedef struct {
  OpPrototype prototype;
  const char *default_dialect;
  uint8_t ends[INLINE_OPERANDS + 1]; // of the pieces before, between and after the operands
  char text[LONGEST_TEXT + SHORT_PIECE];
} KnownText;

static inline char *copy_piece(char *out, const char *text, size_t size) {
  memcpy(out, text, SHORT_PIECE);
  for (size_t done = SHORT_PIECE; UNLIKELY(done < size); done += SHORT_PIECE)
    memcpy(out + done, text + done, SHORT_PIECE);
  return out + size;
}

static inline void repeat_text(Printer *printer, const KnownText *known, const ValueText *names,
                               const Value *operands) {
  char *start = buffer_room(printer->out, sizeof known->text + INLINE_OPERANDS * sizeof(ValueText));
  char *out = copy_piece(start, known->text, known->ends[0]);
  for (uint32_t i = 0; i < INLINE_OPERANDS && operands[i]; i++) {
    const ValueText *name = &names[operands[i]];
    memcpy(out, name, sizeof *name);
    out = copy_piece(out + name->size, known->text + known->ends[i], known->ends[i + 1] - known->ends[i]);
  }
  printer->out->size += (size_t)(out - start);
}

// Cuts the operands' names out of the text. False unless they are all its names, in order.
static bool cut_out_names(KnownText *known, Slice text, const ValueText *names, const Value *operands) {
  uint32_t count = 0, size = 0;
  for (const char *at = text.data, *end = at + text.size; at < end;) {
    if (*at == '\n' || size == LONGEST_TEXT) return false;
    if (*at != '%') {
      known->text[size++] = *at++;
      continue;
    }
    if (count == INLINE_OPERANDS || !operands[count]) return false;
    const ValueText *name = &names[operands[count]];
    if (!slice_starts_with((Slice){at, (size_t)(end - at)}, (Slice){name->text, name->size})) return false;
    at += name->size;
    if (at < end && (char_is(*at, CHAR_NAME) || *at == '#')) return false;
    known->ends[count++] = (uint8_t)size;
  }
  known->ends[count] = (uint8_t)size;
  return count == INLINE_OPERANDS || !operands[count];
}

__attribute__((noinline)) static void print_and_learn(Printer *printer, const Body *body, Op op) {
  OpNames *names = printer->names;
  Value operands[INLINE_OPERANDS];
  KnownText known = {.prototype = op_prototype(body, op, operands), .default_dialect = names->default_dialect};
  Attr constant = value_constant(body, op);
  if (!operands_differ(operands) || (constant && constant->size > LONGEST_TEXT)) {
    print_form(printer, body, op);
    return;
  }
  Printer aside = *printer;
  aside.out = &names->sample;
  names->sample.size = 0;
  print_form(&aside, body, op);
  print_slice(printer, buffer_slice(&names->sample));
  if (cut_out_names(&known, buffer_slice(&names->sample), names_of_body(printer, body)->values, operands))
    *(KnownText *)memo_add(printer->arena, &names->known_texts, prototype_hash(&known.prototype), sizeof known) = known;
}

void print_form_by_prototype(Printer *printer, const Body *body, Op op) {
  const ValueText *names = names_of_body(printer, body)->values;
  Value operands[INLINE_OPERANDS];
  OpPrototype prototype = op_prototype(body, op, operands);
  const KnownText *known = memo_find(&printer->names->known_texts, prototype_hash(&prototype));
  if (UNLIKELY((names[operands[0]].size | names[operands[1]].size | names[operands[2]].size) > SHORT_NAME))
    print_form(printer, body, op);
  else if (LIKELY(known && prototypes_equal(&known->prototype, &prototype) &&
                  known->default_dialect == printer->names->default_dialect))
    repeat_text(printer, known, names, operands);
  else
    print_and_learn(printer, body, op);
}

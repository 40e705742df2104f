// pleat keeps a data layout as opaque text, in which an entry for index is `index = 32 : i32` or
// `#dlti.dl_entry<index, 32 : i32>`. The type and the number may each be an alias, and so may an entry.
#include "ir/data_layout.h"
#include "ir/symbols.h"
#include <stdlib.h>

// How much of an entry the tokens just read have been.
typedef enum { AFTER_OTHER, BEFORE_KEY, AFTER_KEY, BEFORE_WIDTH } Progress;

typedef struct {
  Progress progress;
  bool in_string;
  int64_t width; // 0 until it is found
  NumberTable seen;
  Arena *scratch;
  Attr layout;
} Scan;

static bool is_word_char(char c) {
  return c == '_' || c == '.' || (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
}

static void take_word(Scan *scan, Slice word) {
  if (scan->progress == BEFORE_WIDTH) {
    bool is_hex = slice_starts_with(word, SLICE("0x"));
    scan->width = strtoll(word.data, NULL, is_hex ? 16 : 10);
  }
  scan->progress = scan->progress == BEFORE_KEY && slice_is(word, "index") ? AFTER_KEY : AFTER_OTHER;
}

static void take_punctuation(Scan *scan, char c) {
  if (scan->progress == AFTER_KEY && (c == '=' || c == ','))
    scan->progress = BEFORE_WIDTH;
  else
    scan->progress = c == '<' || c == ',' ? BEFORE_KEY : AFTER_OTHER;
  scan->in_string = c == '"';
}

static void scan_text(Scan *scan, Slice text) {
  for (size_t at = 0, end = 0; at < text.size && !scan->width; at = end) {
    char c = text.data[at];
    end = at + 1;
    if (scan->in_string) {
      scan->in_string = c != '"';
      end += c == '\\';
    } else if (is_word_char(c)) {
      while (end < text.size && is_word_char(text.data[end])) end++;
      take_word(scan, (Slice){text.data + at, end - at});
    } else if (c > ' ') {
      take_punctuation(scan, c);
    }
  }
}

static void scan_term(Scan *scan, const Term *term) {
  if (term->kind == ATTR_ALIAS) term = term->children[0];
  if (term->kind == TYPE_INDEX) {
    take_word(scan, SLICE("index"));
  } else if (term->kind == ATTR_INTEGER && scan->progress == BEFORE_WIDTH) {
    scan->width = attr_int64(term);
  } else if (term->kind == ATTR_OPAQUE && !number_table_slot(scan->scratch, &scan->seen, (uintptr_t)term)->number++) {
    for (uint32_t i = 0; i < term->count && !scan->width; i++) {
      if (term->children[i]->kind == ATTR_STRING)
        scan_text(scan, term_bytes(term->children[i]));
      else
        scan_term(scan, term->children[i]);
    }
  } else {
    scan->progress = AFTER_OTHER;
  }
}

static void scan_layout(Arena *scratch, void *argument) {
  Scan *scan = argument;
  scan->scratch = scratch;
  scan_term(scan, scan->layout);
}

// 0 if the op has no layout, or that does not say.
static uint32_t width_in_layout(OpRef owner) {
  Scan scan = {.layout = dictionary_get(op_attributes(owner.body, owner.op), SLICE("dlti.dl_spec"))};
  if (scan.layout) with_scratch(scan_layout, &scan);
  if (scan.width < 0 || scan.width > INDEX_WIDTH)
    fail_as(FAILURE_UNSUPPORTED, op_position(owner.body, owner.op),
            "the data layout gives an index %lld bits, but pleat can optimize for %d at most", (long long)scan.width,
            INDEX_WIDTH);
  return (uint32_t)scan.width;
}

IndexWidths index_widths_in(const Region *region) {
  uint32_t width = 0;
  for (OpRef at = {region->owner_body, region->owner}; at.op && !width; at = op_owner(at.body, at.op))
    width = width_in_layout(at);
  if (!width) width = region->body->context->index_width;
  return width ? (IndexWidths){width, width} : (IndexWidths){32, INDEX_WIDTH};
}

static bool narrow_if_index(Type type, uint32_t width, LaneType *lane) {
  if (type_holds_indices(type)) lane->width = width;
  return type_holds_indices(type);
}

bool op_narrow_indices(const Body *body, Op op, uint32_t width, LaneOp *lane) {
  bool any = false;
  for (uint32_t i = 0; i < op_operand_count(body, op); i++)
    any |= narrow_if_index(op_operand_type(body, op, i), width, &lane->operands[i]);
  for (uint32_t i = 0; i < op_result_count(body, op); i++)
    any |= narrow_if_index(op_result_type(body, op, i), width, &lane->results[i]);
  return any;
}

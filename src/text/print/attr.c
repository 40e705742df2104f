// Writes the builtin attributes, but for those with a file of their own: dense, affine and locations.
#include "number/float/text.h"
#include "number/hex.h"
#include "text/parse/scanner.h"
#include "text/print/term_writers.h"

enum { LONGEST_WRITTEN_TERM = 4096 };

static bool needs_escape(char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; }

void print_string(Printer *printer, Slice text) {
  print_char(printer, '"');
  size_t written = 0;
  for (size_t i = 0; i < text.size; i++) {
    if (!needs_escape(text.data[i])) continue;
    print_slice(printer, (Slice){text.data + written, i - written});
    written = i + 1;
    char escape[3] = {'\\', '\\'};
    if (text.data[i] != '\\') hex_encode(escape + 1, (const uint8_t *)text.data + i, 1);
    print_slice(printer, (Slice){escape, text.data[i] == '\\' ? 2 : 3});
  }
  if (written < text.size) print_slice(printer, (Slice){text.data + written, text.size - written});
  print_char(printer, '"');
}

static bool is_keyword(Slice text) {
  for (size_t i = 0; i < text.size; i++)
    if (!char_is(text.data[i], i ? CHAR_WORD : CHAR_WORD_START)) return false;
  return text.size > 0;
}

void print_keyword_or_string(Printer *printer, Slice text) {
  if (is_keyword(text))
    print_slice(printer, text);
  else
    print_string(printer, text);
}

void print_symbol_name(Printer *printer, Slice name) {
  print_char(printer, '@');
  print_keyword_or_string(printer, name);
}

bool print_number(Printer *printer, Type type, const uint64_t *words) {
  Buffer *out = printer->out;
  uint32_t width = type->lane.width;
  if (type->kind == TYPE_FLOAT) {
    char *text = buffer_room(out, FLOAT_TEXT_MAX);
    out->size += float_print(type->lane.format, lane_float_bits(words, width), text);
    return text[1] != 'x';
  }
  bool is_signed = type->kind == TYPE_INDEX || integer_signedness(type) != UNSIGNED;
  char *text = buffer_room(out, integer_text_max(width));
  out->size += integer_to_decimal(words, width, is_signed, text);
  return true;
}

// Returns whether the text alone says what the type is.
static bool print_scalar(Printer *printer, Attr attr, TypeElision elision) {
  Type type = attr->type;
  if (type_is_bool(type)) {
    print_text(printer, attr_int64(attr) ? "true" : "false");
    return true;
  }
  bool is_decimal = print_number(printer, type, attr->data);
  bool is_default = type->lane.width == 64 && (type->kind == TYPE_FLOAT || type_is_signless(type));
  return elision == TYPE_ELIDED_IF_DEFAULT && is_default && is_decimal;
}

void print_dictionary_entry(Printer *printer, Slice name, Attr value) {
  print_keyword_or_string(printer, name);
  if (value->kind == ATTR_UNIT) return;
  print_text(printer, " = ");
  print_attribute(printer, value, TYPE_SHOWN);
}

static void print_dictionary(Printer *printer, Attr dictionary) {
  print_char(printer, '{');
  for (uint32_t i = 0; i < dictionary_size(dictionary); i++) {
    NamedAttr entry = dictionary_entry(dictionary, i);
    print_comma_unless_first(printer, i);
    print_dictionary_entry(printer, term_bytes(entry.name), entry.value);
  }
  print_char(printer, '}');
}

static void print_array(Printer *printer, Attr array) {
  print_char(printer, '[');
  for (uint32_t i = 0; i < array->count; i++) {
    print_comma_unless_first(printer, i);
    print_attribute(printer, array->children[i], TYPE_ELIDED_IF_DEFAULT);
  }
  print_char(printer, ']');
}

static void print_symbol_reference(Printer *printer, Attr reference) {
  for (uint32_t i = 0; i < reference->count; i++) {
    if (i) print_text(printer, "::");
    print_symbol_name(printer, term_bytes(reference->children[i]));
  }
}

static void print_strided(Printer *printer, Attr layout) {
  const int64_t *strides = layout->data;
  print_text(printer, "strided<[");
  for (size_t i = 0; i < layout->size / sizeof(int64_t); i++) {
    print_comma_unless_first(printer, i);
    print_size(printer, strides[i]);
  }
  print_char(printer, ']');
  if (layout->number) {
    print_text(printer, ", offset: ");
    print_size(printer, layout->number);
  }
  print_char(printer, '>');
}

static void print_distinct(Printer *printer, Attr distinct) {
  print_text(printer, "distinct[");
  put_unsigned(printer->out, distinct_number(printer, distinct));
  print_text(printer, "]<");
  if (distinct->children[0]->kind != ATTR_UNIT) print_attribute(printer, distinct->children[0], TYPE_SHOWN);
  print_char(printer, '>');
}

// Writes all but the ` : type`, and returns that type if one is due.
static Type print_untyped(Printer *printer, Attr attr, TypeElision elision) {
  switch (attr->kind) {
  case ATTR_INTEGER:
  case ATTR_FLOAT: return print_scalar(printer, attr, elision) ? NULL : attr->type;
  case ATTR_STRING: print_string(printer, term_bytes(attr)); return attr->type;
  case ATTR_DENSE:
  case ATTR_DENSE_STRINGS:
  case ATTR_DENSE_RESOURCE:
  case ATTR_SPARSE: print_elements(printer, attr); return attr->type;
  case ATTR_DIALECT_DENSE: print_elements(printer, attr->children[0]); return attr->type;
  case ATTR_ENUM:
  case ATTR_DIALECT:
  case ATTR_OPAQUE: print_dialect_term(printer, attr); return attr_type(attr);
  case ATTR_UNIT: print_text(printer, "unit"); break;
  case ATTR_ARRAY: print_array(printer, attr); break;
  case ATTR_DICTIONARY: print_dictionary(printer, attr); break;
  case ATTR_SYMBOL: print_symbol_reference(printer, attr); break;
  case ATTR_DENSE_ARRAY: print_dense_array(printer, attr); break;
  case ATTR_AFFINE_MAP:
  case ATTR_INTEGER_SET: print_affine_attribute(printer, attr); break;
  case ATTR_STRIDED: print_strided(printer, attr); break;
  case ATTR_DISTINCT: print_distinct(printer, attr); break;
  case ATTR_ALIAS: print_unaliased(printer, attr->children[0], TYPE_SHOWN); break;
  default:
    if (term_is_location(attr))
      print_location_attribute(printer, attr);
    else
      print_affine_expr(printer, attr, NULL);
  }
  return NULL;
}

void print_unaliased(Printer *printer, const Term *term, TypeElision elision) {
  if (term_is_type(term)) {
    print_unaliased_type(printer, term);
    return;
  }
  Type type = print_untyped(printer, term, elision);
  if (!type || elision == TYPE_ELIDED) return;
  print_text(printer, " : ");
  print_type(printer, type);
}

void print_attribute(Printer *printer, Attr attr, TypeElision elision) {
  if (term_is_type(attr))
    print_type(printer, attr);
  else if (!print_alias(printer, attr, elision))
    print_unaliased(printer, attr, elision);
}

typedef struct {
  Printer printer;
  const Term *term;
  Buffer *out;
  size_t room;
  bool cut;
} LoneWriter;

// Refusing the rest stops the printing, which aliases that double at each level could otherwise make endless.
static bool take_what_fits(void *state, const char *data, size_t size) {
  LoneWriter *writer = state;
  writer->cut = size > writer->room;
  Slice taken = {data, writer->cut ? writer->room : size};
  put_slice(writer->out, taken);
  writer->room -= taken.size;
  return !writer->cut;
}

static void write_lone_term(void *argument) {
  LoneWriter *writer = argument;
  print_attribute(&writer->printer, writer->term, TYPE_SHOWN);
  buffer_flush(writer->printer.out);
}

void write_term(Context *context, Buffer *out, const Term *term) {
  LoneWriter writer = {.term = term, .out = out, .room = LONGEST_WRITTEN_TERM};
  Buffer pending = {.sink = take_what_fits, .sink_state = &writer};
  Arena arena = {0};
  writer.printer = (Printer){.out = &pending, .context = context, .options = DEFAULT_PRINT_OPTIONS, .arena = &arena};
  Failure failure;
  bool whole = attempt(write_lone_term, &writer, &failure);
  buffer_free(&pending);
  arena_free(&arena);
  if (!whole && !writer.cut) fail_again(&failure);
  if (!whole) put_text(out, "...");
}

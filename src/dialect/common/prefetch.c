// Each of these directives is a boolean property, spelled as one of two keywords.
#include "dialect/common/prefetch.h"

static Attr parse_either(Parser *parser, const char *yes, const char *no) {
  bool value = accept_keyword(parser, yes);
  if (!value && !accept_keyword(parser, no)) parse_fail(parser, "expected '%s' or '%s'", yes, no);
  return attr_bool(parser->context, value);
}

void parse_intent(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  parts[0].attr = parse_either(parser, "write", "read");
}

void print_intent(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  (void)body, (void)op;
  print_text(printer, attr_int64(parts[0].attr) ? "write" : "read");
}

void parse_cache(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  parts[0].attr = parse_either(parser, "data", "instr");
}

void print_cache(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  (void)body, (void)op;
  print_text(printer, attr_int64(parts[0].attr) ? "data" : "instr");
}

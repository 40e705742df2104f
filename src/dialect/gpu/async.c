// Async tokens. An op's first operands are the tokens that it waits for, and its last result is the one that it gives.
#include "dialect/gpu/hooks.h"

const TermClass gpu_token_class = {.name = "gpu.async.token", .is_type = true};

static bool is_token(Type type) { return type->kind == TYPE_DIALECT && type->term_class == &gpu_token_class; }

bool gpu_gives_token(const Body *body, Op op) {
  uint32_t count = op_result_count(body, op);
  return count && is_token(op_result_type(body, op, count - 1));
}

bool gpu_holds_host(const Body *body, Op op) {
  return op_group(body, op, "asyncDependencies").count && !gpu_gives_token(body, op);
}

bool gpu_parse_async(Parser *parser, const OpState *state, UseList *dependencies) {
  bool is_async = accept_keyword(parser, "async");
  if (is_async && !results_are_named(parser))
    fail_at(state->position, "'%s' op is async, so its token needs a name", state->schema->row->name);
  if (at_char(parser, '[')) parse_uses_in(parser, '[', dependencies);
  return is_async;
}

void gpu_print_async(Printer *printer, const Body *body, Op op) {
  Range dependencies = op_group(body, op, "asyncDependencies");
  bool is_async = gpu_gives_token(body, op);
  if (is_async) print_text(printer, "async");
  if (!dependencies.count) return;
  print_text(printer, is_async ? " [" : "[");
  print_operands(printer, body, op, dependencies);
  print_char(printer, ']');
}

void gpu_parse_async_directive(Parser *parser, OpState *state, ParsedPart parts[]) {
  if (gpu_parse_async(parser, state, parts[1].uses))
    VEC_PUSH(parser->arena, *parts[0].types, term_bare(parser->context, &gpu_token_class));
}

void gpu_print_async_directive(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  (void)parts;
  gpu_print_async(printer, body, op);
}

// gpu.spmm_buffer_size has any number of results before its token, and counts both groups in a property.

static Attr result_segments(Context *context, uint32_t sizes, uint32_t tokens) {
  return attr_integer_array(context, 32, (int64_t[]){sizes, tokens}, 2);
}

static uint32_t size_count(const Body *body, Op op) { return op_result_count(body, op) - gpu_gives_token(body, op); }

void gpu_parse_buffer_sizes(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  TermList *results = parts[0].types, tokens = *results;
  *results = (TermList){0};
  if (at_type(parser)) parse_type_list(parser, results);
  parts[1].attr = result_segments(parser->context, results->count, tokens.count);
  if (tokens.count) VEC_PUSH(parser->arena, *results, tokens.items[0]);
}

void gpu_print_buffer_sizes(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  (void)parts;
  print_result_types(printer, body, op, (Range){0, size_count(body, op)});
}

void gpu_verify_buffer_sizes(Verifier *verifier, const Body *body, Op op) {
  uint32_t count = size_count(body, op);
  for (uint32_t i = 0; i < count; i++)
    REQUIRE(verifier, op_result_type(body, op, i)->kind == TYPE_INDEX, "result #%u must be index, but is %s", i,
            verify_text(verifier, op_result_type(body, op, i)));
  Attr segments = result_segments(body->context, count, gpu_gives_token(body, op));
  REQUIRE(verifier, op_property(body, op, "resultSegmentSizes") == segments, "needs 'resultSegmentSizes' to be %s",
          verify_text(verifier, segments));
}

void gpu_name_buffer_sizes(Printer *printer, const Body *body, Op op, uint32_t index, Buffer *name) {
  (void)printer;
  if (index == size_count(body, op))
    put_text(name, "asyncToken");
  else if (index == 0)
    put_text(name, "bufferSzs");
}

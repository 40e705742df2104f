// The two ways to start a kernel: gpu.launch, which holds it, and gpu.launch_func, which names it.
#include "dialect/gpu/hooks.h"
#include "support/specialized.h"

enum { AXES = 3 };

// The sizes of one level of the hierarchy, and where the entry block of a gpu.launch takes its ids and those sizes.
typedef struct {
  const char *keyword;
  const char *first_operand;
  uint32_t ids, sizes;
} Extent;

static const Extent grid = {"blocks", "gridSizeX", 0, 6}, block = {"threads", "blockSizeX", 3, 9},
                    cluster = {"clusters", "clusterSizeX", 12, 15};

static bool has_clusters(const Body *body, Op op) { return op_named_value(body, op, "clusterSizeX") != 0; }

// The number of ids and sizes that the entry block takes.
static uint32_t index_count(bool with_clusters) { return (with_clusters ? cluster.sizes : block.sizes) + AXES; }

static void verify_cluster_sizes(Verifier *verifier, const Body *body, Op op) {
  uint32_t count = op_group(body, op, "clusterSizeX").count;
  REQUIRE(verifier,
          op_group(body, op, "clusterSizeY").count == count && op_group(body, op, "clusterSizeZ").count == count,
          "needs all three sizes of a cluster, or none");
}

// gpu.launch

// `keyword(%x, %y, %z) in (%a = %value, %b = %value, %c = %value)`
static UseList parse_extent(Parser *parser, const Extent *extent, Argument *arguments) {
  expect_keyword(parser, extent->keyword);
  for (uint32_t i = 0; i < AXES; i++) {
    expect_char(parser, i == 0 ? '(' : ',');
    arguments[extent->ids + i] = parse_argument_name(parser);
  }
  expect_char(parser, ')');
  expect_keyword(parser, "in");
  Position position = parser_position(parser);
  ArgumentList sizes = {0};
  UseList values = {0};
  parse_assignments(parser, &sizes, &values);
  if (sizes.count != AXES) fail_at(position, "expected three sizes, but found %u", sizes.count);
  memcpy(arguments + extent->sizes, sizes.items, AXES * sizeof *arguments);
  return values;
}

static void parse_outlined_name(Parser *parser, OpState *state, const char *name) {
  if (!accept_keyword(parser, name)) return;
  expect_char(parser, '(');
  parse_property(parser, state, name, STYLE_SHORT);
  expect_char(parser, ')');
}

// Reads all the operands, and gives the entry block's ids and sizes.
OWN_FRAME ArgumentList parse_configuration(Parser *parser, OpState *state) {
  Type index = type_index(parser->context), token = term_bare(parser->context, &gpu_token_class);
  UseList dependencies = {0}, cluster_sizes = {0};
  if (gpu_parse_async(parser, state, &dependencies)) add_result(parser, state, token);
  bool with_clusters = slice_is(peek_word(parser), cluster.keyword);
  ArgumentList arguments = {0};
  while (arguments.count < index_count(with_clusters)) VEC_PUSH(parser->arena, arguments, (Argument){0});
  if (with_clusters) cluster_sizes = parse_extent(parser, &cluster, arguments.items);
  UseList grid_sizes = parse_extent(parser, &grid, arguments.items);
  UseList block_sizes = parse_extent(parser, &block, arguments.items);
  for (uint32_t i = 0; i < arguments.count; i++) arguments.items[i].type = index;

  add_operands_of_type(parser, state, &dependencies, token);
  add_operands_of_type(parser, state, &grid_sizes, index);
  add_operands_of_type(parser, state, &block_sizes, index);
  add_operands_of_type(parser, state, &cluster_sizes, index);
  bool with_memory = accept_keyword(parser, "dynamic_shared_memory_size");
  if (with_memory) add_operand(parser, state, parse_use(parser), type_signless(parser->context, 32));
  set_segment_sizes(
      parser, state,
      (int64_t[]){dependencies.count, 1, 1, 1, 1, 1, 1, with_clusters, with_clusters, with_clusters, with_memory});
  return arguments;
}

void gpu_parse_launch(Parser *parser, OpState *state) {
  ArgumentList arguments = parse_configuration(parser, state);
  parse_outlined_name(parser, state, "module");
  parse_outlined_name(parser, state, "function");
  uint32_t shared = gpu_parse_attributions(parser, state, &arguments);
  add_region(parser, state, parse_region(parser, state, &arguments));
  parse_attr_dict(parser, state);
  gpu_imply_shared_count(parser, state, shared);
}

static void print_extent(Printer *printer, const Body *body, Op op, const Extent *extent) {
  const Block *entry = op_region(body, op, 0)->first;
  put_format(printer->out, " %s(", extent->keyword);
  for (uint32_t i = 0; i < AXES; i++) {
    if (i != 0) print_text(printer, ", ");
    print_definition(printer, body, entry->arguments.items[extent->ids + i]);
  }
  print_text(printer, ") in ");
  Range sizes = {op_group(body, op, extent->first_operand).start, AXES};
  print_assignments(printer, body, op, sizes, entry, extent->sizes);
}

static void print_outlined_name(Printer *printer, const Body *body, Op op, const char *name) {
  if (!op_property(body, op, name)) return;
  put_format(printer->out, " %s(", name);
  print_property(printer, body, op, name, STYLE_SHORT);
  print_char(printer, ')');
}

// MLIR reads dependencies only after `async`.
bool gpu_launch_fits_syntax(const Body *body, Op op) { return !gpu_holds_host(body, op); }

void gpu_print_launch(Printer *printer, const Body *body, Op op) {
  if (gpu_gives_token(body, op)) print_char(printer, ' ');
  gpu_print_async(printer, body, op);
  if (has_clusters(body, op)) print_extent(printer, body, op, &cluster);
  print_extent(printer, body, op, &grid);
  print_extent(printer, body, op, &block);
  Value memory = op_named_value(body, op, "dynamicSharedMemorySize");
  if (memory) {
    print_text(printer, " dynamic_shared_memory_size ");
    print_value(printer, body, memory);
  }
  print_outlined_name(printer, body, op, "module");
  print_outlined_name(printer, body, op, "function");
  gpu_print_attributions(printer, body, op, index_count(has_clusters(body, op)));
  print_char(printer, ' ');
  print_region(printer, op_region(body, op, 0), REGION_TERMINATORS);
  print_attr_dict(printer, body, op, "module function " SHARED_COUNT);
}

void gpu_verify_launch(Verifier *verifier, const Body *body, Op op) {
  verify_cluster_sizes(verifier, body, op);
  const Region *region = op_region(body, op, 0);
  uint32_t count = index_count(has_clusters(body, op));
  REQUIRE(verifier, region->first && region->first->arguments.count >= count,
          "needs a body that takes %u ids and sizes", count);
  for (uint32_t i = 0; i < count; i++)
    REQUIRE(verifier, value_type(body, region->first->arguments.items[i])->kind == TYPE_INDEX,
            "block argument #%u must be index", i);
  gpu_verify_attributions(verifier, body, op, count);
  FOR_EACH_BLOCK (exit, region)
    if (op_kind(body, exit->last) != OP_GPU_TERMINATOR && !op_successor_count(body, exit->last))
      fail_at(op_position(body, exit->last), "the body of 'gpu.launch' ends with 'gpu.terminator', not with '%.*s'",
              SLICE_ARGS(op_name(body, exit->last)));
}

// gpu.launch_func

// `: type` of all the sizes, unless that is index.
void gpu_parse_size_type(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  Type type = accept_char(parser, ':') ? parse_type(parser) : type_index(parser->context);
  VEC_PUSH(parser->arena, *parts[0].types, type);
  if (parts[1].uses->count) VEC_PUSH(parser->arena, *parts[2].types, type);
}

void gpu_print_size_type(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  Type type = op_operand_type(body, op, parts[0].range.start);
  if (type->kind == TYPE_INDEX) return;
  print_text(printer, ": ");
  print_type(printer, type);
}

bool gpu_launch_func_fits_syntax(const Body *body, Op op) {
  return !has_clusters(body, op) || value_type(body, op_named_value(body, op, cluster.first_operand)) ==
                                        value_type(body, op_named_value(body, op, grid.first_operand));
}

// `args(%value : type, ...)`
void gpu_parse_kernel_operands(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  if (!accept_keyword(parser, "args")) return;
  expect_char(parser, '(');
  if (accept_char(parser, ')')) return;
  do {
    VEC_PUSH(parser->arena, *parts[0].uses, parse_use(parser));
    expect_char(parser, ':');
    VEC_PUSH(parser->arena, *parts[1].types, parse_type(parser));
  } while (accept_char(parser, ','));
  expect_char(parser, ')');
}

void gpu_print_kernel_operands(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  Range operands = parts[0].range;
  for (uint32_t i = 0; i < operands.count; i++) {
    print_text(printer, i == 0 ? "args(" : ", ");
    print_operand(printer, body, op, operands.start + i);
    print_text(printer, " : ");
    print_type(printer, op_operand_type(body, op, operands.start + i));
  }
  if (operands.count) print_char(printer, ')');
}

void gpu_verify_launch_func(Verifier *verifier, const Body *body, Op op) {
  verify_cluster_sizes(verifier, body, op);
  OpRef module = op_enclosing(body, op, OP_BUILTIN_MODULE);
  Attr mark = dictionary_get(op_attributes(module.body, module.op), SLICE(CONTAINER_MODULE));
  REQUIRE(verifier, mark && mark->kind == ATTR_UNIT, "must stand in a module that has '" CONTAINER_MODULE "'");
}

// As in MLIR 22, this checks only a launch that stands directly in one of the module's functions. What is not known
// here, an op in generic form or a kernel inside a binary, is taken on trust.
void gpu_verify_kernel(Verifier *verifier, const Body *body, Op op) {
  OpRef function = op_owner(body, op), module = op_owner(function.body, function.op);
  if (!module.op || op_kind(module.body, module.op) != OP_BUILTIN_MODULE ||
      op_has(function.body, function.op, SYMBOL_TABLE))
    return;
  Attr reference = op_property(body, op, "kernel");
  OpRef container = verify_symbol(verifier, attr_symbol(body->context, reference->children[0]));
  OpKind kind = container.op ? op_kind(container.body, container.op) : OP_UNREGISTERED;
  if (kind == OP_GPU_BINARY || kind == OP_UNREGISTERED) return;
  REQUIRE(verifier, kind == OP_GPU_MODULE, "names %s, which is in no gpu.module or gpu.binary",
          verify_text(verifier, reference));
  OpRef kernel = verify_symbol(verifier, reference);
  REQUIRE(verifier, op_has(kernel.body, kernel.op, FUNCTION) || op_kind(kernel.body, kernel.op) == OP_UNREGISTERED,
          "names %s, which is not a function", verify_text(verifier, reference));
  REQUIRE(verifier, gpu_is_kernel(kernel.body, kernel.op), "names %s, which is not marked as a kernel",
          verify_text(verifier, reference));
  // The inputs of another kind of function may have been lowered already.
  if (op_kind(kernel.body, kernel.op) != OP_GPU_FUNC) return;
  Type type = op_property(kernel.body, kernel.op, "function_type");
  verify_operand_types(verifier, op_group(body, op, "kernelOperands"), function_inputs(type),
                       function_input_count(type), "the kernel's inputs");
}

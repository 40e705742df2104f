// Lists the functions in a module and in all that it holds. Recursion follows the nesting of regions.
#include "exec/entry.h"
#include "text/print/term.h"

typedef struct {
  Arena *arena;
  const Module *module;
  bool all_symbols;
  Buffer path;
  NameTable counts; // by path
  NamedFunctions functions;
} Listing;

static void add_function(Listing *listing, OpRef function) {
  Buffer *path = &listing->path;
  const char *name = buffer_keep(path, listing->arena);
  uint64_t count = ++name_table_slot(listing->arena, &listing->counts, slice_of(name))->number;
  if (count > 1) {
    put_char(path, '#');
    put_unsigned(path, count);
    name = buffer_keep(path, listing->arena);
  }
  VEC_PUSH(listing->arena, listing->functions, (NamedFunction){function, name});
}

static void list_inside(Listing *listing, OpRef owner);

static void list_op(Listing *listing, Body *body, Op op) {
  size_t outer = listing->path.size;
  Attr name = op_symbol_name(body, op);
  if (name) {
    if (outer) put_text(&listing->path, "::");
    write_term(body->context, &listing->path, attr_symbol(body->context, name));
  }
  bool is_symbol = name && (op_kind(body, op) == OP_UNREGISTERED || op_has(body, op, SYMBOL));
  if (listing->all_symbols ? is_symbol && !op_has(body, op, SYMBOL_TABLE) : op_has(body, op, FUNCTION))
    add_function(listing, (OpRef){body, op});
  list_inside(listing, (OpRef){body, op});
  listing->path.size = outer;
}

static void list_inside(Listing *listing, OpRef owner) {
  for (uint32_t i = 0; i < op_region_count(owner.body, owner.op); i++) {
    const Region *region = op_region(owner.body, owner.op, i);
    FOR_EACH_BLOCK (block, region)
      FOR_EACH_OP (op, region->body, block)
        if (op_region_count(region->body, op) || (listing->all_symbols && op_symbol_name(region->body, op)))
          list_op(listing, region->body, op);
  }
}

static void list_module(void *argument) {
  Listing *listing = argument;
  list_inside(listing, (OpRef){listing->module->root, module_op(listing->module)});
}

static NamedFunctions complete(Listing listing) {
  Failure failure;
  bool listed = attempt(list_module, &listing, &failure);
  buffer_free(&listing.path);
  if (!listed) fail_again(&failure);
  return listing.functions;
}

NamedFunctions module_functions(Arena *arena, const Module *module) {
  return complete((Listing){.arena = arena, .module = module});
}

NamedFunctions module_symbols(Arena *arena, const Module *module) {
  return complete((Listing){.arena = arena, .module = module, .all_symbols = true});
}

OpRef find_entry(Arena *scratch, const Module *module, const char *name) {
  NamedFunctions functions = module_functions(scratch, module);
  Suggestion suggestion = {.typed = name ? slice_of(name + (name[0] == '@')) : SLICE("main")};
  for (uint32_t i = 0; i < functions.count; i++)
    if (slice_is(suggestion.typed, functions.items[i].name + 1)) return functions.items[i].op;
  const NamedFunction *defined = NULL;
  uint32_t defined_count = 0;
  for (uint32_t i = 0; i < functions.count; i++) {
    OpRef function = functions.items[i].op;
    Slice known = term_bytes(op_symbol_name(function.body, function.op));
    if (slice_equal(known, suggestion.typed)) return function;
    suggestion_offer(&suggestion, known);
    if (op_region(function.body, function.op, 0)->first && !defined_count++) defined = &functions.items[i];
  }
  if (name && suggestion.nearest.size)
    fail_at(NO_POSITION, "there is no function '%s'; did you mean '%.*s'?", name, SLICE_ARGS(suggestion.nearest));
  if (name) fail_at(NO_POSITION, "there is no function '%s'", name);
  if (!defined_count) fail_at(NO_POSITION, "there is no function to run");
  if (defined_count > 1)
    fail_at(NO_POSITION, "there are %u functions and none is 'main'; name the entry, such as '%s'", defined_count,
            defined->name + 1);
  return defined->op;
}

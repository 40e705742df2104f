// Looks for a function in a module and the modules inside it, breadth first.
#include "eval/entry.h"

typedef VEC(OpRef) OpRefList;

static OpRefList functions_of(Arena *scratch, const Module *module) {
  OpRefList tables = {0}, functions = {0};
  VEC_PUSH(scratch, tables, (OpRef){module->root, module_op(module)});
  for (uint32_t i = 0; i < tables.count; i++) {
    const Region *region = op_region(tables.items[i].body, tables.items[i].op, 0);
    FOR_EACH_NESTED_OP (op, region) {
      if (op_is_runnable_function(region->body, op)) VEC_PUSH(scratch, functions, (OpRef){region->body, op});
      if (op_has(region->body, op, SYMBOL_TABLE)) VEC_PUSH(scratch, tables, (OpRef){region->body, op});
    }
  }
  return functions;
}

OpRef find_entry(Arena *scratch, const Module *module, const char *name) {
  OpRefList functions = functions_of(scratch, module);
  Suggestion suggestion = {.typed = name ? slice_of(name + (name[0] == '@')) : SLICE("main")};
  OpRef defined = {0};
  uint32_t defined_count = 0;
  for (uint32_t i = 0; i < functions.count; i++) {
    OpRef function = functions.items[i];
    Slice known = term_bytes(op_symbol_name(function.body, function.op));
    if (slice_equal(known, suggestion.typed)) return function;
    suggestion_offer(&suggestion, known);
    if (op_region(function.body, function.op, 0)->first && !defined_count++) defined = function;
  }
  if (name && suggestion.nearest.size)
    fail_at(NO_POSITION, "there is no function '%s'; did you mean '%.*s'?", name, SLICE_ARGS(suggestion.nearest));
  if (name) fail_at(NO_POSITION, "there is no function '%s'", name);
  if (!defined_count) fail_at(NO_POSITION, "there is no function to run");
  if (defined_count > 1)
    fail_at(NO_POSITION, "there are %u functions and none is 'main'; name the entry, such as '%.*s'", defined_count,
            SLICE_ARGS(term_bytes(op_symbol_name(defined.body, defined.op))));
  return defined;
}

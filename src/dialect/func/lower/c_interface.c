// The functions through which C calls lowered code, and is called by it.
#include "dialect/func/lower/convention.h"

typedef struct {
  Builder *outer;
  Type signature; // as it was before the lowering
  Type lowered, interface;
  Type returned; // through a pointer; NULL if it is not
  Attr name, interface_name;
} Bridge;

static Builder builder_in_new_entry(const Bridge *bridge, Op function, Type type) {
  TypeList inputs = {(Type *)function_inputs(type), function_input_count(type), function_input_count(type)};
  return builder_at_end(bridge->outer, build_block(bridge->outer, op_region(bridge->outer->body, function, 0), inputs));
}

static void build_return(Builder *builder, Value result) {
  BUILD(builder, OP_LLVM_RETURN, .operands = {value_type(builder->body, result) ? VALUES(result) : NO_VALUES});
}

static void call_from_c(const Bridge *bridge, Op interface) {
  Builder at_end = builder_in_new_entry(bridge, interface, bridge->interface), *inside = &at_end;
  ValueList given = values_from(inside->block->arguments, bridge->returned != NULL), passed = {0};
  for (uint32_t i = 0; i < given.count; i++) {
    Type type = function_inputs(bridge->signature)[i];
    ValueList parts = VALUES(given.items[i]);
    if (type->kind == TYPE_MEMREF)
      parts = llvm_leaves(inside, llvm_load(inside, converted_type(bridge->outer, type), given.items[i], 0, false));
    passed = values_joined(inside, passed, parts);
  }
  Op call = llvm_call(inside, attr_symbol(inside->body->context, bridge->name), bridge->lowered, passed);
  if (bridge->returned) llvm_store(inside, call, inside->block->arguments.items[0], 0, false);
  build_return(inside, bridge->returned ? 0 : call);
}

static Value new_slot(Builder *builder, Type type) {
  return llvm_alloca(builder, type, llvm_integer(builder, llvm_int_type(builder, 32), 1), llvm_plain_pointer(builder),
                     0);
}

static void call_into_c(const Bridge *bridge, Op function) {
  Builder at_end = builder_in_new_entry(bridge, function, bridge->lowered), *inside = &at_end;
  ValueList passed = bridge->returned ? VALUES(new_slot(inside, bridge->returned)) : NO_VALUES;
  Range fields = {0};
  for (uint32_t i = 0; i < function_input_count(bridge->signature); i++) {
    Type type = function_inputs(bridge->signature)[i];
    fields = (Range){fields.start + fields.count, passed_types(bridge->outer, type).count};
    Value value = inside->block->arguments.items[fields.start];
    if (type->kind == TYPE_MEMREF) {
      Type descriptor = converted_type(bridge->outer, type);
      value = new_slot(inside, descriptor);
      llvm_store(inside, llvm_from_leaves(inside, descriptor, values_in(inside->block->arguments, fields)), value, 0,
                 false);
    }
    VEC_PUSH(inside->scratch, passed, value);
  }
  Op call = llvm_call(inside, attr_symbol(inside->body->context, bridge->interface_name), bridge->interface, passed);
  build_return(inside, bridge->returned ? llvm_load(inside, bridge->returned, passed.items[0], 0, false) : call);
}

static void describe_interface(Bridge *bridge) {
  const Builder *builder = bridge->outer;
  Context *context = builder->body->context;
  Type result = function_result_count(bridge->lowered) ? function_results(bridge->lowered)[0] : NULL;
  bridge->returned = result && llvm_type_is(result, &llvm_struct_class) ? result : NULL;
  TypeList inputs = bridge->returned ? TYPES(llvm_plain_pointer(builder)) : NO_TYPES;
  for (uint32_t i = 0; i < function_input_count(bridge->signature); i++) {
    Type type = function_inputs(bridge->signature)[i];
    VEC_PUSH(builder->scratch, inputs,
             type->kind == TYPE_MEMREF ? llvm_plain_pointer(builder) : converted_type(builder, type));
  }
  bridge->interface = llvm_function(
      context, type_function(context, inputs.items, inputs.count, &result, result && !bridge->returned), false);
  Slice name = term_bytes(bridge->name);
  bridge->interface_name =
      attr_string(context, slice_of(arena_format(builder->scratch, "_mlir_ciface_%.*s", (int)name.size, name.data)));
}

// How a narrow integer is extended is part of the convention, so what is said of scalars holds of the interface too.
static Attr interface_attributes(const Bridge *bridge, Attr lowered) {
  if (!lowered) return NULL;
  Context *context = bridge->outer->body->context;
  Attr none = attr_dictionary(context, NULL, 0);
  TermList list = bridge->returned ? TYPES(none) : NO_TYPES;
  for (uint32_t i = 0, field = 0; i < function_input_count(bridge->signature); i++) {
    Type type = function_inputs(bridge->signature)[i];
    VEC_PUSH(bridge->outer->scratch, list, type->kind == TYPE_MEMREF ? none : lowered->children[field]);
    field += passed_types(bridge->outer, type).count;
  }
  return attr_array(context, list.items, list.count);
}

void add_c_interface(Builder *builder, Op function, Type signature) {
  Body *body = builder->body;
  Bridge bridge = {builder, signature, op_property(body, function, "function_type"),
                   .name = op_symbol_name(body, function)};
  describe_interface(&bridge);
  Op interface = BUILD(
      builder, OP_LLVM_FUNC, .attributes = op_attributes(body, function),
      .properties = {PROPERTY("sym_name", bridge.interface_name), PROPERTY("function_type", bridge.interface),
                     PROPERTY("arg_attrs", interface_attributes(&bridge, op_property(body, function, "arg_attrs"))),
                     PROPERTY("res_attrs", bridge.returned ? NULL : op_property(body, function, "res_attrs"))});
  if (op_region(body, function, 0)->first) {
    call_from_c(&bridge, interface);
    return;
  }
  OpParts parts = op_parts(builder, function);
  parts.properties[0] = NUMBERED("linkage", LLVM_PRIVATE);
  parts.regions = (RegionList){0};
  call_into_c(&bridge, build_op(builder, OP_LLVM_FUNC, &parts));
  op_erase(body, function);
}

void request_c_interfaces(OpRef root) {
  Context *context = root.body->context;
  if (op_kind(root.body, root.op) == OP_FUNC_FUNC)
    op_set_attributes(
        root.body, root.op,
        dictionary_with(context, op_attributes(root.body, root.op), SLICE(C_INTERFACE), attr_unit(context)));
  const Region *table = op_has(root.body, root.op, SYMBOL_TABLE) ? op_region(root.body, root.op, 0) : NULL;
  for (Op op = table && table->first ? table->first->first : 0; op; op = op_next(table->body, op))
    request_c_interfaces((OpRef){table->body, op});
}

// Lowers functions, calls and returns to the llvm dialect. A function's body is lowered first, by itself, and its own
// op afterwards, with the symbol table that holds it.
#include "dialect/func/lower/convention.h"
#include "dialect/memref/layouts.h"

static bool is_bare(const Builder *builder, Type type) {
  return type->kind == TYPE_MEMREF && llvm_target(builder)->has_bare_pointers;
}
static bool is_unranked(Type type) { return type->kind == TYPE_MEMREF && type_rank(type) == UNRANKED; }

static Type returned_type(const Builder *builder, Type type) {
  Type whole = converted_type(builder, type);
  return is_bare(builder, type) ? llvm_member_type(whole, FIELD_ALIGNED) : whole;
}

TypeList passed_types(const Builder *outer, Type argument) {
  Type type = returned_type(outer, argument);
  if (argument->kind == TYPE_MEMREF) return llvm_leaf_types(outer, type);
  return (TypeList){arena_copy(outer->scratch, &type, sizeof(Type)), 1, 1};
}

// A pointer alone says nothing of sizes and strides.
static bool can_be_passed(const Builder *builder, Type type) {
  if (!converted_type(builder, type)) return false;
  if (!is_bare(builder, type)) return true;
  if (!type_has_static_shape(type)) return false;
  Layout layout = layout_of(builder->scratch, type);
  for (int64_t i = 0; i < type_rank(type); i++)
    if (layout.strides[i] == DYNAMIC) return false;
  return layout.offset != DYNAMIC;
}

// NULL if some type has no counterpart.
static Type lowered_signature(const Builder *builder, Type signature, bool is_variadic) {
  Context *context = builder->body->context;
  for (uint32_t i = 0; i < signature->count; i++)
    if (!can_be_passed(builder, signature->children[i])) return NULL;
  TypeList inputs = {0}, results = {0};
  for (uint32_t i = 0; i < function_input_count(signature); i++) {
    TypeList parts = passed_types(builder, function_inputs(signature)[i]);
    for (uint32_t j = 0; j < parts.count; j++) VEC_PUSH(builder->scratch, inputs, parts.items[j]);
  }
  for (uint32_t i = 0; i < function_result_count(signature); i++)
    VEC_PUSH(builder->scratch, results, returned_type(builder, function_results(signature)[i]));
  Type result = results.count > 1 ? llvm_struct(context, results.items, results.count)
                : results.count   ? results.items[0]
                                  : NULL;
  return llvm_function(context, type_function(context, inputs.items, inputs.count, &result, result != NULL),
                       is_variadic);
}

static bool is_variadic(OpRef function) {
  Attr variadic = function.op ? dictionary_get(op_attributes(function.body, function.op), SLICE("func.varargs")) : NULL;
  return variadic && variadic->kind == ATTR_INTEGER && attr_int64(variadic);
}

// NULL unless it is a func.func that can be lowered.
static Type signature_of(const Builder *builder, OpRef function) {
  if (op_kind(function.body, function.op) != OP_FUNC_FUNC) return NULL;
  return lowered_signature(builder, op_property(function.body, function.op, "function_type"), is_variadic(function));
}

// Between a value and what crosses a call

static Value from_bare_pointer(Builder *builder, Type memref, Value pointer) {
  return descriptor_pack(builder, memref, descriptor_of_buffer(builder, memref, pointer, NO_VALUES));
}

static Value to_crossing(Builder *builder, Value value) {
  return is_bare(builder, value_type(builder->body, value)) ? descriptor_pointer(builder, value, FIELD_ALIGNED)
                                                            : converted(builder, value);
}

// The struct behind an unranked memref is on the stack, so a result goes by way of the heap.
static Value moved_descriptor(Builder *builder, Value descriptor, bool to_heap) {
  enum { ALIGNMENT = 8 };
  Type pointer = llvm_plain_pointer(builder);
  Value bytes = unranked_bytes(builder, descriptor), old = llvm_member(builder, descriptor, UNRANKED_DESCRIPTOR);
  Value new = to_heap ? llvm_call_library(builder, "malloc", pointer, VALUES(bytes))
                      : llvm_alloca(builder, llvm_int_type(builder, 8), bytes, pointer, ALIGNMENT);
  llvm_memcpy(builder, new, old, bytes);
  if (!to_heap) llvm_call_library(builder, "free", NULL, VALUES(old));
  return llvm_with_member(builder, (Member){descriptor, &(int64_t){UNRANKED_DESCRIPTOR}, 1}, new);
}

// Inside a function

void convert_function_entry(Builder *builder) {
  Body *body = builder->body;
  Block *entry = builder->block;
  if (!signature_of(builder, (OpRef){entry->region->owner_body, entry->region->owner})) return;
  uint32_t count = entry->arguments.count;
  for (uint32_t i = 0; i < count; i++) {
    Value old = entry->arguments.items[i];
    Type type = value_type(body, old);
    TypeList types = passed_types(builder, type);
    ValueList parts = new_value_list(builder, types.count);
    for (uint32_t j = 0; j < types.count; j++)
      parts.items[j] = block_add_argument(body, entry, types.items[j], op_position(body, old));
    map_converted(builder, old,
                  is_bare(builder, type)      ? from_bare_pointer(builder, type, parts.items[0])
                  : type->kind == TYPE_MEMREF ? llvm_from_leaves(builder, converted_type(builder, type), parts)
                                              : parts.items[0]);
  }
  bool *dropped = ARENA_NEW(builder->scratch, bool, entry->arguments.count + 1);
  memset(dropped, true, count);
  block_drop_arguments(body, entry, dropped);
}

static bool lower_return(Builder *builder, Op op) {
  Body *body = builder->body;
  Type signature = signature_of(builder, op_owner(body, op));
  if (!signature) return false;
  uint32_t count = op_operand_count(body, op);
  Value result = count > 1 ? llvm_poison(builder, function_results(signature)[0]) : 0;
  for (int64_t i = 0; i < count; i++) {
    Value operand = op_operand(body, op, (uint32_t)i), value = to_crossing(builder, operand);
    if (is_unranked(value_type(body, operand))) value = moved_descriptor(builder, value, true);
    result = llvm_with_member(builder, (Member){result, &i, count > 1}, value);
  }
  return REPLACE(builder, op, OP_LLVM_RETURN, .operands = {count ? VALUES(result) : NO_VALUES});
}

static bool lower_call(Builder *builder, Op op) {
  Body *body = builder->body;
  Attr callee = op_property(body, op, "callee");
  ValueList arguments = op_group_operands(builder, op, "arguments"), results = op_results(builder, op);
  Type given = type_function(body->context, values_types(builder, arguments).items, arguments.count,
                             op_result_types(builder, op).items, results.count);
  Type signature = lowered_signature(builder, given, callee && is_variadic(symbol_recall(body, op, callee)));
  if (!signature) return false;
  ValueList passed = callee ? NO_VALUES : VALUES(converted_operand(builder, op, 0));
  for (uint32_t i = 0; i < arguments.count; i++) {
    Value value = to_crossing(builder, arguments.items[i]);
    ValueList parts = function_inputs(given)[i]->kind == TYPE_MEMREF ? llvm_leaves(builder, value) : VALUES(value);
    for (uint32_t j = 0; j < parts.count; j++) VEC_PUSH(builder->scratch, passed, parts.items[j]);
  }
  Op call = llvm_call(builder, callee, signature, passed);
  for (int64_t i = 0; i < results.count; i++) {
    Type type = function_results(given)[i];
    Value value = llvm_member_at(builder, (Member){call, &i, results.count > 1});
    results.items[i] = is_bare(builder, type) ? from_bare_pointer(builder, type, value)
                       : is_unranked(type)    ? moved_descriptor(builder, value, false)
                                              : value;
  }
  return replace_converted(builder, op, results);
}

static bool lower_constant(Builder *builder, Op op) {
  return lowered_signature(builder, value_type(builder->body, op), false) &&
         replace_converted(
             builder, op,
             VALUES(llvm_address_of(builder, value_constant(builder->body, op), llvm_plain_pointer(builder))));
}

// The function itself

// What is said of a memref goes to its pointers.
static Attr passed_attributes(const Builder *builder, Type signature, Attr attributes) {
  Context *context = builder->body->context;
  TermList list = {0};
  for (uint32_t i = 0; attributes && i < attributes->count; i++) {
    Type type = function_inputs(signature)[i];
    TypeList parts = passed_types(builder, type);
    for (uint32_t j = 0; j < parts.count; j++) {
      bool applies = type->kind != TYPE_MEMREF || (llvm_is_pointer(parts.items[j]) && !is_unranked(type));
      VEC_PUSH(builder->scratch, list, applies ? attributes->children[i] : attr_dictionary(context, NULL, 0));
    }
  }
  return attributes ? attr_array(context, list.items, list.count) : NULL;
}

static bool lower_function(Builder *builder, Op op) {
  Body *body = builder->body;
  Context *context = body->context;
  Type lowered = signature_of(builder, (OpRef){body, op}), signature = op_property(body, op, "function_type");
  if (!lowered) return false;
  Attr attributes = op_attributes(body, op), linkage = dictionary_get(attributes, SLICE("llvm.linkage"));
  bool has_interface = dictionary_get(attributes, SLICE(C_INTERFACE)) && !llvm_target(builder)->has_bare_pointers;
  if (has_interface && llvm_is_variadic(lowered))
    fail_at(builder->position, "a variadic function can have no C interface");
  attributes = dictionary_with(context, dictionary_with(context, attributes, SLICE("llvm.linkage"), NULL),
                               SLICE("func.varargs"), NULL);
  attributes = dictionary_with(context, attributes, SLICE("no_inline"), op_property(body, op, "no_inline"));
  Attr results = function_result_count(signature) == 1 ? op_property(body, op, "res_attrs") : NULL;
  Op function = BUILD(
      builder, OP_LLVM_FUNC, .like = op, .attributes = attributes, .regions = REGIONS(op_region(body, op, 0)),
      .properties = {PROPERTY("function_type", lowered), PROPERTY("linkage", linkage), PROPERTY("res_attrs", results),
                     PROPERTY("arg_attrs", passed_attributes(builder, signature, op_property(body, op, "arg_attrs")))});
  if (has_interface) add_c_interface(builder, function, signature);
  return erase_lowered(builder, op);
}

const Pattern func_to_llvm[] = {
    PATTERN(OP_FUNC_FUNC, "function_to_llvm", lower_function),
    PATTERN(OP_FUNC_RETURN, "return_to_llvm", lower_return),
    PATTERN(OP_FUNC_CALL, "call_to_llvm", lower_call),
    PATTERN(OP_FUNC_CALL_INDIRECT, "call_to_llvm", lower_call),
    PATTERN(OP_FUNC_CONSTANT, "function_constant_to_llvm", lower_constant),
    {0},
};

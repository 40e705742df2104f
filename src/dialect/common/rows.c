// The hooks that rows of several dialects share.
#include "dialect/common/rows.h"

const EnumCase integer_predicates[] = {
    {"eq", CMPI_EQ},   {"ne", CMPI_NE},   {"slt", CMPI_SLT}, {"sle", CMPI_SLE}, {"sgt", CMPI_SGT}, {"sge", CMPI_SGE},
    {"ult", CMPI_ULT}, {"ule", CMPI_ULE}, {"ugt", CMPI_UGT}, {"uge", CMPI_UGE}, {NULL, 0},
};

void name_as_in_signature(Printer *printer, const Body *body, Op op, uint32_t index, Buffer *name) {
  (void)printer;
  const Schema *schema = op_schema(body, op);
  put_slice(name, schema->slots[schema->operand_slots + index].name);
}

void put_integer_constant_name(Buffer *name, const char *prefix, Attr value) {
  uint32_t width = value->type->lane.width;
  if (width == 1) {
    put_text(name, integer_is_zero(value->data, 1) ? "false" : "true");
    return;
  }
  bool is_signed = value->type->kind == TYPE_INDEX || integer_signedness(value->type) != UNSIGNED;
  put_text(name, prefix);
  char *digits = buffer_room(name, integer_text_max(width));
  name->size += integer_to_decimal(value->data, width, is_signed, digits);
  if (value->type->kind == TYPE_INDEX) return;
  put_char(name, '_');
  put_number_type(name, value->type);
}

bool has_no_attributes(const Body *body, Op op) { return !op_attributes(body, op); }

bool ends_without_attributes(const Body *body, Op op) {
  return has_no_attributes(body, op_region(body, op, 0)->first->last);
}

void put_number_type(Buffer *name, Type type) {
  if (type->kind == TYPE_FLOAT) {
    put_text(name, type->lane.format->name);
    return;
  }
  static const char *const prefixes[] = {[SIGNLESS] = "i", [SIGNED] = "si", [UNSIGNED] = "ui"};
  put_text(name, prefixes[integer_signedness(type)]);
  put_unsigned(name, integer_width(type));
}

void verify_same_shape(Verifier *verifier, const Body *body, Op op) {
  Type result = op_result_type(body, op, 0);
  for (uint32_t i = 0, count = op_operand_count(body, op); i < count; i++) {
    Type operand = op_operand_type(body, op, i);
    REQUIRE(verifier, operand == result || type_shapes_compatible(operand, result),
            "needs operands in the shape of its result %s, but one is %s", verify_text(verifier, result),
            verify_text(verifier, operand));
  }
}

void verify_prefixed_names(Verifier *verifier, Attr dictionary, const char *what) {
  for (uint32_t i = 0; i < dictionary_size(dictionary); i++) {
    Slice name = term_bytes(dictionary_entry(dictionary, i).name);
    REQUIRE(verifier, memchr(name.data, '.', name.size), "has the %s '%.*s', whose name lacks a dialect prefix", what,
            SLICE_ARGS(name));
  }
}

static void verify_signature_attributes(Verifier *verifier, Attr list, uint32_t count, const char *what) {
  if (!list) return;
  REQUIRE(verifier, list->count == count, "needs %u %s dictionaries, but has %u", count, what, list->count);
  for (uint32_t i = 0; i < count; i++) verify_prefixed_names(verifier, list->children[i], what);
}

static void verify_argument_attributes(Verifier *verifier, const Body *body, Op op, Attr attributes) {
  for (uint32_t i = 0; i < dictionary_size(attributes); i++) {
    NamedAttr entry = dictionary_entry(attributes, i);
    const Dialect *dialect = context_dialect_of(body->context, term_bytes(entry.name));
    if (dialect && dialect->verify_argument_attribute) dialect->verify_argument_attribute(verifier, body, op, entry);
  }
}

void verify_function(Verifier *verifier, const Body *body, Op op) { verify_function_with_extra(verifier, body, op, 0); }

void verify_function_with_extra(Verifier *verifier, const Body *body, Op op, uint32_t extra) {
  Type type = op_property(body, op, "function_type");
  uint32_t count = function_input_count(type);
  Attr lists = op_property(body, op, "arg_attrs");
  verify_signature_attributes(verifier, lists, count, "argument attribute");
  for (uint32_t i = 0; lists && i < count; i++) verify_argument_attributes(verifier, body, op, lists->children[i]);
  verify_signature_attributes(verifier, op_property(body, op, "res_attrs"), function_result_count(type),
                              "result attribute");
  const Region *region = op_region(body, op, 0);
  if (!region->first) return;
  const ValueList *arguments = &region->first->arguments;
  REQUIRE(verifier, arguments->count == count + extra, "has %u inputs in its type, but its entry block takes %u", count,
          arguments->count);
  for (uint32_t i = 0; i < count; i++) {
    Type given = value_type(region->body, arguments->items[i]), declared = function_inputs(type)[i];
    REQUIRE(verifier, given == declared, "declares input %u as %s, but its entry block takes %s", i,
            verify_text(verifier, declared), verify_text(verifier, given));
  }
}

void verify_return(Verifier *verifier, const Body *body, Op op) {
  OpRef function = op_owner(body, op);
  Type type = op_property(function.body, function.op, "function_type");
  verify_operand_types(verifier, all_operands(body, op), function_results(type), function_result_count(type),
                       "the function's results");
}

void verify_call_types(Verifier *verifier, const Body *body, Op op, uint32_t first_argument, Type function) {
  Range arguments = {first_argument, op_operand_count(body, op) - first_argument};
  verify_operand_types(verifier, arguments, function_inputs(function), function_input_count(function),
                       "the callee's inputs");
  uint32_t count = function_result_count(function);
  REQUIRE(verifier, op_result_count(body, op) == count, "has %u results, but the callee returns %u",
          op_result_count(body, op), count);
  for (uint32_t i = 0; i < count; i++) {
    Type given = op_result_type(body, op, i), returned = function_results(function)[i];
    REQUIRE(verifier, given == returned, "has result %u of type %s, but the callee returns %s", i,
            verify_text(verifier, given), verify_text(verifier, returned));
  }
}

uint32_t select_by_truth(const Body *body, Op op, Attr selector) {
  (void)body, (void)op;
  return attr_int64(selector) == 0;
}

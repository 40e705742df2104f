// Lowers the arithmetic of the vector dialect, its masks and its printing to the llvm dialect.
#include "dialect/llvm/build.h"
#include "dialect/vector/lower/rows.h"

static Type result_type(const Builder *builder, Op op) {
  return converted_type(builder, value_type(builder->body, op));
}

// LLVM's fmuladd may round twice, so this is its fma.
static bool lower_fma(Builder *builder, Op op) {
  return REPLACE(builder, op, OP_MATH_FMA, .operands = {op_operands(builder, op)});
}

static bool lower_reduction(Builder *builder, Op op) {
  static const OpKind intrinsics[] = {[RMW_ADDF] = OP_LLVM_REDUCE_FADD,    [RMW_ADDI] = OP_LLVM_REDUCE_ADD,
                                      [RMW_ANDI] = OP_LLVM_REDUCE_AND,     [RMW_MAXIMUMF] = OP_LLVM_REDUCE_FMAXIMUM,
                                      [RMW_MAXNUMF] = OP_LLVM_REDUCE_FMAX, [RMW_MAXS] = OP_LLVM_REDUCE_SMAX,
                                      [RMW_MAXU] = OP_LLVM_REDUCE_UMAX,    [RMW_MINIMUMF] = OP_LLVM_REDUCE_FMINIMUM,
                                      [RMW_MINNUMF] = OP_LLVM_REDUCE_FMIN, [RMW_MINS] = OP_LLVM_REDUCE_SMIN,
                                      [RMW_MINU] = OP_LLVM_REDUCE_UMIN,    [RMW_MULF] = OP_LLVM_REDUCE_FMUL,
                                      [RMW_MULI] = OP_LLVM_REDUCE_MUL,     [RMW_ORI] = OP_LLVM_REDUCE_OR,
                                      [RMW_XORI] = OP_LLVM_REDUCE_XOR};
  Body *body = builder->body;
  if (!llvm_has_lanes_of(value_type(body, op))) return false;
  Type type = result_type(builder, op);
  AtomicKind kind = atomic_kind_of((CombiningKind)attr_int64(op_property(body, op, "kind")), type->lane);
  Value lanes = converted_operand(builder, op, 0),
        sum = op_operand_count(body, op) > 1 ? converted_operand(builder, op, 1) : 0;
  OpFlags flags = type->lane.format ? op_flags(body, op) : 0;
  if (kind == RMW_ADDF || kind == RMW_MULF) {
    if (llvm_target(builder)->reassociates_reductions) flags |= FLAG_REASSOC;
    ValueList operands = VALUES(sum ? sum : neutral_lanes(builder, kind, type), lanes);
    return replace_converted(builder, op, VALUES(build_lanes(builder, intrinsics[kind], flags, type, operands)));
  }
  Value reduced = build_lanes(builder, intrinsics[kind], flags, type, VALUES(lanes));
  return replace_converted(builder, op, VALUES(sum ? build_combined(builder, kind, flags, sum, reduced) : reduced));
}

static void bitcast_row(Builder *builder, Op op, ValueList operands, TypeList types, Value *results) {
  (void)op;
  results[0] = build_cast(builder, OP_LLVM_BITCAST, operands.items[0], types.items[0]);
}

static bool lower_bitcast(Builder *builder, Op op) { return llvm_replace_by_rows(builder, op, bitcast_row); }

static bool lower_step(Builder *builder, Op op) {
  return replace_converted(builder, op, VALUES(llvm_step(builder, result_type(builder, op))));
}

static Value build_vscale(Builder *builder) {
  return BUILD(builder, OP_LLVM_VSCALE, .types = TYPES(llvm_target(builder)->index));
}
static bool lower_vscale(Builder *builder, Op op) {
  return replace_converted(builder, op, VALUES(build_vscale(builder)));
}

// Masks. A bound is compared as the index that it is, and not cut to 32 bits.

static bool replace_with_box(Builder *builder, Op op, ValueList bounds) {
  Type vector = value_type(builder->body, op), type = result_type(builder, op), row = llvm_row_type(type);
  Type indices = type_with_element(builder->body->context, row, llvm_target(builder)->index);
  uint32_t outer = bounds.count - 1;
  Value step = llvm_step(builder, indices);
  Value set = llvm_compare(builder, CMPI_SLT, step, llvm_splat(builder, indices, bounds.items[outer]));
  ValueList rows = new_value_list(builder, llvm_leaf_types(builder, type).count);
  int64_t *point = ARENA_NEW(builder->scratch, int64_t, bounds.count), known = 0;
  for (uint32_t i = 0; i < rows.count; i++, next_point(point, type_sizes(vector), outer)) {
    rows.items[i] = set;
    for (uint32_t j = 0; j < outer; j++) {
      Value clear = llvm_integer(builder, row, 0);
      if (!value_integer(builder->body, bounds.items[j], &known))
        rows.items[i] =
            llvm_select(builder, llvm_compare(builder, CMPI_SLT, llvm_index(builder, point[j]), bounds.items[j]),
                        rows.items[i], clear);
      else if (point[j] >= known)
        rows.items[i] = clear;
    }
  }
  return replace_converted(builder, op, VALUES(llvm_from_leaves(builder, type, rows)));
}

static bool lower_create_mask(Builder *builder, Op op) {
  return replace_with_box(builder, op, converted_values(builder, op_operands(builder, op)));
}

static bool lower_constant_mask(Builder *builder, Op op) {
  Attr sizes = op_property(builder->body, op, "mask_dim_sizes");
  ValueList bounds = new_value_list(builder, attr_length(sizes));
  for (uint32_t i = 0; i < bounds.count; i++) bounds.items[i] = llvm_index(builder, attr_int64_at(sizes, i));
  if (type_is_scalable(value_type(builder->body, op)))
    bounds.items[bounds.count - 1] = llvm_product(builder, 0, bounds.items[bounds.count - 1], build_vscale(builder));
  return replace_with_box(builder, op, bounds);
}

// Printing goes through printf, as in MLIR's runtime library, which is then not needed.

static Value as_double(Builder *builder, Value number) {
  Type type = value_type(builder->body, number), wanted = type_float(builder->body->context, &float_formats[FLOAT_F64]);
  return type == wanted ? number
                        : build_cast(builder, type->lane.width < 64 ? OP_ARITH_EXTF : OP_ARITH_TRUNCF, number, wanted);
}

static bool lower_print(Builder *builder, Op op) {
  static const char *const marks[] = {[PUNCTUATION_NONE] = "",
                                      [PUNCTUATION_NEWLINE] = "\n",
                                      [PUNCTUATION_COMMA] = ", ",
                                      [PUNCTUATION_OPEN] = "( ",
                                      [PUNCTUATION_CLOSE] = " )"};
  Body *body = builder->body;
  Attr text = op_property(body, op, "stringLiteral");
  Type type = op_operand_count(body, op) ? op_operand_type(body, op, 0) : NULL;
  if (type && (type->kind == TYPE_VECTOR || (!type->lane.format && type->lane.width > 64))) return false;
  const char *format = "";
  Value value = 0;
  if (text) {
    format = "%s", value = llvm_string(builder, term_bytes(text));
  } else if (type && type->lane.format) {
    format = "%g", value = as_double(builder, op_operand(body, op, 0));
  } else if (type) {
    bool is_signed = type->kind == TYPE_INTEGER && integer_signedness(type) != UNSIGNED && type->lane.width > 1;
    format = is_signed ? "%lld" : "%llu";
    value = llvm_resized(builder, converted_operand(builder, op, 0), llvm_int_type(builder, 64), is_signed);
  }
  format = arena_format(builder->scratch, "%s%s", format,
                        text ? "" : marks[attr_int64(op_property(body, op, "punctuation"))]);
  if (*format) llvm_call_printf(builder, slice_of(format), value ? VALUES(value) : NO_VALUES);
  return erase_lowered(builder, op);
}

const Pattern vector_to_llvm[] = {
    PATTERN(OP_VECTOR_FMA, "vector_fma_to_math", lower_fma),
    PATTERN(OP_VECTOR_REDUCTION, "reduction_to_llvm", lower_reduction),
    PATTERN(OP_VECTOR_BITCAST, "vector_bitcast_to_llvm", lower_bitcast),
    PATTERN(OP_VECTOR_STEP, "step_to_llvm", lower_step),
    PATTERN(OP_VECTOR_VSCALE, "vscale_to_llvm", lower_vscale),
    PATTERN(OP_VECTOR_CREATE_MASK, "mask_to_llvm", lower_create_mask),
    PATTERN(OP_VECTOR_CONSTANT_MASK, "mask_to_llvm", lower_constant_mask),
    PATTERN(OP_VECTOR_PRINT, "print_to_llvm", lower_print),
    {0},
};

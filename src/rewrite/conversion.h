// The conversion driver, which serves every lowering. It lists the ops, outer ones first, and tries each once: first
// its patterns, and then its rules. What a lowering makes is lowered next, so nothing is ever taken back.
//
// A pattern here is one of rewrite/pattern.h, but it may read anything, and it need not leave a normal form. Where
// types change, an op's operands keep their old types until it is lowered itself: `converted` gives what stands for
// one, and `replace_converted` says what stands for the results. The two meet unlowered ops at
// unrealized_conversion_casts.
#pragma once
#include "rewrite/pattern.h"
#include "rewrite/regions.h"
#include "rewrite/rewriter.h"
#include "rule/set.h"

// Both lists end with NULL, and either may be absent.
typedef struct {
  const Pattern *const *tables;
  const char *const *groups; // of rules
} Lowerings;

typedef struct ConversionRecipe {
  Lowerings given;       // for the ops that are there at first, and for those that lowerings make
  const Lowerings *made; // optional: used in its place for the latter
  // Optional. An op is lowered only if each type of its operands and results has a counterpart, which is not NULL.
  Type (*convert_type)(Context *context, const void *settings, Type type);
  // Optional: called first, with a builder at the start of the isolated op's own region.
  void (*enter)(Builder *builder);
} ConversionRecipe;

// Threads may share it.
typedef struct ConversionPlan ConversionPlan;
const ConversionPlan *conversion_plan(Arena *arena, const RuleSet *rules, const ConversionRecipe *recipe);
// Whether some lowering of the given ops is for this kind.
bool conversion_plan_covers(const ConversionPlan *plan, OpKind kind);
void conversion_declare_names(RuleSet *rules, const ConversionRecipe *recipe);

typedef struct {
  const ConversionPlan *plan;
  const void *settings; // for the patterns
  Explainer explainer;
} ConversionJob;

// If the regions are a symbol table's, it also adds the symbols that this plan has asked for in them.
void convert(const ConversionJob *job, Arena *scratch, RegionSet set);

// For patterns

const void *conversion_settings(const Builder *builder);
Type converted_type(const Builder *builder, Type type);
Value converted(const Builder *builder, Value value);
ValueList converted_values(const Builder *builder, ValueList values);
static inline Value converted_operand(const Builder *builder, Op op, uint32_t index) {
  return converted(builder, op_operand(builder->body, op, index));
}
// From now on `value` stands for `old`, which is a result of an op that is to be erased, or an argument that is
// dropped.
void map_converted(const Builder *builder, Value old, Value value);
// Maps each result, and erases the op. Returns true.
bool replace_converted(const Builder *builder, Op op, ValueList values);
// Gives each argument of the block its converted type.
void convert_arguments(const Builder *builder, Block *block);

// A constant that all the lowerings in a function share. Outside a conversion, it is made where the builder stands.
Value shared_constant(Builder *builder, const OpSpec *spec);
// Asks for a symbol without a body in the nearest symbol table, unless that has one of its name.
void request_symbol(const Builder *builder, OpKind kind, Attr properties);
// Adds what has been asked for inside a symbol table's region: by one plan, or with NULL by any.
void add_requested_symbols(Arena *scratch, Region *table, const ConversionPlan *plan);
// Whether the builder's region may be given more blocks.
bool may_add_blocks(const Builder *builder);

// A class is a list of alternatives. Each is one type, or a named test with a class for the element.
#include "ir/rows/constraint.h"
#include <stdlib.h>

struct TypeClass {
  Type exact;
  const TypeRule *rule;
  const TypeClass *element, *otherwise;
};

static bool is_any(Type type) { return type != NULL; }
static bool is_any_integer(Type type) { return type->kind == TYPE_INTEGER; }
static bool is_signless(Type type) { return type_is_signless(type) && integer_width(type) > 0; }
static bool is_signed(Type type) { return is_any_integer(type) && integer_signedness(type) == SIGNED; }
static bool is_unsigned(Type type) { return is_any_integer(type) && integer_signedness(type) == UNSIGNED; }
static bool is_float(Type type) { return type->kind == TYPE_FLOAT; }
static bool is_none(Type type) { return type->kind == TYPE_NONE; }
static bool is_function(Type type) { return type->kind == TYPE_FUNCTION; }
static bool is_tuple(Type type) { return type->kind == TYPE_TUPLE; }
static bool is_complex(Type type) { return type->kind == TYPE_COMPLEX; }
static bool is_vector(Type type) { return type->kind == TYPE_VECTOR; }
static bool is_vector1d(Type type) { return is_vector(type) && type_rank(type) == 1; }
static bool is_tensor(Type type) { return type->kind == TYPE_TENSOR; }
static bool is_ranked_tensor(Type type) { return is_tensor(type) && type_rank(type) != UNRANKED; }
static bool is_memref(Type type) { return type->kind == TYPE_MEMREF; }
static bool is_vector_or_tensor(Type type) { return is_vector(type) || is_tensor(type); }

static Type derive_bool(Context *context, Type from) { return type_with_element(context, from, context->bool_type); }

static Type derive_element(Context *context, Type from) {
  (void)context;
  return from->kind == TYPE_COMPLEX ? from->type : type_element(from);
}

// `like` comes first: it alone admits its element class too.
static const TypeRule builtin_rules[] = {
    {"like", "a vector or tensor", is_vector_or_tensor, NULL},
    {"any", "any type", is_any, NULL},
    {"int", "a signless integer", is_signless, NULL},
    {"anyint", "an integer", is_any_integer, NULL},
    {"sint", "a signed integer", is_signed, NULL},
    {"uint", "an unsigned integer", is_unsigned, NULL},
    {"float", "a float", is_float, NULL},
    {"none", "none", is_none, NULL},
    {"function", "a function type", is_function, NULL},
    {"tuple", "a tuple", is_tuple, NULL},
    {"complex", "a complex number", is_complex, NULL},
    {"vector", "a vector", is_vector, NULL},
    {"vector1d", "a one-dimensional vector", is_vector1d, NULL},
    {"tensor", "a tensor", is_tensor, NULL},
    {"ranked_tensor", "a ranked tensor", is_ranked_tensor, NULL},
    {"memref", "a memref", is_memref, NULL},
    {"ranked_memref", "a ranked memref", type_is_ranked_memref, NULL},
    {"shaped", "a vector, tensor or memref", type_is_shaped, NULL},
    {"bool", "i1 in the shape of", NULL, derive_bool},
    {"element", "the element type of", NULL, derive_element},
    {0},
};

static bool is_like(const TypeClass *alternative) { return alternative->rule == builtin_rules; }

static const TypeRule *rule_named(const TypeRule *rules, Slice name, bool derives) {
  for (; rules && rules->name; rules++)
    if ((derives ? rules->derive != NULL : rules->admits != NULL) && slice_is(name, rules->name)) return rules;
  return NULL;
}

static const TypeRule *type_rule(const Dialect *dialect, Slice name, bool derives) {
  const TypeRule *own = dialect ? rule_named(dialect->type_rules, name, derives) : NULL;
  return own ? own : rule_named(builtin_rules, name, derives);
}

const TypeRule *type_derivation(const Dialect *dialect, Slice name) { return type_rule(dialect, name, true); }

Slice take_signature_name(const char **text) {
  Slice name = {*text, strcspn(*text, " @:=*?!|<>(){}[]^")};
  *text += name.size;
  return name;
}

static Type type_named(Context *context, Slice name) {
  static const char *const prefixes[] = {[SIGNLESS] = "i", [SIGNED] = "si", [UNSIGNED] = "ui"};
  const TermClass *term_class = context_term_class(context, name, true);
  if (term_class && !term_class->parse) return term_bare(context, term_class);
  if (slice_is(name, "index")) return type_index(context);
  for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
    if (!slice_starts_with(name, slice_of(prefixes[i]))) continue;
    char *end = NULL;
    unsigned long width = strtoul(name.data + strlen(prefixes[i]), &end, 10);
    if (end == name.data + name.size) return type_integer(context, (uint32_t)width, (Signedness)i);
  }
  const FloatFormat *format = float_format_named(name.data, name.size);
  return format ? type_float(context, format) : NULL;
}

const TypeClass *type_class_compile(Context *context, Arena *arena, const Dialect *dialect, const char **text) {
  TypeClass *first = ARENA_NEW(arena, TypeClass, 1);
  Slice name = take_signature_name(text);
  first->rule = type_rule(dialect, name, false);
  if (!first->rule) first->exact = type_named(context, name);
  if (!first->rule && !first->exact) fail_internally("a signature names no class of types: '%s'", name.data);
  if (**text == '<') {
    ++*text;
    first->element = type_class_compile(context, arena, dialect, text);
    if (*(*text)++ != '>') fail_internally("a signature lacks a '>': '%s'", name.data);
  }
  if (**text == '|') {
    ++*text;
    first->otherwise = type_class_compile(context, arena, dialect, text);
  }
  return first;
}

static bool alternative_admits(const TypeClass *alternative, Type type) {
  if (alternative->exact) return type == alternative->exact;
  const TypeClass *element = alternative->element;
  if (!alternative->rule->admits(type)) return is_like(alternative) && (!element || type_class_admits(element, type));
  return !element || (type->type && type_class_admits(element, type->type));
}

bool type_class_admits(const TypeClass *type_class, Type type) {
  for (; type_class; type_class = type_class->otherwise)
    if (alternative_admits(type_class, type)) return true;
  return false;
}

Type type_class_only(const TypeClass *type_class) { return type_class->otherwise ? NULL : type_class->exact; }

static void put_named_type(Buffer *out, Type type) {
  static const char *const prefixes[] = {[SIGNLESS] = "i", [SIGNED] = "si", [UNSIGNED] = "ui"};
  if (type->kind == TYPE_DIALECT)
    put_format(out, "!%s", type->term_class->name);
  else if (type->kind == TYPE_INTEGER)
    put_format(out, "%s%u", prefixes[integer_signedness(type)], integer_width(type));
  else
    put_text(out, type->kind == TYPE_INDEX ? "index" : type->lane.format->name);
}

static void put_alternative(Buffer *out, const TypeClass *alternative) {
  if (alternative->exact) {
    put_named_type(out, alternative->exact);
  } else if (!alternative->element) {
    put_text(out, alternative->rule->description);
  } else if (is_like(alternative)) {
    put_type_class(out, alternative->element);
    put_text(out, ", or a vector or tensor of that");
  } else {
    put_format(out, "%s whose element is ", alternative->rule->description);
    put_type_class(out, alternative->element);
  }
}

void put_type_class(Buffer *out, const TypeClass *type_class) {
  for (; type_class; type_class = type_class->otherwise) {
    put_alternative(out, type_class);
    if (type_class->otherwise) put_text(out, " or ");
  }
}

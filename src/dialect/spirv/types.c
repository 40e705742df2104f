// Reads and writes SPIR-V's types, all but structs, and defines the classes of types that its rows name.
#include "dialect/spirv/attributes.h"
#include "text/parse/term.h"
#include "text/print/term.h"

// Classes

static bool is_int(Type type) {
  uint32_t width = type->lane.width;
  return type->kind == TYPE_INTEGER && (width == 8 || width == 16 || width == 32 || width == 64);
}

static bool is_float(Type type) {
  return type->kind == TYPE_FLOAT &&
         (type->number == FLOAT_F32 || type->number == FLOAT_F16 || type->number == FLOAT_F64);
}

static bool is_any_float(Type type) {
  return is_float(type) || (type->kind == TYPE_FLOAT && type->number == FLOAT_BF16);
}
static bool is_scalar(Type type) { return is_int(type) || is_any_float(type) || type_is_bool(type); }

static bool is_vector_of(Type type, bool (*admits)(Type)) {
  if (type->kind != TYPE_VECTOR || type_rank(type) != 1 || type_is_scalable(type)) return false;
  int64_t length = type_sizes(type)[0];
  return ((length >= 2 && length <= 4) || length == 8 || length == 16) && admits(type->type);
}

static bool is_vector(Type type) { return is_vector_of(type, is_scalar); }
static bool is_any_float_vector(Type type) { return is_vector_of(type, is_any_float); }
static bool is_short_float_vector(Type type) { return is_vector_of(type, is_float) && type_sizes(type)[0] <= 4; }
static bool is_bools(Type type) { return type_is_bool(type) || is_vector_of(type, type_is_bool); }
static bool is_ints(Type type) { return is_int(type) || is_vector_of(type, is_int); }
static bool is_floats(Type type) { return is_float(type) || is_vector_of(type, is_float); }
static bool is_any_floats(Type type) { return is_any_float(type) || is_any_float_vector(type); }
static bool is_int_coopmatrix(Type type) { return type_is_of(type, &spirv_coopmatrix) && is_int(type->type); }
static bool is_float_coopmatrix(Type type) { return type_is_of(type, &spirv_coopmatrix) && is_float(type->type); }
static bool is_any_float_coopmatrix(Type type) {
  return type_is_of(type, &spirv_coopmatrix) && is_any_float(type->type);
}
static bool is_ptr(Type type) { return type_is_of(type, &spirv_ptr); }
static bool is_struct(Type type) { return type_is_of(type, &spirv_struct); }

static bool is_matrix(Type type) { return type_is_of(type, &spirv_matrix); }
static bool is_coopmatrix(Type type) { return type_is_of(type, &spirv_coopmatrix); }
static bool is_image(Type type) { return type_is_of(type, &spirv_image); }
static bool is_sampled_image(Type type) { return type_is_of(type, &spirv_sampled_image); }
static bool is_arm_tensor(Type type) { return type_is_of(type, &spirv_arm_tensor); }

static bool has_length(Type type, int64_t length) { return is_vector(type) && type_sizes(type)[0] == length; }
static bool is_uint(Type type) { return is_int(type) && integer_signedness(type) != SIGNED; }
static bool is_signless_of(Type type, uint32_t width) {
  return is_ints(type) && type_is_signless(type_element(type)) && type->lane.width == width;
}
static bool is_i16s(Type type) { return is_signless_of(type, 16); }
static bool is_i32s(Type type) { return is_signless_of(type, 32); }
static bool is_f32s(Type type) { return is_floats(type) && type->lane.width == 32; }
static bool is_narrow_floats(Type type) { return is_floats(type) && type->lane.width <= 32; }
static bool is_two_f32(Type type) { return is_f32s(type) && has_length(type, 2); }
static bool is_four_f32(Type type) { return is_f32s(type) && has_length(type, 4); }
static bool is_texel(Type type) { return (is_ints(type) || is_floats(type)) && has_length(type, 4); }
static bool is_ballot(Type type) { return has_length(type, 4) && is_uint(type->type); }
static bool is_ballot32(Type type) { return is_ballot(type) && type->lane.width == 32; }

static Type derive_pointee(Context *context, Type from) {
  (void)context;
  return is_ptr(from) ? from->type : NULL;
}

static Type derive_image(Context *context, Type from) {
  (void)context;
  return is_sampled_image(from) ? from->type : NULL;
}

static bool is_own_type(Type type) {
  return type->kind == TYPE_DIALECT && slice_starts_with(slice_of(type->term_class->name), SLICE("spirv."));
}

bool spirv_admits(Type type) {
  return is_scalar(type) || is_vector(type) || is_own_type(type) || type->kind == TYPE_NONE;
}

bool spirv_is_composite(Type type) {
  return is_vector(type) || is_struct(type) || type_is_of(type, &spirv_array) || type_is_of(type, &spirv_rtarray) ||
         is_matrix(type) || is_coopmatrix(type) || is_arm_tensor(type);
}

#define INT_TEXT "an integer of 8, 16, 32 or 64 bits"
#define LENGTHS_TEXT "a vector of 2, 3, 4, 8 or 16"

const TypeRule spirv_type_rules[] = {
    {"spirv.type", "a type that SPIR-V has", spirv_admits, NULL},
    {"spirv.composite", "a SPIR-V vector, array, struct or matrix", spirv_is_composite, NULL},
    {"spirv.scalar", "an i1, " INT_TEXT ", f16, bf16, f32 or f64", is_scalar, NULL},
    {"spirv.int", INT_TEXT, is_int, NULL},
    {"spirv.vector", LENGTHS_TEXT " SPIR-V scalars", is_vector, NULL},
    {"spirv.any_float_vector", LENGTHS_TEXT " f16, bf16, f32 or f64", is_any_float_vector, NULL},
    {"spirv.short_float_vector", "a vector of 2, 3 or 4 f16, f32 or f64", is_short_float_vector, NULL},
    {"spirv.bools", "an i1, or " LENGTHS_TEXT " of them", is_bools, NULL},
    {"spirv.ints", INT_TEXT ", or " LENGTHS_TEXT " of them", is_ints, NULL},
    {"spirv.floats", "f16, f32 or f64, or " LENGTHS_TEXT " of them", is_floats, NULL},
    {"spirv.any_floats", "f16, bf16, f32 or f64, or " LENGTHS_TEXT " of them", is_any_floats, NULL},
    {"spirv.int_coopmatrix", "a cooperative matrix of integers", is_int_coopmatrix, NULL},
    {"spirv.float_coopmatrix", "a cooperative matrix of f16, f32 or f64", is_float_coopmatrix, NULL},
    {"spirv.any_float_coopmatrix", "a cooperative matrix of floats", is_any_float_coopmatrix, NULL},
    {"spirv.ptr", "a SPIR-V pointer", is_ptr, NULL},
    {"spirv.struct", "a SPIR-V struct", is_struct, NULL},
    {"spirv.matrix", "a SPIR-V matrix", is_matrix, NULL},
    {"spirv.coopmatrix", "a cooperative matrix", is_coopmatrix, NULL},
    {"spirv.arm_tensor", "an ARM tensor", is_arm_tensor, NULL},
    {"spirv.image", "an image", is_image, NULL},
    {"spirv.sampled_image", "a sampled image", is_sampled_image, NULL},
    {"spirv.float", "f16, f32 or f64", is_float, NULL},
    {"spirv.uint", "a signless or unsigned integer of 8, 16, 32 or 64 bits", is_uint, NULL},
    {"spirv.i16s", "an i16, or " LENGTHS_TEXT " of them", is_i16s, NULL},
    {"spirv.i32s", "an i32, or " LENGTHS_TEXT " of them", is_i32s, NULL},
    {"spirv.f32s", "an f32, or " LENGTHS_TEXT " of them", is_f32s, NULL},
    {"spirv.narrow_floats", "f16 or f32, or " LENGTHS_TEXT " of them", is_narrow_floats, NULL},
    {"spirv.two_f32", "a vector<2xf32>", is_two_f32, NULL},
    {"spirv.four_f32", "a vector<4xf32>", is_four_f32, NULL},
    {"spirv.texel", "a vector of 4 integers or floats", is_texel, NULL},
    {"spirv.ballot", "a vector of 4 signless or unsigned integers", is_ballot, NULL},
    {"spirv.ballot32", "a vector<4xi32> or vector<4xui32>", is_ballot32, NULL},
    {"spirv.pointee", "the type pointed to by", NULL, derive_pointee},
    {"spirv.image_of", "the image type of", NULL, derive_image},
    {.name = NULL},
};

int64_t spirv_member_count(Type composite) {
  if (composite->kind == TYPE_VECTOR) return type_sizes(composite)[0];
  if (is_struct(composite)) return struct_member_count(composite);
  if (is_arm_tensor(composite)) return type_element_count(composite->type);
  return type_is_of(composite, &spirv_array) || type_is_of(composite, &spirv_matrix) ? composite->number : -1;
}

Type spirv_member_type(Type composite, int64_t index) {
  if (is_arm_tensor(composite)) return type_element(composite->type);
  return is_struct(composite) ? struct_members(composite)[index] : composite->type;
}

bool spirv_points_into(Type pointer, const char *storage_class) {
  return pointer->number == enum_case_named(&spirv_storage_class, slice_of(storage_class))->value;
}

Type spirv_as_tensor(Context *context, Type type) {
  if (is_arm_tensor(type)) return type->type;
  if (!is_coopmatrix(type)) return NULL;
  const CoopMatrixShape *shape = type->data;
  return type_tensor(context, type->type, COUNT_OF(shape->sizes), shape->sizes, NULL);
}

// Text

// MLIR reads a little more here than ops admit: any float, and any short vector.
Type spirv_parse_member_type(Parser *parser) {
  Position position = parser_position(parser);
  Type type = parse_type(parser);
  bool is_short_vector =
      type->kind == TYPE_VECTOR && type_rank(type) == 1 && type_sizes(type)[0] >= 2 && type_sizes(type)[0] <= 4;
  if (!is_own_type(type) && !is_short_vector && type->kind != TYPE_FLOAT && !is_scalar(type))
    fail_at(position, "a SPIR-V type can hold only its scalars, vectors of 2 to 4 elements, and other SPIR-V types");
  return type;
}

// `2 x`, or `2x3x`, with `count` sizes.
static const int64_t *parse_sizes(Parser *parser, uint32_t count, const char *what) {
  Position position = parser_position(parser);
  SizeList sizes = {0};
  parse_dimensions(parser, &sizes, false, true);
  if (sizes.count != count) fail_at(position, "expected %s", what);
  return sizes.items;
}

static int64_t parse_positive(Parser *parser, const char *what) {
  Position position = parser_position(parser);
  int64_t number = parse_int64(parser);
  if (number <= 0 || number > UINT32_MAX) fail_at(position, "%s must be from 1 to %u", what, UINT32_MAX);
  return number;
}

static Type finish_type(Parser *parser, const TermClass *term_class, Term *key) {
  expect_char(parser, '>');
  key->kind = TYPE_DIALECT;
  key->term_class = term_class;
  return term_intern(parser->context, key);
}

static Type parse_array(Parser *parser, const TermClass *term_class) {
  expect_char(parser, '<');
  int64_t length = 0, stride = 0;
  if (term_class == &spirv_array) {
    Position position = parser_position(parser);
    length = *parse_sizes(parser, 1, "the array's length");
    if (length <= 0 || length > UINT32_MAX) fail_at(position, "an array's length must be from 1 to %u", UINT32_MAX);
  }
  Type element = spirv_parse_member_type(parser);
  if (accept_char(parser, ',')) {
    expect_keyword(parser, "stride");
    expect_char(parser, '=');
    stride = parse_positive(parser, "a stride");
  }
  return finish_type(parser, term_class,
                     &(Term){.type = element, .number = length, .data = &stride, .size = sizeof stride});
}

// `<`, the number of members if there is one, and their type.
static void print_members(Printer *printer, Type type) {
  print_char(printer, '<');
  if (type->number) {
    print_int64(printer, type->number);
    print_text(printer, " x ");
  }
  print_type(printer, type->type);
}

static void print_array(Printer *printer, Type type) {
  print_members(printer, type);
  int64_t stride = *(const int64_t *)type->data;
  if (stride) {
    print_text(printer, ", stride=");
    print_int64(printer, stride);
  }
  print_char(printer, '>');
}

static int64_t parse_next_enum(Parser *parser, const Enum *enumeration) {
  expect_char(parser, ',');
  return parse_enum_value(parser, enumeration);
}

static void print_next_enum(Printer *printer, const Enum *enumeration, int64_t value) {
  print_text(printer, ", ");
  print_enum_value(printer, enumeration, value);
}

static Type parse_ptr(Parser *parser, const TermClass *term_class) {
  expect_char(parser, '<');
  Type pointee = spirv_parse_member_type(parser);
  int64_t storage_class = parse_next_enum(parser, &spirv_storage_class);
  return finish_type(parser, term_class, &(Term){.type = pointee, .number = storage_class});
}

static void print_ptr(Printer *printer, Type type) {
  print_char(printer, '<');
  print_type(printer, type->type);
  print_next_enum(printer, &spirv_storage_class, type->number);
  print_char(printer, '>');
}

static Type parse_matrix(Parser *parser, const TermClass *term_class) {
  expect_char(parser, '<');
  Position position = parser_position(parser);
  int64_t columns = *parse_sizes(parser, 1, "the number of columns");
  if (columns < 2 || columns > 4) fail_at(position, "a matrix has 2, 3 or 4 columns");
  position = parser_position(parser);
  Type column = parse_type(parser);
  if (!is_any_float_vector(column) || type_sizes(column)[0] > 4)
    fail_at(position, "a matrix's column must be a vector of 2, 3 or 4 floats");
  return finish_type(parser, term_class, &(Term){.type = column, .number = columns});
}

static void print_wrapper(Printer *printer, Type type) {
  print_members(printer, type);
  print_char(printer, '>');
}

static Type parse_coopmatrix(Parser *parser, const TermClass *term_class) {
  expect_char(parser, '<');
  CoopMatrixShape shape;
  memcpy(shape.sizes, parse_sizes(parser, 2, "the numbers of rows and columns"), sizeof shape.sizes);
  Type element = spirv_parse_member_type(parser);
  shape.scope = parse_next_enum(parser, &spirv_scope);
  shape.use = parse_next_enum(parser, &spirv_coop_matrix_use);
  return finish_type(parser, term_class, &(Term){.type = element, .data = &shape, .size = sizeof shape});
}

static void print_coopmatrix(Printer *printer, Type type) {
  const CoopMatrixShape *shape = type->data;
  print_char(printer, '<');
  print_dimensions(printer, shape->sizes, COUNT_OF(shape->sizes));
  print_char(printer, 'x');
  print_type(printer, type->type);
  print_next_enum(printer, &spirv_scope, shape->scope);
  print_next_enum(printer, &spirv_coop_matrix_use, shape->use);
  print_char(printer, '>');
}

static Type parse_image(Parser *parser, const TermClass *term_class) {
  expect_char(parser, '<');
  Type element = spirv_parse_member_type(parser);
  ImageTraits traits;
  traits.dim = parse_next_enum(parser, &spirv_dim);
  traits.depth = parse_next_enum(parser, &spirv_image_depth);
  traits.arrayed = parse_next_enum(parser, &spirv_image_arrayed);
  traits.multisampled = parse_next_enum(parser, &spirv_image_sampling);
  traits.sampler_use = parse_next_enum(parser, &spirv_image_sampler_use);
  traits.format = parse_next_enum(parser, &spirv_image_format);
  return finish_type(parser, term_class, &(Term){.type = element, .data = &traits, .size = sizeof traits});
}

static void print_image(Printer *printer, Type type) {
  const ImageTraits *traits = type->data;
  print_char(printer, '<');
  print_type(printer, type->type);
  print_next_enum(printer, &spirv_dim, traits->dim);
  print_next_enum(printer, &spirv_image_depth, traits->depth);
  print_next_enum(printer, &spirv_image_arrayed, traits->arrayed);
  print_next_enum(printer, &spirv_image_sampling, traits->multisampled);
  print_next_enum(printer, &spirv_image_sampler_use, traits->sampler_use);
  print_next_enum(printer, &spirv_image_format, traits->format);
  print_char(printer, '>');
}

static Type parse_sampled_image(Parser *parser, const TermClass *term_class) {
  expect_char(parser, '<');
  Position position = parser_position(parser);
  Type image = parse_type(parser);
  if (!is_image(image)) fail_at(position, "expected a !spirv.image");
  const ImageTraits *traits = image->data;
  if (traits->dim == DIM_BUFFER || traits->dim == DIM_SUBPASS_DATA)
    fail_at(position, "a Buffer or SubpassData image cannot be sampled");
  return finish_type(parser, term_class, &(Term){.type = image});
}

static Type parse_arm_tensor(Parser *parser, const TermClass *term_class) {
  expect_char(parser, '<');
  Position position = parser_position(parser);
  SizeList sizes = {0};
  bool unranked = accept_char(parser, '*');
  if (unranked)
    expect_char(parser, 'x');
  else
    parse_dimensions(parser, &sizes, true, true);
  if (!unranked && !sizes.count) fail_at(position, "an ARM tensor needs at least one dimension");
  for (uint32_t i = 0; i < sizes.count; i++)
    if (sizes.items[i] == 0 || (sizes.items[i] == DYNAMIC) != (sizes.items[0] == DYNAMIC))
      fail_at(position, "an ARM tensor's sizes must be all positive or all '?'");
  Type element = spirv_parse_member_type(parser);
  Type tensor = type_tensor(parser->context, element, unranked ? UNRANKED : (int64_t)sizes.count, sizes.items, NULL);
  return finish_type(parser, term_class, &(Term){.type = tensor});
}

static void print_arm_tensor(Printer *printer, Type type) {
  Type tensor = type->type;
  print_char(printer, '<');
  if (type_rank(tensor) == UNRANKED)
    print_char(printer, '*');
  else
    print_dimensions(printer, type_sizes(tensor), type_rank(tensor));
  print_char(printer, 'x');
  print_type(printer, tensor->type);
  print_char(printer, '>');
}

static int64_t stated_length(Type type) { return type->number; }

const TermClass spirv_array = {
    .name = "spirv.array", .is_type = true, .parse = parse_array, .print = print_array, .member_count = stated_length};
const TermClass spirv_rtarray = {.name = "spirv.rtarray", .is_type = true, .parse = parse_array, .print = print_array};
const TermClass spirv_ptr = {.name = "spirv.ptr", .is_type = true, .parse = parse_ptr, .print = print_ptr};
const TermClass spirv_matrix = {.name = "spirv.matrix",
                                .is_type = true,
                                .parse = parse_matrix,
                                .print = print_wrapper,
                                .member_count = stated_length};
const TermClass spirv_coopmatrix = {
    .name = "spirv.coopmatrix", .is_type = true, .parse = parse_coopmatrix, .print = print_coopmatrix};
const TermClass spirv_image = {.name = "spirv.image", .is_type = true, .parse = parse_image, .print = print_image};
const TermClass spirv_sampled_image = {
    .name = "spirv.sampled_image", .is_type = true, .parse = parse_sampled_image, .print = print_wrapper};
const TermClass spirv_arm_tensor = {
    .name = "spirv.arm.tensor", .is_type = true, .parse = parse_arm_tensor, .print = print_arm_tensor};

const TermClass *const spirv_term_classes[] = {
    &spirv_array,      &spirv_rtarray,          &spirv_ptr,   &spirv_matrix,
    &spirv_coopmatrix, &spirv_struct,           &spirv_image, &spirv_sampled_image,
    &spirv_arm_tensor, SPIRV_ATTRIBUTE_CLASSES, NULL,
};

// The conditions of spirv's image and mesh ops, and the syntax of image operands.
// An image op's first operand is its image, sampled or not.
#include "dialect/spirv/hooks.h"

enum { BIAS = 1 << 0, LOD = 1 << 1, GRAD = 1 << 2 };
// The image operands that take an argument: those up to MakeTexelVisible, and Offsets. Grad takes a second one.
enum { WITH_ARGUMENT = 0x103FF };

void spirv_parse_image_operands(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  if (!accept_char(parser, '[')) return;
  parts[0].attr = attr_enum(parser->context, &spirv_image_operands, parse_enum_value(parser, &spirv_image_operands));
  expect_char(parser, ']');
}

void spirv_print_image_operands(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  (void)body, (void)op;
  if (!parts[0].attr) return;
  print_text(printer, "[\"");
  print_enum_value(printer, &spirv_image_operands, attr_int64(parts[0].attr));
  print_text(printer, "\"]");
}

static Type image_of(const Body *body, Op op) {
  Type type = op_operand_type(body, op, 0);
  return type_is_of(type, &spirv_sampled_image) ? type->type : type;
}

static const ImageTraits *traits_of(const Body *body, Op op) { return image_of(body, op)->data; }

static int64_t image_operands_of(const Body *body, Op op) {
  Attr operands = op_property(body, op, "image_operands");
  return operands ? attr_int64(operands) : 0;
}

static void verify_level(Verifier *verifier, const Body *body, Op op, Type level) {
  bool fetches = op_kind(body, op) == OP_SPIRV_IMAGE_FETCH;
  REQUIRE(verifier, level->kind == (fetches ? TYPE_INTEGER : TYPE_FLOAT), "needs %s for Bias or Lod",
          fetches ? "an integer" : "a float");
  const ImageTraits *image = traits_of(body, op);
  REQUIRE(verifier, image->dim <= DIM_CUBE && !image->multisampled,
          "takes Bias or Lod only for a single-sampled Dim1D, Dim2D, Dim3D or Cube image");
}

static void verify_derivative(Verifier *verifier, const Body *body, Op op, Type derivative) {
  int64_t count = type_element_count(op_operand_type(body, op, 1)) - traits_of(body, op)->arrayed;
  REQUIRE(verifier, type_element(derivative)->kind == TYPE_FLOAT && type_element_count(derivative) == count,
          "needs %lld float components in each argument of Grad", (long long)count);
}

// `levels` are those of BIAS, LOD and GRAD that the op may have.
static void verify_access(Verifier *verifier, const Body *body, Op op, const char *texel_name, int64_t levels) {
  Type held = image_of(body, op)->type, texel = value_type(body, op_named_value(body, op, texel_name));
  REQUIRE(verifier, held == type_element(texel), "needs a %s made of %s, as its image is", texel_name,
          verify_text(verifier, held));

  int64_t operands = image_operands_of(body, op), level = operands & (BIAS | LOD | GRAD);
  REQUIRE(verifier, !(level & ~levels), "cannot take the image operand %s",
          enum_case_of(&spirv_image_operands, 1 << __builtin_ctzll((uint64_t)(level & ~levels)))->name);
  REQUIRE(verifier, level != (LOD | GRAD), "cannot take both Lod and Grad");
  Range arguments = op_group(body, op, "operand_arguments");
  uint32_t most = (uint32_t)__builtin_popcountll((uint64_t)operands & WITH_ARGUMENT) + (level == GRAD);
  // MLIR insists only on the arguments of Bias, Lod and Grad.
  uint32_t fewest = level == GRAD ? 2 : level != 0;
  REQUIRE(verifier, arguments.count >= fewest && arguments.count <= most,
          "has %u arguments for image operands that take %u", arguments.count, most);
  if (level == GRAD) {
    verify_derivative(verifier, body, op, op_operand_type(body, op, arguments.start));
    verify_derivative(verifier, body, op, op_operand_type(body, op, arguments.start + 1));
  } else if (level) {
    verify_level(verifier, body, op, op_operand_type(body, op, arguments.start));
  }
}

static void verify_storage_image(Verifier *verifier, const ImageTraits *image) {
  REQUIRE(verifier, image->sampler_use != SAMPLER_NEEDED, "needs an image with SamplerUnknown or NoSampler");
}

void spirv_verify_image_read(Verifier *verifier, const Body *body, Op op) {
  verify_storage_image(verifier, traits_of(body, op));
  verify_access(verifier, body, op, "result", 0);
}

void spirv_verify_image_write(Verifier *verifier, const Body *body, Op op) {
  verify_storage_image(verifier, traits_of(body, op));
  REQUIRE(verifier, traits_of(body, op)->dim != DIM_SUBPASS_DATA, "cannot write a SubpassData image");
  verify_access(verifier, body, op, "texel", 0);
}

void spirv_verify_image_fetch(Verifier *verifier, const Body *body, Op op) {
  const ImageTraits *image = traits_of(body, op);
  REQUIRE(verifier, image->dim != DIM_CUBE, "cannot fetch from a Cube image");
  REQUIRE(verifier, image->sampler_use == SAMPLER_NEEDED, "needs an image with NeedSampler");
  verify_access(verifier, body, op, "result", LOD);
}

void spirv_verify_image_sample(Verifier *verifier, const Body *body, Op op) {
  REQUIRE(verifier, !traits_of(body, op)->multisampled, "needs a SingleSampled image");
  bool is_explicit = op_kind(body, op) == OP_SPIRV_IMAGE_SAMPLE_EXPLICIT_LOD;
  REQUIRE(verifier, !is_explicit || image_operands_of(body, op) & (LOD | GRAD), "needs Lod or Grad");
  verify_access(verifier, body, op, "result", is_explicit ? LOD | GRAD : BIAS);
}

void spirv_verify_image_gather(Verifier *verifier, const Body *body, Op op) {
  const ImageTraits *image = traits_of(body, op);
  REQUIRE(verifier, image->dim == DIM_2D || image->dim == DIM_CUBE || image->dim == DIM_RECT,
          "needs a Dim2D, Cube or Rect image");
  REQUIRE(verifier, !image->multisampled, "needs a SingleSampled image");
  verify_access(verifier, body, op, "result", 0);
}

void spirv_verify_image_size(Verifier *verifier, const Body *body, Op op) {
  static const int64_t axes[] = {
      [DIM_1D] = 1, [DIM_2D] = 2, [DIM_3D] = 3, [DIM_CUBE] = 2, [DIM_RECT] = 2, [DIM_BUFFER] = 1};
  const ImageTraits *image = traits_of(body, op);
  REQUIRE(verifier, image->dim != DIM_SUBPASS_DATA, "cannot measure a SubpassData image");
  REQUIRE(verifier, image->dim > DIM_CUBE || image->multisampled || image->sampler_use != SAMPLER_NEEDED,
          "cannot measure an image that has levels of detail");
  int64_t count = axes[image->dim] + image->arrayed;
  REQUIRE(verifier, type_element_count(value_type(body, op)) == count, "must give %lld components for this image",
          (long long)count);
}

void spirv_verify_mesh_tasks(Verifier *verifier, const Body *body, Op op) {
  Value payload = op_named_value(body, op, "payload");
  REQUIRE(verifier, !payload || spirv_points_into(value_type(body, payload), "TaskPayloadWorkgroupEXT"),
          "needs a payload in TaskPayloadWorkgroupEXT");
}

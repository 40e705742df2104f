// The shapes of the three transforms of Winograd's convolution F(m, r), which makes tiles of m outputs with a filter of
// size r. A height or width of 1 is not transformed.
#include "dialect/common/shaped.h"
#include "dialect/linalg/hooks.h"

typedef struct {
  int64_t m, r;
} Fmr;

static const Fmr fmrs[] = {{2, 3}, {4, 3}, {2, 5}};
const Enum linalg_winograd_fmr = {.name = "linalg.winograd_fmr",
                                  .cases = (const EnumCase[]){{"F_2_3", 0}, {"F_4_3", 1}, {"F_2_5", 2}, {0}},
                                  .integer_width = 32};

// An image is N x H x W x C, and a filter F x H x W x C. Tiles are a tile's H x W, their count's H x W, and N x C.
enum { IMAGE_RANK = 4, TILES_RANK = 6 };

static Fmr fmr_of(const Body *body, Op op) { return fmrs[attr_int64(op_property(body, op, "fmr"))]; }
static int64_t tile_size(Fmr fmr) { return fmr.m + fmr.r - 1; }

// Returns the input's sizes.
static const int64_t *verify_ranks(Verifier *verifier, const Body *body, Op op, int64_t from, int64_t to) {
  Type input = op_operand_type(body, op, 0), output = op_operand_type(body, op, 1);
  verify_same_element(verifier, input, output);
  REQUIRE(verifier, type_rank(input) == from && type_rank(output) == to,
          "needs an input of rank %lld and an output of rank %lld", (long long)from, (long long)to);
  return type_sizes(input);
}

static void verify_output_sizes(Verifier *verifier, const Body *body, Op op, const int64_t *sizes) {
  Type output = op_operand_type(body, op, 1);
  for (int64_t i = 0; i < type_rank(output); i++)
    REQUIRE(verifier, sizes_agree(sizes[i], type_sizes(output)[i]), "makes dimension %lld of size %lld, but gives %s",
            (long long)i, (long long)sizes[i], verify_text(verifier, output));
}

void linalg_verify_winograd_filter(Verifier *verifier, const Body *body, Op op) {
  const int64_t *filter = verify_ranks(verifier, body, op, IMAGE_RANK, IMAGE_RANK);
  Fmr fmr = fmr_of(body, op);
  int64_t sizes[IMAGE_RANK] = {1, 1, filter[3], filter[0]};
  for (int i = 0; i < 2; i++) {
    REQUIRE(verifier, filter[1 + i] == fmr.r || filter[1 + i] == 1, "needs a filter whose %s is %lld or 1",
            i == 0 ? "height" : "width", (long long)fmr.r);
    if (filter[1 + i] != 1) sizes[i] = tile_size(fmr);
  }
  REQUIRE(verifier, sizes[0] != 1 || sizes[1] != 1, "needs a filter whose height or width is %lld", (long long)fmr.r);
  verify_output_sizes(verifier, body, op, sizes);
}

void linalg_verify_winograd_input(Verifier *verifier, const Body *body, Op op) {
  const int64_t *image = verify_ranks(verifier, body, op, IMAGE_RANK, TILES_RANK);
  const int64_t *tiles = type_sizes(op_operand_type(body, op, 1));
  Fmr fmr = fmr_of(body, op);
  int64_t sizes[TILES_RANK] = {1, 1, image[1], image[2], image[0], image[3]};
  for (int i = 0; i < 2; i++) {
    int64_t extent = image[1 + i];
    if (extent == DYNAMIC || tiles[i] != 1) sizes[i] = tile_size(fmr);
    if (extent != DYNAMIC && tiles[i] != 1) sizes[2 + i] = (extent - (fmr.r - 1)) / fmr.m;
  }
  verify_output_sizes(verifier, body, op, sizes);
}

void linalg_verify_winograd_output(Verifier *verifier, const Body *body, Op op) {
  const int64_t *tiles = verify_ranks(verifier, body, op, TILES_RANK, IMAGE_RANK);
  Fmr fmr = fmr_of(body, op);
  int64_t sizes[IMAGE_RANK] = {tiles[4], DYNAMIC, DYNAMIC, tiles[5]};
  for (int i = 0; i < 2; i++) {
    if (tiles[i] == DYNAMIC || tiles[2 + i] == DYNAMIC) continue;
    REQUIRE(verifier, tiles[i] == tile_size(fmr) || tiles[i] == 1, "needs tiles whose %s is %lld or 1",
            i == 0 ? "height" : "width", (long long)tile_size(fmr));
    sizes[1 + i] = size_multiply(tiles[i] == 1 ? 1 : fmr.m, tiles[2 + i]);
  }
  verify_output_sizes(verifier, body, op, sizes);
}

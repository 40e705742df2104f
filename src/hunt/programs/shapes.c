// The shapes of a program's values: drawing them, and writing them as types.
#include "hunt/programs/sketch.h"

const char *listed(Sketch *sketch, const char *list, const char *item) {
  return *list ? TEXT("%s, %s", list, item) : item;
}

const char *number_text(Sketch *sketch, int64_t number) {
  return number == UNKNOWN ? "?" : TEXT("%lld", (long long)number);
}

const char *numbers_text(Sketch *sketch, const int64_t *numbers, uint32_t count) {
  const char *list = "";
  for (uint32_t i = 0; i < count; i++) list = listed(sketch, list, number_text(sketch, numbers[i]));
  return list;
}

const char *element_text(const Sketch *sketch, const Shape *shape) {
  return shape->sort == INDEX ? "index" : shape->sort & (BOOLEAN | MASK) ? "i1" : sketch->element;
}

const char *shape_text(Sketch *sketch, const Shape *shape) {
  const char *element = element_text(sketch, shape), *sizes = "", *layout = "";
  if (!(shape->sort & (LANES | ARRAY))) return element;
  for (uint32_t i = 0; i < shape->rank; i++)
    sizes = TEXT("%s%sx", sizes, number_text(sketch, has_bit(shape->dynamic, i) ? UNKNOWN : shape->sizes[i]));
  if (shape->strided)
    layout = TEXT(", strided<[%s], offset: %s>", numbers_text(sketch, shape->strides, shape->rank),
                  number_text(sketch, shape->offset));
  const char *keyword = shape->sort == TENSOR ? "tensor" : shape->sort == MEMREF ? "memref" : "vector";
  return TEXT("%s<%s%s%s>", keyword, sizes, element, layout);
}

const char *map_text(Sketch *sketch, uint32_t rank, const char *results) {
  const char *dimensions = "";
  for (uint32_t i = 0; i < rank; i++) dimensions = listed(sketch, dimensions, TEXT("d%u", i));
  return TEXT("affine_map<(%s) -> (%s)>", dimensions, results);
}

int64_t shape_count(const Shape *shape) {
  int64_t count = 1;
  for (uint32_t i = 0; i < shape->rank; i++) count *= shape->sizes[i];
  return count;
}

bool same_shape(const Shape *a, const Shape *b) {
  if (a->sort != b->sort || a->rank != b->rank || a->dynamic != b->dynamic || a->strided != b->strided) return false;
  if (memcmp(a->sizes, b->sizes, a->rank * sizeof *a->sizes) != 0) return false;
  return !a->strided || (a->offset == b->offset && !memcmp(a->strides, b->strides, a->rank * sizeof *a->strides));
}

void add_dimension(Shape *shape, int64_t size, bool dynamic) {
  shape->dynamic |= (unsigned)dynamic << shape->rank;
  shape->sizes[shape->rank++] = size;
}

void copy_dimension(Shape *to, const Shape *from, uint32_t dimension) {
  to->strides[to->rank] = from->strides[dimension];
  add_dimension(to, from->sizes[dimension], to->sort & ARRAY && has_bit(from->dynamic, dimension));
}

Shape shape_as(const Shape *shape, Sort sort) {
  Shape copy = {.sort = sort};
  for (uint32_t i = 0; i < shape->rank; i++) copy_dimension(&copy, shape, i);
  return copy;
}

int64_t known_product(int64_t a, int64_t b) { return a && b && (a == UNKNOWN || b == UNKNOWN) ? UNKNOWN : a * b; }

Shape with_strides(const Shape *shape) {
  Shape copy = *shape;
  if (shape->strided) return copy;
  copy.strided = true;
  copy.offset = 0;
  int64_t stride = 1;
  for (uint32_t i = shape->rank; i--;) {
    copy.strides[i] = stride;
    stride = known_product(stride, has_bit(shape->dynamic, i) ? UNKNOWN : shape->sizes[i]);
  }
  return copy;
}

int64_t draw_size(Sketch *sketch) {
  static const uint8_t sizes[] = {1, 1, 2, 2, 2, 3, MOST_SIZE, MOST_SIZE};
  return sizes[below(sketch, COUNT_OF(sizes))];
}

bool draw_dynamic(Sketch *sketch, Sort sort) { return sort & ARRAY && odds(sketch, sketch->dynamic_percent); }

Shape any_shape(Sketch *sketch, Sort sort) {
  static const uint8_t ranks[] = {0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3};
  Shape shape = {.sort = sort};
  for (uint32_t rank = sort & (LANES | ARRAY) ? ranks[below(sketch, COUNT_OF(ranks))] : 0; shape.rank < rank;) {
    int64_t size = draw_size(sketch);
    add_dimension(&shape, size, draw_dynamic(sketch, sort));
  }
  return shape;
}

void draw_order(Sketch *sketch, uint32_t rank, int64_t *order) {
  for (uint32_t i = 0; i < rank; i++) {
    uint32_t other = odds(sketch, 30) ? 0 : below(sketch, i + 1);
    order[i] = i;
    order[i] = order[other];
    order[other] = i;
  }
}

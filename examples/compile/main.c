// Calls the function that `pleat compile` makes of softmax.mlir.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// MLIR's descriptor of a memref of two dimensions.
typedef struct {
  float *allocated, *aligned;
  int64_t offset, sizes[2], strides[2];
} Matrix;

void softmax(Matrix *result, Matrix *x) __asm__("_mlir_ciface_softmax");

int main(void) {
  float scores[] = {1, 2, 3};
  Matrix x = {scores, scores, 0, {1, 3}, {3, 1}}, y;
  softmax(&y, &x);
  printf("%.4f %.4f %.4f\n", y.aligned[0], y.aligned[1], y.aligned[2]);
  free(y.allocated);
  return 0;
}

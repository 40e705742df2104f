// What an op that MOVES_LANES does once its indices are known, as its `run` hook says.
#pragma once
#include "ir/body.h"

typedef struct {
  const Attr *constants; // one for each operand
  uint32_t data_count;   // the operands whose elements are moved, which come first
} KnownOperands;

// `count` elements that lie side by side, each numbered in row-major order.
typedef struct {
  uint32_t operand, result;
  size_t from, to, count;
} ElementMove;
typedef void MoveListener(void *state, ElementMove move);

// Tells of the moves that make the results, in order. The data and results have static shapes. Fails as unsupported
// if the op does anything else: if it computes, gives poison, or has undefined behaviour.
void list_moves(Arena *arena, const Body *body, Op op, KnownOperands operands, MoveListener *listener, void *state);

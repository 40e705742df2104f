// Where control can go from a branch, a structured op or the terminator of one of its regions, and which operands then
// become which block arguments or results. Dataflow analyses need know no more about these ops.
#pragma once
#include "ir/body.h"

// One way on: into a block, or out of a structured op.
typedef struct {
  Block *block; // NULL on the way out of `owner`
  Op owner;
  uint32_t produced; // how many of the first receivers get a value that is no operand, such as an induction variable
  Range operands;    // what the other receivers get
} Transfer;

// 0 for any other op. If that has regions, any of them may run, with any arguments, and it may give any results.
uint32_t transfer_count(const Body *body, Op op);
Transfer transfer_at(const Body *body, Op op, uint32_t index);
// The block argument or result at `index`, below `produced` plus the number of operands.
static inline Value transfer_receiver(Transfer transfer, uint32_t index) {
  return transfer.block ? transfer.block->arguments.items[index] : op_result(transfer.owner, index);
}

// The operand that alone decides which transfer is taken; 0 if there is none.
static inline Value transfer_selector(const Body *body, Op op) {
  return op_row(body, op)->select ? op_operand(body, op, 0) : 0;
}
// The index of the transfer taken when the selector is this integer attribute.
static inline uint32_t transfer_selected(const Body *body, Op op, Attr selector) {
  return op_row(body, op)->select(body, op, selector);
}

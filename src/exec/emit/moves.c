// Runs a hook on an emitter that keeps no code. The data and the results all get cells in a frame that is never made,
// and every sweep is unrolled, so each instruction is a move between known cells, which is passed on at once.
#include "exec/emit/moves.h"
#include "exec/emit/emitter.h"

struct MoveList {
  KnownOperands operands;
  Place *data, *results; // each in rising order of cells
  uint32_t result_count, element_size;
  MoveListener *listener;
  void *state;
};

// A vector is in the frame at any size.
static Place place_in_frame(Emitter *emitter, Type type) {
  if (type->kind == TYPE_TENSOR)
    type = type_vector(emitter->context, type->type, type_rank(type), type_sizes(type), NULL);
  return emit_temporary(emitter, type);
}

static uint32_t operand_number(const Emitter *emitter, Value value) {
  const Draft *draft = &emitter->draft;
  uint32_t count = op_operand_count(draft->body, draft->op), number = 0;
  while (number < count && op_operand(draft->body, draft->op, number) != value) number++;
  ENSURE(number < count);
  return number;
}

Place listed_operand(Emitter *emitter, uint32_t index) {
  const MoveList *list = emitter->moves;
  if (index < list->operands.data_count) return list->data[index];
  return place_in_frame(emitter, op_operand_type(emitter->draft.body, emitter->draft.op, index));
}

Place listed_place(Emitter *emitter, Value value) {
  uint32_t result = value - emitter->draft.op;
  if (result < emitter->moves->result_count) return emitter->moves->results[result];
  return listed_operand(emitter, operand_number(emitter, value));
}

Attr listed_constant(const Emitter *emitter, Value value) {
  return emitter->moves->operands.constants[operand_number(emitter, value)];
}

// The place that holds all of these cells, or else `count`.
static uint32_t place_holding(const Place *places, uint32_t count, Cell first, uint64_t size) {
  uint32_t low = 0;
  for (uint32_t high = count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (places[middle].cell + places[middle].size <= first)
      low = middle + 1;
    else
      high = middle;
  }
  return low < count && places[low].cell <= first && first + size <= places[low].cell + places[low].size ? low : count;
}

void list_instruction(Emitter *emitter, const Instruction *at) {
  const MoveList *list = emitter->moves;
  uint32_t operand = place_holding(list->data, list->operands.data_count, at->in[0], at->size);
  uint32_t result = place_holding(list->results, list->result_count, at->out[0], (uint64_t)at->count * at->size);
  if (at->kind != DO_MOVE || operand == list->operands.data_count || result == list->result_count)
    emit_refuse(emitter, "it does more than move elements");
  uint32_t each = list->element_size;
  ElementMove move = {operand, result, (at->in[0] - list->data[operand].cell) / each,
                      (at->out[0] - list->results[result].cell) / each, at->size / each};
  for (uint32_t i = 0; i < at->count; i++, move.to += move.count) list->listener(list->state, move);
}

void list_moves(Arena *arena, const Body *body, Op op, KnownOperands operands, MoveListener *listener, void *state) {
  MoveList list = {
      .operands = operands, .result_count = op_result_count(body, op), .listener = listener, .state = state};
  Emitter *emitter = emitter_new(arena, body->context, (RunMode){.index_width = INDEX_WIDTH});
  emitter->moves = &list;
  emitter->draft = (Draft){.body = body, .op = op, .frame_size = INDEX_CELLS};
  list.element_size = emit_size_of(emitter, type_element(value_type(body, op)));
  list.data = ARENA_NEW(arena, Place, operands.data_count + list.result_count);
  list.results = list.data + operands.data_count;
  for (uint32_t i = 0; i < operands.data_count; i++)
    list.data[i] = place_in_frame(emitter, op_operand_type(body, op, i));
  for (uint32_t i = 0; i < list.result_count; i++)
    list.results[i] = place_in_frame(emitter, op_result_type(body, op, i));
  op_row(body, op)->run(emitter, body, op);
}

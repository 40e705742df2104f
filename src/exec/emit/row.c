// Emits an op by what its row says: as a constant, by its meaning, or by its formula.
#include "exec/emit/emitter.h"
#include "exec/emit/view.h"

static void emit_meaning(Emitter *emitter, LaneOp lane, const Place *operands, const Place *results) {
  const MeaningInfo *info = &meaning_info[lane.meaning];
  Instruction instruction = {.kind = DO_LANE, .lane = &lane};
  for (uint32_t i = 0; i < info->result_count; i++) {
    if (layout_is_descriptor(results[i].type)) emit_refuse(emitter, "its lanes are in memory");
    lane.results[i] = results[i].type->lane;
    instruction.out[i] = results[i].cell;
  }
  instruction.count = results[0].size / lane_cells(lane.results[0]);
  for (uint32_t i = 0; i < info->operand_count; i++) {
    lane.operands[i] = operands[i].type->lane;
    instruction.in[i] = operands[i].cell;
    uint32_t count = operands[i].size / lane_cells(lane.operands[i]);
    if (layout_is_descriptor(operands[i].type) || (count != 1 && count != instruction.count))
      emit_refuse(emitter, "its operands and results differ in shape");
    if (count != instruction.count) instruction.fixed |= (uint8_t)(1U << i);
  }
  emit(emitter, instruction);
}

// A select between values whose lanes are not all numbers of one type. Each lane of the condition rules an equal share.
static void emit_select_of_parts(Emitter *emitter, const Place *operands, Place result) {
  Symbols conditions = emit_symbols(emitter, operands[0]), lanes = emit_symbols(emitter, result);
  for (uint32_t i = 0; i < lanes.count; i++) {
    Symbol lane = lanes.lanes[i], condition = conditions.lanes[i / (lanes.count / conditions.count)];
    LaneOp select = {MEANING_SELECT, 0, {condition.type, lane.type, lane.type}, {lane.type}};
    Cell offset = lane.id - result.cell;
    emit(emitter, (Instruction){.kind = DO_LANE,
                                .count = 1,
                                .lane = &select,
                                .in = {condition.id, operands[1].cell + offset, operands[2].cell + offset},
                                .out = {lane.id}});
  }
}

// A select between two descriptors of tensors, which only emit_move may copy.
static void emit_select_of_tensors(Emitter *emitter, const Place *operands, Place result) {
  Symbol condition = emit_symbol(emitter, operands[0]);
  Label otherwise = emit_new_label(emitter), poison = emit_new_label(emitter), done = emit_new_label(emitter);
  emit_jump_if_poison(emitter, condition, poison);
  emit_jump_unless(emitter, condition, otherwise);
  emit_move(emitter, result, operands[1]);
  emit_jump(emitter, done);
  emit_label(emitter, otherwise);
  emit_move(emitter, result, operands[2]);
  emit_jump(emitter, done);
  emit_label(emitter, poison);
  if (type_has_static_shape(result.type))
    view_fill(emitter, view_new_tensor_like(emitter, result, view_of(emitter, result)),
              emit_constant(emitter, result.type->type, NULL));
  else
    emit_poison(emitter, result);
  emit_label(emitter, done);
}

// Part `index` of `parts` equal ones. A place that is a single element is the whole of each.
static Symbols share_of(Place place, Symbols all, uint32_t parts, uint32_t index) {
  if (!type_is_shaped(place.type)) return all;
  uint32_t each = all.count / parts;
  return (Symbols){all.lanes + (size_t)index * each, each};
}

// If the instructions from `first` on call a library function, says what they stand for.
static void note_library(Emitter *emitter, uint32_t first, OpFlags flags, CallSite call) {
  const Instruction *at = emitter->draft.code.items + first,
                    *end = emitter->draft.code.items + emitter->draft.code.count;
  while (at < end && !(at->kind == DO_LANE && meaning_has(at->lane->meaning, LIBRARY_FUNCTION))) at++;
  if (at == end) return;
  emit(emitter,
       (Instruction){.kind = DO_LIBRARY, .count = flags, .call = arena_copy(emitter->arena, &call, sizeof call)});
}

static void emit_formula(Emitter *emitter, const OpRow *row, OpFlags flags, Places operands, Places results) {
  uint32_t inputs = operands.count, total = inputs + results.count;
  Place *places = ARENA_NEW(emitter->arena, Place, total);
  Symbols *all = ARENA_NEW(emitter->arena, Symbols, total), *shares = ARENA_NEW(emitter->arena, Symbols, total);
  for (uint32_t i = 0; i < total; i++) {
    places[i] = i < inputs ? operands.items[i] : results.items[i - inputs];
    if (layout_is_descriptor(places[i].type)) emit_refuse(emitter, "its lanes are in memory");
    all[i] = emit_symbols(emitter, places[i]);
  }
  bool by_element = (row->traits & ELEMENTWISE) && type_is_shaped(results.items[0].type);
  uint32_t parts = by_element ? (uint32_t)type_element_count(results.items[0].type) : 1;
  uint32_t first_step = emitter->draft.code.count;
  emitter->step_flags = flags & FLAGS_LICENSING;
  for (uint32_t part = 0; part < parts; part++) {
    for (uint32_t i = 0; i < total; i++) shares[i] = share_of(places[i], all[i], parts, part);
    row->formula(&emitter->algebra, flags, shares, shares + inputs);
  }
  emitter->step_flags = 0;
  for (uint32_t i = inputs; i < total; i++) {
    Cell cell = places[i].cell;
    for (uint32_t lane = 0; lane < all[i].count; cell += lane_cells(all[i].lanes[lane++].type))
      emit_set(emitter, (Place){.cell = cell}, all[i].lanes[lane]);
  }
  note_library(emitter, first_step, flags, (CallSite){NULL, {places, inputs}, {places + inputs, results.count}});
}

void emit_row(Emitter *emitter, const OpRow *row, OpFlags flags, Places operands, Places results) {
  flags = (flags | row->implied_flags) & (OpFlags)~FLAG_FASTMATH_GIVEN;
  Type type = results.items[0].type;
  if (!row->meaning)
    emit_formula(emitter, row, flags, operands, results);
  else if (row->meaning == MEANING_SELECT && !type_is_shaped(operands.items[0].type) &&
           layout_is_tensor_descriptor(type))
    emit_select_of_tensors(emitter, operands.items, results.items[0]);
  else if (row->meaning == MEANING_SELECT && !layout_is_descriptor(operands.items[0].type) &&
           (!type->lane.width || layout_is_descriptor(type)))
    emit_select_of_parts(emitter, operands.items, results.items[0]);
  else
    emit_meaning(emitter, (LaneOp){.meaning = row->meaning, .flags = flags}, operands.items, results.items);
}

void emit_grant(Emitter *emitter, Op op, OpFlags flags) {
  number_table_slot(emitter->arena, &emitter->draft.granted, op)->number |= flags;
}

void emit_lanes(Emitter *emitter, const Place *operands, const Place *results) {
  const Body *body = emitter->draft.body;
  Op op = emitter->draft.op;
  OpFlags flags = op_flags(body, op) | (OpFlags)number_table_get(&emitter->draft.granted, op).number;
  emit_row(emitter, op_row(body, op), flags, (Places){operands, op_operand_count(body, op)},
           (Places){results, op_result_count(body, op)});
}

// A select with a scalar condition only chooses between two descriptors, so the first operand decides.
static bool has_lanes_in_memory(Emitter *emitter, const Body *body, Op op) {
  if (!op_has(body, op, ELEMENTWISE) || op_operand_count(body, op) == 0) return false;
  if (emit_operand(emitter, 0).type->kind != TYPE_TENSOR) return false;
  bool found = false;
  for (uint32_t i = 0; i < op_operand_count(body, op); i++)
    found |= layout_is_descriptor(emit_operand(emitter, i).type);
  for (uint32_t i = 0; i < op_result_count(body, op); i++) found |= layout_is_descriptor(emit_result(emitter, i).type);
  return found;
}

// The operands and then the results, each as one row. An operand that is not shaped stays as it is.
static View *rows_of_elementwise(Emitter *emitter, uint32_t inputs, uint32_t total) {
  View *rows = ARENA_NEW(emitter_arena(emitter), View, total), first = view_of(emitter, emit_operand(emitter, 0));
  for (uint32_t i = 0; i < total; i++) {
    rows[i] = i < inputs ? view_of(emitter, emit_operand(emitter, i))
                         : view_new_tensor_like(emitter, emit_result(emitter, i - inputs), first);
    if (!type_is_shaped(rows[i].place.type)) continue;
    if (i != 0 && i < inputs) require_same_sizes(emitter, rows[i], first);
    rows[i] = view_flattened(emitter, rows[i]);
  }
  return rows;
}

// Only a meaning takes many lanes in one instruction, and only a buffer gives them from any position.
static void emit_elementwise_in_memory(Emitter *emitter, const Body *body, Op op) {
  uint32_t inputs = op_operand_count(body, op), total = inputs + op_result_count(body, op);
  const View *rows = rows_of_elementwise(emitter, inputs, total);
  Place *parts = ARENA_NEW(emitter_arena(emitter), Place, total);
  bool in_runs = op_row(body, op)->meaning;
  for (uint32_t i = 0; i < total; i++) in_runs &= !rows[i].in_frame;
  for (Pieces pieces = pieces_of(emitter, rows[0].sizes[0], in_runs ? rows[total - 1].element : NULL);
       pieces_next(&pieces);) {
    for (uint32_t i = 0; i < total; i++) parts[i] = piece_temporary(&pieces, rows[i].element);
    for (uint32_t i = 0; i < inputs; i++) view_read(emitter, rows[i], &pieces.at, parts[i]);
    emit_lanes(emitter, parts, parts + inputs);
    for (uint32_t i = inputs; i < total; i++) view_write(emitter, rows[i], &pieces.at, parts[i]);
  }
}

void emit_by_row(Emitter *emitter, const Body *body, Op op) {
  const OpRow *row = op_row(body, op);
  if (row->traits & CONSTANT) {
    emit_bind(emitter, op, emit_constant(emitter, op_result_type(body, op, 0), value_constant(body, op)));
    return;
  }
  if (!row->meaning && !row->formula) emit_refuse(emitter, "pleat does not know what it computes");
  if (has_lanes_in_memory(emitter, body, op)) {
    emit_elementwise_in_memory(emitter, body, op);
    return;
  }
  const Place *operands = emit_operand_places(emitter, op, 0, op_operand_count(body, op));
  emit_lanes(emitter, operands, emit_result_places(emitter, op));
}

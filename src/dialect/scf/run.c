// Emits structured control flow. scf.parallel and scf.forall run their iterations in order, the last index fastest.
#include "dialect/common/run.h"
#include "dialect/scf/hooks.h"
#include "dialect/scf/scf.h"

// Runs the region and goes to `end`, if the condition holds.
static void yield_if(Emitter *emitter, const Body *body, Op op, Symbol condition, uint32_t region, Label end) {
  Label otherwise = emit_new_label(emitter);
  emit_jump_unless(emitter, condition, otherwise);
  emit_region_results(emitter, body, op, region);
  emit_jump(emitter, end);
  emit_label(emitter, otherwise);
}

void scf_run_if(Emitter *emitter, const Body *body, Op op) {
  Label end = emit_new_label(emitter);
  yield_if(emitter, body, op, emit_operand_symbol(emitter, 0), IF_THEN, end);
  emit_region_results(emitter, body, op, IF_ELSE);
  emit_label(emitter, end);
}

void scf_run_index_switch(Emitter *emitter, const Body *body, Op op) {
  Attr cases = op_property(body, op, "cases");
  Symbol selector = emit_operand_symbol(emitter, 0);
  Label end = emit_new_label(emitter);
  if (!attr_length(cases))
    emit_assume(emitter, emit_compare(emitter, CMPI_EQ, selector, selector), "the selector is poison");
  for (uint32_t i = 0; i < attr_length(cases); i++) {
    Symbol matches = emit_compare(emitter, CMPI_EQ, selector, emit_index(emitter, attr_int64_at(cases, i)));
    yield_if(emitter, body, op, matches, i + 1, end);
  }
  emit_region_results(emitter, body, op, 0);
  emit_label(emitter, end);
}

static Loop begin_loop(Emitter *emitter, const Symbol bounds[LOOP_BOUNDS], bool is_unsigned, Value variable) {
  Algebra *algebra = emitter_algebra(emitter);
  Symbol step = bounds[LOOP_STEP];
  const uint64_t *zeros = ARENA_NEW(emitter_arena(emitter), uint64_t, integer_words(step.type.width));
  Symbol zero = algebra->constant(algebra, step.type, zeros);
  emit_assume(emitter, emit_compare(emitter, is_unsigned ? CMPI_UGT : CMPI_SGT, step, zero),
              "the step is not positive");
  Loop loop = emit_loop_begin(emitter, bounds[LOOP_LOWER], bounds[LOOP_UPPER], step, is_unsigned);
  emit_bind_counter(emitter, variable, &loop);
  return loop;
}

void scf_run_for(Emitter *emitter, const Body *body, Op op) {
  uint32_t count = op_result_count(body, op);
  const Place *carried = emit_argument_places(emitter, scf_block(body, op, 0)) + 1;
  Symbol bounds[LOOP_BOUNDS];
  for (uint32_t i = 0; i < LOOP_BOUNDS; i++) bounds[i] = emit_operand_symbol(emitter, i);
  emit_moves(emitter, carried, emit_operand_places(emitter, op, FOR_FIRST_INIT, count), count);
  Loop loop = begin_loop(emitter, bounds, for_is_unsigned(body, op), for_induction_variable(body, op));
  emit_region(emitter, op_region(body, op, 0), carried, count);
  emit_checked_loop_end(emitter, &loop);
  emit_moves(emitter, emit_result_places(emitter, op), carried, count);
}

void scf_run_while(Emitter *emitter, const Body *body, Op op) {
  uint32_t inits = op_operand_count(body, op), count = op_result_count(body, op);
  const Place *before = emit_argument_places(emitter, scf_block(body, op, WHILE_BEFORE));
  const Place *after = emit_argument_places(emitter, scf_block(body, op, WHILE_AFTER));
  Place *decision = ARENA_NEW(emitter_arena(emitter), Place, count + 1);
  decision[0] = emit_temporary(emitter, body->context->bool_type);
  memcpy(decision + 1, after, count * sizeof *after);
  Label top = emit_new_label(emitter), end = emit_new_label(emitter);

  emit_moves(emitter, before, emit_operand_places(emitter, op, 0, inits), inits);
  emit_label(emitter, top);
  emit_region(emitter, op_region(body, op, WHILE_BEFORE), decision, count + 1);
  emit_jump_unless(emitter, emit_symbol(emitter, decision[0]), end);
  emit_region(emitter, op_region(body, op, WHILE_AFTER), before, inits);
  emit_jump(emitter, top);
  emit_label(emitter, end);
  emit_moves(emitter, emit_result_places(emitter, op), after, count);
}

// Begins the loops of scf.parallel or scf.forall, and an iteration.
static const Loop *begin_nest(Emitter *emitter, const Body *body, Op op) {
  uint32_t rank = loop_rank(body, op), next_operand[LOOP_BOUNDS];
  Attr numbers[LOOP_BOUNDS];
  for (uint32_t i = 0; i < LOOP_BOUNDS; i++) {
    next_operand[i] = op_slot(body, op, i).start;
    numbers[i] = op_kind(body, op) == OP_SCF_FORALL ? op_property(body, op, forall_static_bounds[i]) : NULL;
  }
  const Value *variables = scf_block(body, op, 0)->arguments.items;
  Loop *loops = ARENA_NEW(emitter_arena(emitter), Loop, rank);
  emit_parallel(emitter, PARALLEL_ENTER);
  for (uint32_t d = 0; d < rank; d++) {
    Symbol bounds[LOOP_BOUNDS];
    for (uint32_t i = 0; i < LOOP_BOUNDS; i++) {
      int64_t number = numbers[i] ? attr_int64_at(numbers[i], d) : DYNAMIC;
      bounds[i] = number == DYNAMIC ? emit_operand_symbol(emitter, next_operand[i]++) : emit_index(emitter, number);
    }
    loops[d] = begin_loop(emitter, bounds, false, variables[d]);
  }
  emit_parallel(emitter, PARALLEL_NEXT);
  return loops;
}

static void end_nest(Emitter *emitter, const Loop *loops, uint32_t rank) {
  for (uint32_t d = rank; d-- > 0;) emit_checked_loop_end(emitter, &loops[d]);
  emit_parallel(emitter, PARALLEL_LEAVE);
}

static void move_inits(Emitter *emitter, const Body *body, Op op, const Place *to) {
  Range inits = op_slot(body, op, LOOP_INITS);
  emit_moves(emitter, to, emit_operand_places(emitter, op, inits.start, inits.count), inits.count);
}

// The results hold the running reductions.
void scf_run_parallel(Emitter *emitter, const Body *body, Op op) {
  Op reduce = scf_terminator(body, op, 0);
  for (uint32_t i = 0; i < op_region_count(body, reduce); i++) {
    const Block *step = scf_block(body, reduce, i);
    if (open_reduction(emitter, body, step, step->arguments.items[0], 0) == MEANING_ADDF)
      open_product(emitter, body, op_operand(body, reduce, i), scf_block(body, op, 0));
  }
  move_inits(emitter, body, op, emit_result_places(emitter, op));
  const Loop *loops = begin_nest(emitter, body, op);
  emit_region(emitter, op_region(body, op, 0), NULL, 0);
  end_nest(emitter, loops, loop_rank(body, op));
}

void scf_run_reduce(Emitter *emitter, const Body *body, Op op) {
  const Place *totals = emit_result_places(emitter, op_parent(body, op));
  for (uint32_t i = 0; i < op_region_count(body, op); i++) {
    const Place *arguments = emit_argument_places(emitter, scf_block(body, op, i));
    emit_move(emitter, arguments[0], totals[i]);
    emit_move(emitter, arguments[1], emit_operand(emitter, i));
    emit_region(emitter, op_region(body, op, i), &totals[i], 1);
  }
}

// A buffer in the shape of a shared tensor. Each insertion writes there too, so that two that conflict are a race.
static View claims_of(Emitter *emitter, Place shared) {
  View tensor = view_of(emitter, shared);
  return view_allocate(emitter, emitter_context(emitter)->bool_type, tensor.rank, tensor.sizes,
                       (Storage){.lifetime = UNTIL_FREED});
}

static void claim_slices(Emitter *emitter, const Body *body, Op op, const View *claims) {
  const Value *shared = scf_block(body, op, 0)->arguments.items + loop_rank(body, op);
  Place mark = emit_constant(emitter, body->context->bool_type, attr_bool(body->context, true));
  FOR_EACH_OP (insertion, body, scf_block(body, scf_terminator(body, op, 0), 0)) {
    if (op_kind(body, insertion) != OP_TENSOR_PARALLEL_INSERT_SLICE) continue;
    for (uint32_t i = 0; i < op_result_count(body, op); i++) {
      if (op_operand(body, insertion, 1) != shared[i]) continue;
      View slice = view_slice(emitter, claims[i], body, insertion, op_operand_type(body, insertion, 0));
      for (Sweep sweep = sweep_in_loops(emitter, slice.rank, slice.sizes); sweep_next(&sweep);)
        view_write(emitter, slice, sweep.at, mark);
    }
  }
}

// The block's arguments hold the shared tensors, which the ops in scf.forall.in_parallel update.
void scf_run_forall(Emitter *emitter, const Body *body, Op op) {
  uint32_t count = op_result_count(body, op);
  const Place *shared = emit_argument_places(emitter, scf_block(body, op, 0)) + loop_rank(body, op);
  move_inits(emitter, body, op, shared);
  View *claims = ARENA_NEW(emitter_arena(emitter), View, count);
  for (uint32_t i = 0; i < count; i++) claims[i] = claims_of(emitter, shared[i]);
  const Loop *loops = begin_nest(emitter, body, op);
  emit_region(emitter, op_region(body, op, 0), NULL, 0);
  claim_slices(emitter, body, op, claims);
  end_nest(emitter, loops, loop_rank(body, op));
  for (uint32_t i = 0; i < count; i++) emit(emitter, (Instruction){.kind = DO_FREE, .in = {claims[i].buffer.id}});
  emit_moves(emitter, emit_result_places(emitter, op), shared, count);
}

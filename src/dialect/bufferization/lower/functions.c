// Bufferizes each isolated op, a callee before its callers, so that a call knows what becomes of its buffers.
#include "dialect/bufferization/lower/bufferizer.h"
#include "ir/users.h"

// An argument or a result of a function.
typedef struct {
  unsigned traits;   // of its group
  uint32_t group;    // the first port that is in it, the arguments coming first
  uint32_t argument; // of a result that is always this argument's buffer, counted from 1
} Port;

typedef enum { WAITING, BEGUN, DONE } Progress;

typedef struct Unit {
  OpRef at;
  Progress progress;
  VEC(struct Unit *) callees; // those that have not been seen to yet
  Type signature;             // once it is settled
  Port *ports;
} Unit;

struct Program {
  const BufferizeOptions *options;
  Arena *arena;
  SymbolIndex symbols;
  VEC(Unit *) units;
  NumberTable by_body;
};

static Region *region_of(const Unit *unit) { return op_region(unit->at.body, unit->at.op, 0); }

static bool has_boundary(const Program *program, OpRef at) {
  return program->options->across_functions && op_kind(at.body, at.op) == OP_FUNC_FUNC;
}

// NULL unless it is a function whose boundary is bufferized.
static Unit *callee_of(Program *program, const Body *body, Op call) {
  OpRef callee = symbol_resolve(&program->symbols, body, call, op_property(body, call, "callee"));
  if (!callee.op || !has_boundary(program, callee)) return NULL;
  return number_table_get(&program->by_body, (uintptr_t)op_region(callee.body, callee.op, 0)).pointer;
}

// Signatures

static Attr argument_attribute(const Unit *unit, uint32_t index, const char *name) {
  Attr all = op_property(unit->at.body, unit->at.op, "arg_attrs");
  return all ? dictionary_get(all->children[index], slice_of(name)) : NULL;
}

static bool may_write_argument(const Program *program, const Unit *unit, uint32_t index) {
  Attr writable = argument_attribute(unit, index, "bufferization.writable"),
       access = argument_attribute(unit, index, "bufferization.access");
  if (writable && writable->kind == ATTR_INTEGER) return attr_int64(writable);
  if (access && access->kind == ATTR_STRING) return !slice_is(term_bytes(access), "read");
  return !program->options->frees_temporaries || !region_of(unit)->first;
}

// What is assumed of a function that has no body, or is not done yet. Its results may be any of its buffers.
static void assume_signature(const Bufferizer *b, Unit *unit) {
  Context *context = unit->at.body->context;
  const BufferizeOptions *options = b->options;
  Type old = op_property(unit->at.body, unit->at.op, "function_type");
  uint32_t inputs = function_input_count(old);
  Type *types = arena_copy(b->program->arena, old->children, old->count * sizeof(Type));
  unit->ports = ARENA_NEW(b->program->arena, Port, old->count);
  for (uint32_t i = 0; i < old->count; i++) {
    if (types[i]->kind != TYPE_TENSOR) continue;
    bool is_new = i >= inputs && options->frees_temporaries;
    Attr layout = i < inputs && type_rank(types[i]) != UNRANKED
                      ? argument_attribute(unit, i, "bufferization.buffer_layout")
                      : NULL;
    types[i] = buffer_type(b, types[i], is_new ? LAYOUT_IDENTITY : options->boundary_layout, NULL);
    if (layout)
      types[i] = type_memref(context, types[i]->type, type_rank(types[i]), type_sizes(types[i]), layout, NULL);
    if (layout && !layout_of(b->arena, types[i]).strides)
      fail_as(FAILURE_UNSUPPORTED, op_position(unit->at.body, unit->at.op),
              "the layout of a tensor's buffer must be strided");
    unit->ports[i].traits = i < inputs ? may_write_argument(b->program, unit, i) * WRITTEN
                            : is_new   ? 0
                                       : READ_ONLY | BORROWED;
    unit->ports[i].group = options->frees_temporaries ? i : 0;
  }
  unit->signature = type_function(context, types, inputs, types + inputs, function_result_count(old));
}

// Calls

bool bufferize_call(Bufferizer *b, Op call) {
  Body *body = b->body;
  Unit *callee = callee_of(b->program, body, call);
  if (!callee) return false;
  if (!callee->signature) assume_signature(b, callee);
  Type signature = callee->signature;
  ValueList operands = op_operands(&b->at, call);
  Tensor *passed = ARENA_NEW(b->arena, Tensor, operands.count);
  for (uint32_t i = 0; i < operands.count; i++) {
    if (!is_tensor(body, operands.items[i])) continue;
    Tensor tensor = operand_tensor(b, call, i);
    Type type = function_inputs(signature)[i];
    passed[i] = fitted(
        b, callee->ports[i].traits & WRITTEN && fits_type(b, tensor, type) ? claim(b, call, i, true) : tensor, type);
    passed[i].is_undefined &= !(callee->ports[i].traits & WRITTEN);
    operands.items[i] = buffer_as(b, passed[i], type);
  }
  uint32_t count = function_result_count(signature);
  Op copy = build_copy(&b->at, call, operands, (TypeList){(Type *)function_results(signature), count, count});
  const Port *results = callee->ports + operands.count;
  BufferGroup **groups = ARENA_NEW(b->arena, BufferGroup *, signature->count);
  for (uint32_t i = 0; i < count; i++)
    if (is_tensor(body, op_result(call, i)) && !results[i].argument)
      groups[results[i].group] = merge_groups(b, groups[results[i].group], new_group(b, b->scope, results[i].traits));
  for (uint32_t i = 0; i < operands.count; i++)
    if (groups[callee->ports[i].group]) merge_groups(b, groups[callee->ports[i].group], passed[i].group);
  for (uint32_t i = 0; i < count; i++) {
    Value old = op_result(call, i), new = op_result(copy, i);
    if (!is_tensor(body, old)) {
      value_replace(body, old, new);
      continue;
    }
    define_tensor(b, old,
                  results[i].argument ? passed[results[i].argument - 1]
                                      : (Tensor){.buffer = new, .group = groups[results[i].group]});
    number_table_slot(b->arena, &b->temporaries, new)->number = true;
  }
  op_erase(body, call);
  return true;
}

// Bodies

typedef struct {
  Unit *unit;
  Type signature; // as it is assumed
  Joined *results;
  OpList returns;
  VEC(Tensor *) returned;
} Boundary;

static void note_return(Bufferizer *b, Op op, void *state) {
  Boundary *boundary = state;
  Tensor *tensors = ARENA_NEW(b->arena, Tensor, op_operand_count(b->body, op));
  for (uint32_t i = 0; i < op_operand_count(b->body, op); i++) {
    if (!is_tensor(b->body, op_operand(b->body, op, i))) continue;
    Tensor *tensor = &tensors[i];
    *tensor = operand_tensor(b, op, i);
    if (b->options->frees_temporaries)
      tensor->buffer = take(b, op, i, function_results(boundary->signature)[i]);
    else if (root_of(tensor->group)->traits & UNSTABLE)
      *tensor = copy_tensor(b, *tensor, NULL, true);
  }
  VEC_PUSH(b->arena, boundary->returns, op);
  VEC_PUSH(b->arena, boundary->returned, tensors);
}

static Type settle_results(Bufferizer *b, Boundary *boundary, bool may_infer) {
  Type assumed = boundary->signature;
  uint32_t count = function_result_count(assumed);
  Type *types = arena_copy(b->arena, function_results(assumed), count * sizeof(Type));
  for (uint32_t i = 0; i < count; i++) {
    for (uint32_t j = 0; j < boundary->returns.count && boundary->returned.items[j][i].buffer; j++)
      join_tensor(b, &boundary->results[i], boundary->returned.items[j][i]);
    if (may_infer && boundary->results[i].type) types[i] = boundary->results[i].type;
    for (uint32_t j = 0; j < boundary->returns.count && boundary->results[i].type; j++) {
      b->at = builder_before(b->body, b->arena, boundary->returns.items[j]);
      op_set_operand(b->body, b->at.before, i, buffer_as(b, boundary->returned.items[j][i], types[i]));
    }
  }
  return type_function(b->body->context, function_inputs(assumed), function_input_count(assumed), types, count);
}

// `groups` has those of the arguments.
static void summarize(Bufferizer *b, const Boundary *boundary, BufferGroup **groups) {
  const Block *entry = region_of(boundary->unit)->first;
  NumberTable first_ports = {0};
  for (uint32_t i = 0, inputs = entry->arguments.count; i < boundary->signature->count; i++) {
    Joined result = i < inputs ? (Joined){.group = groups[i]} : boundary->results[i - inputs];
    Port *port = &boundary->unit->ports[i];
    *port = (Port){.group = i};
    if (!result.group) continue;
    TableValue *first = number_table_slot(b->arena, &first_ports, (uintptr_t)root_of(result.group));
    if (!first->number) first->number = i + 1;
    *port = (Port){root_of(result.group)->traits, (uint32_t)first->number - 1, 0};
    if (result.buffer && value_is_argument_of(b->body, result.buffer, entry) &&
        groups[value_index(b->body, result.buffer)])
      port->argument = value_index(b->body, result.buffer) + 1;
  }
}

static void bufferize_function(Bufferizer *b, Unit *unit) {
  bool is_assumed = unit->signature || b->options->frees_temporaries;
  if (!unit->signature) assume_signature(b, unit);
  Boundary boundary = {unit, unit->signature,
                       .results = ARENA_NEW(b->arena, Joined, function_result_count(unit->signature))};
  Block *entry = region_of(unit)->first;
  BufferGroup **groups = ARENA_NEW(b->arena, BufferGroup *, entry->arguments.count);
  for (uint32_t i = 0; i < entry->arguments.count; i++) {
    Value old = entry->arguments.items[i];
    if (!is_tensor(b->body, old)) continue;
    groups[i] =
        new_group(b, b->survey.scopes[entry->id], unit->ports[i].traits & WRITTEN ? BORROWED : BORROWED | READ_ONLY);
    define_tensor(b, old,
                  (Tensor){.buffer = block_renew_argument(b->body, entry, i, function_inputs(unit->signature)[i]),
                           .group = groups[i]});
  }
  walk_region(b, entry->region, note_return, &boundary);
  unit->signature = settle_results(b, &boundary, !is_assumed && b->options->boundary_layout == LAYOUT_INFERRED);
  if (!is_assumed) summarize(b, &boundary, groups);
}

static void erase_unused_buffers(Body *body, Op first) {
  for (Op op = body->node_count; op-- > first;) {
    OpKind kind = op_kind(body, op);
    if (kind > OP_UNREGISTERED && op_is_unused(body, op) &&
        (kind == OP_MEMREF_ALLOC || kind == OP_BUFFERIZATION_TO_BUFFER || kind == OP_MEMREF_GET_GLOBAL ||
         op_has(body, op, VIEW)))
      op_erase(body, op);
  }
}

typedef struct {
  Program *program;
  Unit *unit;
} Turn;

static void bufferize_unit(Arena *arena, void *argument) {
  Program *program = ((Turn *)argument)->program;
  Unit *unit = ((Turn *)argument)->unit;
  OpRef at = unit->at;
  const OpDetail *detail = op_detail(at.body, at.op);
  RegionSet set = {region_of(unit)->body, detail->regions, detail->region_count};
  Body *body = set.body;
  Bufferizer b = {program->options, program, body, arena, .at = {body, arena, .position = op_position(at.body, at.op)}};
  Type old = has_boundary(program, at) ? op_property(at.body, at.op, "function_type") : NULL;
  if (region_of(unit)->first && survey_regions(arena, set).has_tensors) {
    erase_unreachable_blocks(arena, set);
    convert(&program->options->decomposition, arena, set);
    b.survey = survey_regions(arena, set);
    b.tensors = ARENA_NEW(arena, Tensor *, body->node_count);
    Op first_new = body->node_count;
    for (uint32_t i = 0; i < set.count; i++)
      old ? bufferize_function(&b, unit) : walk_region(&b, set.regions[i], NULL, NULL);
    drop_users(body);
    erase_unused_buffers(body, first_new);
    if (program->options->frees_temporaries && old) free_temporaries(arena, region_of(unit), &b.temporaries, old);
  }
  if (!old) return;
  if (!unit->signature) assume_signature(&b, unit);
  op_set_properties(
      at.body, at.op,
      dictionary_with(body->context, op_stored_properties(at.body, at.op), SLICE("function_type"), unit->signature));
}

// The order

static void gather_units(Program *program, OpRef at) {
  if (!op_region_count(at.body, at.op)) return;
  Unit *unit = arena_copy(program->arena, &(Unit){.at = at}, sizeof(Unit));
  number_table_slot(program->arena, &program->by_body, (uintptr_t)region_of(unit))->pointer = unit;
  for (uint32_t i = 0; i < op_region_count(at.body, at.op); i++) {
    const Region *region = op_region(at.body, at.op, i);
    for (Op op = region->body->first_child ? region_first_op(region) : 0; op; op = region_walk_next(region, op))
      if (op_has(region->body, op, ISOLATED)) gather_units(program, (OpRef){region->body, op});
  }
  VEC_PUSH(program->arena, program->units, unit);
}

static bool mentions_tensors(Type function) {
  for (uint32_t i = 0; i < function->count; i++)
    if (function->children[i]->kind == TYPE_TENSOR) return true;
  return false;
}

static void begin(Program *program, Unit *unit) {
  const Region *region = region_of(unit);
  const Body *body = region->body;
  unit->progress = BEGUN;
  if (!program->options->across_functions) return;
  FOR_EACH_NESTED_OP (op, region) {
    if (op_kind(body, op) == OP_FUNC_CONSTANT && mentions_tensors(value_type(body, op)))
      fail_as(FAILURE_UNSUPPORTED, op_position(body, op),
              "'func.constant' of a function on tensors cannot be bufferized");
    Unit *callee = op_has(body, op, CALL) ? callee_of(program, body, op) : NULL;
    if (callee) VEC_PUSH(program->arena, unit->callees, callee);
  }
}

void bufferize(Arena *scratch, OpRef op, const BufferizeOptions *options) {
  Program program = {options, scratch, .symbols = {.arena = scratch}};
  gather_units(&program, op);
  VEC(Unit *) path = {0};
  for (uint32_t i = 0; i < program.units.count; i++) {
    if (program.units.items[i]->progress == WAITING) VEC_PUSH(scratch, path, program.units.items[i]);
    while (path.count) {
      Unit *unit = path.items[path.count - 1];
      if (unit->progress == WAITING) begin(&program, unit);
      if (unit->callees.count) {
        Unit *callee = unit->callees.items[--unit->callees.count];
        if (callee->progress == WAITING) VEC_PUSH(scratch, path, callee);
        continue;
      }
      with_scratch(bufferize_unit, &(Turn){&program, unit});
      unit->progress = DONE;
      path.count--;
    }
  }
  for (uint32_t i = 0; i < program.units.count; i++)
    if (op_has(program.units.items[i]->at.body, program.units.items[i]->at.op, SYMBOL_TABLE))
      add_requested_symbols(scratch, region_of(program.units.items[i]), NULL);
}

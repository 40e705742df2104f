// Runs a pipeline. Consecutive passes that work on one body at a time run back to back on each body, while it is in
// cache. All that changes while they do is that body and the Worker.
#include "dialect/affine/affine.h"
#include "pass/pipeline.h"
#include "support/clock.h"

// What all work on the module shares, and only reads.
typedef struct {
  const Pipeline *pipeline;
  Module *module;
  const void **prepared; // by Step.number
  atomic_bool cancelled;
} Plan;

typedef struct {
  Plan *plan;
  const PipelineSettings *settings;
  Arena *scratch;
} Worker;

static double clock_if_timed(const Worker *worker) { return worker->settings->seconds ? seconds_now() : 0; }

static PassRun pass_run_of(const Worker *worker, const Step *step) {
  return (PassRun){.context = worker->plan->module->context,
                   .rules = worker->settings->rules,
                   .options = step->options,
                   .prepared = worker->plan->prepared[step->number],
                   .scratch = worker->scratch,
                   .explain = worker->settings->explain,
                   .explain_state = worker->settings->explain_state,
                   .cancelled = &worker->plan->cancelled};
}

static void end_call(const Worker *worker, const Step *step, double start) {
  arena_reset(worker->scratch);
  if (worker->settings->seconds) worker->settings->seconds[step->number] += clock_if_timed(worker) - start;
}

static void prepare_steps(const Worker *worker, StepList steps, Arena *arena) {
  for (uint32_t i = 0; i < steps.count; i++) {
    const Step *step = &steps.items[i];
    prepare_steps(worker, step->nested, arena);
    if (!step->pass || !step->pass->prepare) continue;
    double start = clock_if_timed(worker);
    PassRun run = pass_run_of(worker, step);
    worker->plan->prepared[step->number] = step->pass->prepare(&run, arena);
    end_call(worker, step, start);
  }
}

static void run_pass(const Worker *worker, const Step *step, OpRef target, Body *inside) {
  double start = clock_if_timed(worker);
  PassRun run = pass_run_of(worker, step);
  if (step->pass->run_body) {
    const OpDetail *detail = op_detail(target.body, target.op);
    step->pass->run_body(&run, inside, detail->regions, detail->region_count);
  } else {
    step->pass->run_op(&run, target);
  }
  end_call(worker, step, start);
}

// NULL if its regions are all empty.
static Body *body_inside(OpRef isolated) {
  for (uint32_t i = 0; i < op_region_count(isolated.body, isolated.op); i++) {
    const Region *region = op_region(isolated.body, isolated.op, i);
    if (region->first) return region->body;
  }
  return NULL;
}

static void run_on_bodies(const Worker *worker, const Step *steps, uint32_t count, OpRef target) {
  Body *body = body_inside(target);
  if (!body) return;
  // A body without children, as nearly every function's is, holds no isolated op and needs no search.
  for (uint32_t i = 0; body->first_child && i < op_region_count(target.body, target.op); i++) {
    const Region *region = op_region(target.body, target.op, i);
    FOR_EACH_NESTED_OP (op, region)
      if (op_has(body, op, ISOLATED)) run_on_bodies(worker, steps, count, (OpRef){body, op});
  }
  for (uint32_t i = 0; i < count; i++) run_pass(worker, &steps[i], target, body);
}

static bool is_anchor(const Step *nest, const Body *body, Op op) {
  if (nest->anchor.size == 0) return op_has(body, op, ISOLATED);
  if (!slice_equal(op_name(body, op), nest->anchor)) return false;
  if (!op_has(body, op, ISOLATED))
    fail_at(op_position(body, op), "passes cannot run on '%.*s', which is not known to be isolated from above",
            SLICE_ARGS(nest->anchor));
  return true;
}

static void run_steps(const Worker *worker, StepList steps, OpRef target);

static void run_nest(const Worker *worker, const Step *nest, OpRef parent) {
  for (uint32_t i = 0; i < op_region_count(parent.body, parent.op); i++) {
    const Region *region = op_region(parent.body, parent.op, i);
    FOR_EACH_BLOCK (block, region)
      FOR_EACH_OP (op, region->body, block)
        if (is_anchor(nest, region->body, op)) run_steps(worker, nest->nested, (OpRef){region->body, op});
  }
}

static bool works_on_bodies(const Step *step) { return step->pass && step->pass->run_body; }

static void run_steps(const Worker *worker, StepList steps, OpRef target) {
  const PipelineSettings *settings = worker->settings;
  for (uint32_t i = 0; i < steps.count;) {
    const Step *step = &steps.items[i];
    uint32_t count = 1;
    bool watched = step->pass && settings->around_pass;
    if (watched) settings->around_pass(settings->around_state, step->pass, target, false);
    if (works_on_bodies(step)) {
      while (!watched && i + count < steps.count && works_on_bodies(step + count)) count++;
      run_on_bodies(worker, step, count, target);
    } else if (step->pass) {
      run_pass(worker, step, target, NULL);
    } else {
      run_nest(worker, step, target);
    }
    if (watched) settings->around_pass(settings->around_state, step->pass, target, true);
    i += count;
  }
}

typedef struct {
  Worker worker;
  Arena *lasting;
} Start;

static void prepare_and_run(Arena *scratch, void *argument) {
  Start *start = argument;
  Plan *plan = start->worker.plan;
  start->worker.scratch = scratch;
  plan->prepared = ARENA_NEW(start->lasting, const void *, plan->pipeline->passes.count);
  prepare_steps(&start->worker, plan->pipeline->steps, start->lasting);
  run_steps(&start->worker, plan->pipeline->steps, (OpRef){plan->module->root, module_op(plan->module)});
  if (plan->pipeline->passes.count != 0) affine_repair(plan->module, scratch);
}

static void start_with(Arena *lasting, void *argument) {
  Start start = {*(Worker *)argument, lasting};
  with_scratch(prepare_and_run, &start);
}

void pipeline_run(const Pipeline *pipeline, Module *module, const PipelineSettings *settings) {
  Plan plan = {.pipeline = pipeline, .module = module};
  with_scratch(start_with, &(Worker){.plan = &plan, .settings = settings});
}

// Inlines calls, callees before their callers, and canonicalizes each function before and after, as MLIR does.
//
// It ends, and in linear time, because:
// - a function on a cycle of references is never inlined;
// - copies draw on a budget in step with the module's size, except the one copy of a function that has a single call
//   and then dies;
// - such a function, if it would grow large, is left as it is and has its calls inlined once it is in its caller, so
//   that a long chain of them is not copied over and over.
#include "analysis/symbol_graph.h"
#include "pass/greedy_pass.h"
#include "pass/inline_call.h"

enum { DEFAULT_PIPELINE, MAX_ITERATIONS, INLINING_THRESHOLD };
enum { BASE_BUDGET = 1000000, BUDGET_PER_OP = 16, LARGE_FUNCTION = 1000 };

static const PassOption options[] = {
    [DEFAULT_PIPELINE] = {"default-pipeline", OPTION_TEXT, "canonicalize",
                          "What to run on each function: canonicalize, or '' for nothing", NULL},
    [MAX_ITERATIONS] = {"max-iterations", OPTION_INTEGER, "4", "How often to look again for calls that became direct",
                        NULL},
    [INLINING_THRESHOLD] = {"inlining-threshold", OPTION_INTEGER, "-1",
                            "The largest callee, as a percentage of its caller's ops; -1 for no limit", NULL},
};

typedef struct {
  Callee callee;   // once it is needed; no region until then
  uint64_t weight; // its size once all that it mentions is inlined, counted up to just past LARGE_FUNCTION
  bool recursive, deferred, absorbed;
  // For finding the cycles, by Tarjan's method.
  uint32_t number, lowest, next_mention;
  bool ordered;
} Function;

typedef struct {
  PassRun *run;
  Arena *brief; // emptied after each step
  OpRef root;
  SymbolList graph;
  Function *functions; // by SymbolNode.index
  uint64_t budget;
} Inliner;

static Function *function_of(const Inliner *inliner, const SymbolNode *symbol) {
  return &inliner->functions[symbol->index];
}

// The order

typedef struct {
  SymbolList path, open, order;
  uint32_t count;
} Search;

static void enter(const Inliner *inliner, Search *search, SymbolNode *symbol) {
  Function *function = function_of(inliner, symbol);
  function->number = function->lowest = ++search->count;
  VEC_PUSH(inliner->run->scratch, search->path, symbol);
  VEC_PUSH(inliner->run->scratch, search->open, symbol);
}

static void close_component(const Inliner *inliner, Search *search, const SymbolNode *head) {
  bool is_cycle = search->open.items[search->open.count - 1] != head;
  for (SymbolNode *symbol = NULL; symbol != head;) {
    symbol = search->open.items[--search->open.count];
    function_of(inliner, symbol)->ordered = true;
    function_of(inliner, symbol)->recursive |= is_cycle;
    if (symbol_function_body(symbol)) VEC_PUSH(inliner->run->scratch, search->order, symbol);
  }
}

static void search_step(const Inliner *inliner, Search *search) {
  const SymbolNode *symbol = search->path.items[search->path.count - 1];
  Function *function = function_of(inliner, symbol);
  if (function->next_mention == symbol->mentions.count) {
    search->path.count--;
    if (function->lowest == function->number) close_component(inliner, search, symbol);
    return;
  }
  SymbolNode *target = symbol->mentions.items[function->next_mention];
  const Function *other = function_of(inliner, target);
  if (!other->number) {
    enter(inliner, search, target);
    return;
  }
  function->next_mention++;
  function->recursive |= target == symbol;
  if (!other->ordered && other->lowest < function->lowest) function->lowest = other->lowest;
}

// The functions with a body, each after those that it mentions unless they are on a cycle with it.
static SymbolList callees_first(const Inliner *inliner) {
  Search search = {0};
  for (uint32_t i = 0; i < inliner->graph.count; i++) {
    if (!inliner->functions[i].number) enter(inliner, &search, inliner->graph.items[i]);
    while (search.path.count) search_step(inliner, &search);
  }
  return search.order;
}

// One function

static void simplify(const Inliner *inliner, Region *region) {
  if (!inliner->run->prepared) return;
  GreedyOptions greedy = greedy_options(inliner->run);
  greedy_rewrite(inliner->run->prepared, &greedy, inliner->brief, (RegionSet){region->body, &region, 1});
  arena_reset(inliner->brief);
}

static bool dies_with_its_call(const SymbolNode *symbol) {
  return symbol->discardable && symbol->calls == 1 && !symbol->escapes;
}

static bool is_within_threshold(const Inliner *inliner, uint64_t callee_size, uint64_t caller_size) {
  int64_t threshold = inliner->run->options[INLINING_THRESHOLD].number;
  return threshold < 0 || (threshold > 0 && callee_size * 100 / caller_size <= (uint64_t)threshold);
}

// What a caller has grown to.
typedef struct {
  uint64_t size, stack;
} Growth;

// The callee to copy in place of `call`, charged to the budget; NULL if the call stays.
static const Callee *choose(Inliner *inliner, const SymbolNode *caller, Op call, Growth growth) {
  const Body *body = symbol_function_body(caller)->body;
  const SymbolNode *target = symbol_called(caller, body, call);
  if (!target || target == caller || !symbol_function_body(target)) return NULL;
  Function *function = function_of(inliner, target);
  if (function->recursive) return NULL;
  if (!function->callee.region) function->callee = callee_of(inliner->run->scratch, symbol_function_body(target));
  const Callee *callee = &function->callee;
  uint64_t cost = dies_with_its_call(target) && !function->absorbed ? 0 : callee->size;
  if (cost > inliner->budget || !is_within_threshold(inliner, callee->size, growth.size)) return NULL;
  if (!can_inline(body, call, callee)) return NULL;
  if (callee->stack && (function_of(inliner, caller)->recursive || !stack_has_room(body, call, callee, growth.stack)))
    return NULL;
  inliner->budget -= cost;
  function->absorbed = true;
  return callee;
}

static bool inline_calls(Inliner *inliner, const SymbolNode *caller) {
  const PassRun *run = inliner->run;
  const Region *region = symbol_function_body(caller);
  OpList calls = {0};
  Growth growth = {list_calls(run->scratch, region, &calls), 0};
  if (calls.count) growth.stack = stack_left_by(region);
  bool changed = false;
  while (calls.count && !atomic_load_explicit(run->cancelled, memory_order_relaxed)) {
    Op call = calls.items[--calls.count];
    const Callee *callee = choose(inliner, caller, call, growth);
    if (!callee) continue;
    if (run->explain) run->explain(run->explain_state, op_position(region->body, call), inline_pass.name);
    inline_call(inliner->brief, region->body, call, callee, run->scratch, &calls);
    arena_reset(inliner->brief);
    growth.size += callee->size - callee->straight - 1;
    growth.stack += callee->stack;
    changed = true;
  }
  return changed;
}

static bool may_go_on(const Inliner *inliner, int64_t iterations) {
  return iterations == 0 || iterations < inliner->run->options[MAX_ITERATIONS].number;
}

static bool inline_into(Inliner *inliner, const SymbolNode *caller) {
  int64_t iterations = 0;
  for (; may_go_on(inliner, iterations) && inline_calls(inliner, caller); iterations++)
    simplify(inliner, symbol_function_body(caller));
  function_of(inliner, caller)->callee.region = NULL;
  return iterations > 0;
}

// The module

static uint32_t size_of(const SymbolNode *symbol) {
  const Region *region = symbol_function_body(symbol);
  uint32_t size = 0;
  FOR_EACH_NESTED_OP (op, region) size++;
  return size;
}

static uint64_t weight_of(const Inliner *inliner, const SymbolNode *symbol) {
  uint64_t weight = size_of(symbol);
  for (uint32_t i = 0; i < symbol->mentions.count && weight <= LARGE_FUNCTION; i++)
    weight += function_of(inliner, symbol->mentions.items[i])->weight;
  return weight > LARGE_FUNCTION ? LARGE_FUNCTION + 1 : weight;
}

static bool inline_everywhere(Inliner *inliner) {
  inliner->functions = ARENA_NEW(inliner->run->scratch, Function, inliner->graph.count);
  SymbolList order = callees_first(inliner);
  bool changed = false;
  for (uint32_t i = 0; i < order.count; i++) {
    const SymbolNode *symbol = order.items[i];
    Function *function = function_of(inliner, symbol);
    function->weight = weight_of(inliner, symbol);
    function->deferred = function->weight > LARGE_FUNCTION && dies_with_its_call(symbol);
    if (!function->deferred) changed |= inline_into(inliner, symbol);
  }
  for (uint32_t i = order.count; i-- > 0;) {
    const Function *function = function_of(inliner, order.items[i]);
    if (function->deferred && !function->absorbed) changed |= inline_into(inliner, order.items[i]);
  }
  return changed;
}

static bool has_body(const SymbolNode *symbol) { return symbol_function_body(symbol) != NULL; }

static void erase_dead_functions(Inliner *inliner) {
  Arena *scratch = inliner->run->scratch;
  erase_dead_symbols(scratch, symbol_graph(scratch, inliner->root), has_body);
}

static void inline_module(Arena *brief, void *argument) {
  Inliner *inliner = argument;
  Arena *scratch = inliner->run->scratch;
  inliner->brief = brief;
  SymbolList symbols = symbol_graph(scratch, inliner->root);
  for (uint32_t i = 0; i < symbols.count; i++) {
    if (!has_body(symbols.items[i])) continue;
    inliner->budget += (uint64_t)BUDGET_PER_OP * size_of(symbols.items[i]);
    simplify(inliner, symbol_function_body(symbols.items[i]));
  }
  erase_dead_functions(inliner);
  // A round can break a cycle, by folding away the branch that closed it.
  for (int64_t round = 0; may_go_on(inliner, round); round++) {
    arena_reset(scratch);
    inliner->graph = symbol_graph(scratch, inliner->root);
    if (!inline_everywhere(inliner)) break;
    erase_dead_functions(inliner);
  }
}

static void run_inliner(PassRun *run, OpRef op) {
  require_symbol_table(op, inline_pass.name);
  with_scratch(inline_module, &(Inliner){.run = run, .root = op, .budget = BASE_BUDGET});
}

static const void *prepare(const PassRun *run, Arena *arena) {
  Slice pipeline = run->options[DEFAULT_PIPELINE].text;
  if (pipeline.size == 0) return NULL;
  if (!slice_is(pipeline, canonicalize_pass.name))
    fail_at(NO_POSITION, "the default-pipeline of 'inline' must be canonicalize or '', not '%.*s'",
            SLICE_ARGS(pipeline));
  return greedy_plan(arena, run->rules, &canonical_recipe);
}

const Pass inline_pass = {
    .name = "inline",
    .title = "Inliner",
    .summary = "Replace calls by their callees' bodies, and erase the private functions left unused",
    .options = options,
    .option_count = COUNT_OF(options),
    .prepare = prepare,
    .run_op = run_inliner,
};

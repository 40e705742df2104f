// Prints the functions of a large module on several threads. Each run of ops goes to a buffer of its own, and after a
// wave of runs the calling thread writes their buffers in order, so only one wave's text is ever held.
#include "support/os/threads.h"
#include "text/print/op_names.h"

enum { NODES_PER_RUN = 2048, RUNS_PER_THREAD = 16 };

typedef struct {
  Op first, end;
  Buffer text;
  KEEP_THREADS_APART;
} Run;

typedef struct {
  Arena arena;
  Printer printer;
  OpNames names;
  BodyNames around;
  KEEP_THREADS_APART;
} Writer;

typedef struct {
  Printer *printer;
  const Body *body;
  Op next, end;
  Run *runs;
  uint32_t most_runs;
  Writer *writers;
} Sharing;

// It sees the names of the main printer, and gives its own to what is inside the ops.
static void start_writer(const Printer *main, Writer *writer) {
  const OpNames *names = main->names;
  writer->around = *names->body;
  writer->around.inner = NULL;
  writer->names = (OpNames){.body = &writer->around,
                            .counters = names->counters,
                            .default_dialect = names->default_dialect,
                            .generic_starts = names->generic_starts};
  writer->printer = *main;
  writer->printer.arena = &writer->arena;
  writer->printer.names = &writer->names;
}

static bool print_run(void *state, uint32_t worker, uint64_t index) {
  const Sharing *sharing = state;
  Writer *writer = &sharing->writers[worker];
  Run *run = &sharing->runs[index];
  if (!writer->printer.names) start_writer(sharing->printer, writer);
  writer->printer.out = &run->text;
  run->text.size = 0;
  print_ops(&writer->printer, sharing->body, run->first, run->end);
  return true;
}

static void take_run(Sharing *sharing, Run *run) {
  const Body *body = sharing->body;
  run->first = sharing->next;
  for (size_t nodes = 0; nodes < NODES_PER_RUN && sharing->next != sharing->end;) {
    const Body *inside = op_region_count(body, sharing->next) ? op_region(body, sharing->next, 0)->body : body;
    nodes += inside == body ? 1 : inside->node_count;
    sharing->next = op_next(body, sharing->next);
  }
  run->end = sharing->next;
}

static void print_waves(void *argument) {
  Sharing *sharing = argument;
  Printer *printer = sharing->printer;
  while (sharing->next != sharing->end) {
    uint32_t count = 0;
    while (count < sharing->most_runs && sharing->next != sharing->end) take_run(sharing, &sharing->runs[count++]);
    module_parallel_for(printer->module, count, print_run, sharing);
    for (uint32_t i = 0; i < count; i++) buffer_pass_on(printer->out, buffer_slice(&sharing->runs[i].text));
  }
}

// Aliases and distinct attributes are numbered as they are met, the names of outer values are not free inside, and
// the text of a large constant is too much to hold.
static bool may_share(const Printer *printer, const Block *block) {
  const Body *body = block->region->body;
  return body->first_child && block->first != block->last && !aliases_collecting(printer) &&
         !printer->context->distinct_count && !printer->names->claimed.count && !printer->context->large_terms;
}

bool print_ops_on_threads(Printer *printer, const Block *block, Op end) {
  if (!may_share(printer, block)) return false;
  uint32_t threads = module_threads(printer->module);
  Sharing sharing = {.printer = printer,
                     .body = block->region->body,
                     .next = block->first,
                     .end = end,
                     .runs = ARENA_NEW(printer->arena, Run, threads * RUNS_PER_THREAD),
                     .most_runs = threads * RUNS_PER_THREAD,
                     .writers = ARENA_NEW(printer->arena, Writer, threads)};
  Failure failure;
  bool finished = attempt(print_waves, &sharing, &failure);
  for (uint32_t i = 0; i < sharing.most_runs; i++) buffer_free(&sharing.runs[i].text);
  for (uint32_t i = 0; i < threads; i++) {
    names_free(&sharing.writers[i].names);
    arena_free(&sharing.writers[i].arena);
  }
  if (!finished) fail_again(&failure);
  return true;
}

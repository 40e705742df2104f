// Shows that a run would never end, by going on in a copy of the frame in which it stopped. While nothing is stored,
// allocated or called, that frame is all the state there is. So a loop is endless if its frame comes round again, or
// if a set of frames leads only to itself, by one path. A frame with arbitrary bits stands for such a set, and a poison
// lane for any lane.
#include "exec/machine/state.h"

enum { CYCLE_WORK = 1 << 21, WIDENING_WORK = 1 << 18, MOST_LOOPS = 8 };

typedef struct {
  Machine *machine;
  Site site;
  uint64_t *earlier; // the frame at an earlier turn
  uint64_t work_left;
  bool endless;
} Search;

static bool spend(Search *search, uint64_t work) {
  if (work > search->work_left) return false;
  search->work_left -= work;
  return true;
}

// Returns false unless the instruction changes only the frame, and is defined on all the frames that it stands for.
static bool step(Search *search) {
  Machine *machine = search->machine;
  const Instruction *at = search->site.instruction;
  uint64_t *frame = search->site.frame;
  switch (at->kind) {
  case DO_PRINT:
  case DO_NOTE:
  case DO_LIBRARY: return true;
  case DO_TAG:
    if (frame[at->in[0]] & TAG_POISON) return false;
    break;
  case DO_LANE:
  case DO_MOVE:
  case DO_PICK:
  case DO_PLACE:
  case DO_ASSUME:
  case DO_UNDEF:
  case DO_ADDRESS:
  case DO_LOAD: break;
  default: return false;
  }
  machine->swayed = 0;
  if (!spend(search, at->count) || machine_step(machine, search->site) || machine->swayed & SWAYED_COURSE) return false;
  for (uint32_t i = 0; machine->swayed && i < meaning_info[at->lane->meaning].result_count && i < LANE_MAX_RESULTS; i++)
    fill_poison(frame + at->out[i], (size_t)at->count * lane_cells(at->lane->results[i]));
  return true;
}

// Goes on until the back edge has been taken.
static bool take_turn(Search *search, const Instruction *edge) {
  Site *site = &search->site;
  while (spend(search, 1)) {
    const Instruction *at = site->instruction;
    bool branches = at->kind == DO_BRANCH;
    if (branches && site->frame[at->in[0]]) return false;
    if (at->kind == DO_JUMP || (branches && !site->frame[at->in[0] + 1])) {
      site->instruction = site->function->code + at->target;
      if (at == edge) return true;
    } else if (branches || step(search)) {
      site->instruction++;
    } else {
      return false;
    }
  }
  return false;
}

static size_t frame_bytes(const Search *search) { return search->site.function->frame_size * sizeof(uint64_t); }

// Starts again from where the run stopped, and comes to the head of the loop.
static bool restart(Search *search, Site stopped, const Instruction *edge, uint64_t work) {
  search->work_left = work;
  search->site.instruction = stopped.instruction;
  memcpy(search->site.frame, stopped.frame, frame_bytes(search));
  if (!take_turn(search, edge)) return false;
  memcpy(search->earlier, search->site.frame, frame_bytes(search));
  return true;
}

// Makes the earlier frame stand for the present one too, and says whether it had to change.
static bool widen(Search *search) {
  const Function *function = search->site.function;
  bool changed = false;
  for (const LaneRun *run = function->lanes; run < function->lanes + function->lane_run_count; run++) {
    for (size_t i = 0, cell = run->cell; i < run->count; i++, cell += lane_cells(run->type)) {
      uint64_t *lane = search->earlier + cell, tag = tag_of_either(run->type, lane, search->site.frame + cell);
      changed |= tag != lane[0];
      lane[0] = tag;
    }
  }
  return changed;
}

static bool reaches_fixed_point(Search *search, const Instruction *edge) {
  while (take_turn(search, edge) && spend(search, search->site.function->frame_size / 16)) {
    if (!widen(search)) return true;
    memcpy(search->site.frame, search->earlier, frame_bytes(search));
  }
  return false;
}

// Brent's method.
static bool comes_round(Search *search, const Instruction *edge) {
  for (uint64_t turn = 1; take_turn(search, edge) && spend(search, search->site.function->frame_size / 64); turn++) {
    if (memcmp(search->earlier, search->site.frame, frame_bytes(search)) == 0) return true;
    if (!(turn & (turn - 1))) memcpy(search->earlier, search->site.frame, frame_bytes(search));
  }
  return false;
}

// Tries the loops around the site, from the innermost out.
static void search_loops(Arena *scratch, void *argument) {
  Search *search = argument;
  Site stopped = search->site;
  const Instruction *code = stopped.function->code, *end = code + stopped.function->code_size;
  search->site.frame = arena_alloc(scratch, frame_bytes(search));
  search->earlier = arena_alloc(scratch, frame_bytes(search));
  uint32_t loops = 0;
  for (const Instruction *edge = stopped.instruction; edge < end && loops < MOST_LOOPS && !search->endless; edge++) {
    if ((edge->kind != DO_JUMP && edge->kind != DO_BRANCH) || code + edge->target > stopped.instruction) continue;
    loops++;
    search->endless = (restart(search, stopped, edge, WIDENING_WORK) && reaches_fixed_point(search, edge)) ||
                      (restart(search, stopped, edge, CYCLE_WORK) && comes_round(search, edge));
  }
}

// The search has a machine of its own over the same buffers, which calls no hook and is in no parallel loop.
bool machine_never_ends(Machine *machine) {
  Machine quiet = {.program = machine->program, .heap = machine->heap};
  Search search = {.machine = &quiet, .site = machine->site};
  with_scratch(search_loops, &search);
  return search.endless;
}

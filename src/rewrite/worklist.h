// Which ops the greedy driver has to try, and in what order. It reads the body's log, and wakes each op that a change
// can affect: rules see the ops within `reach` of their root, and patterns what rewrite/pattern.h lists.
//
// A waiting op is in one of three places. Those on the stack go first. The rest are either ahead of the sweep, which
// then tries them in its stride, or in the queue, which is for afterwards.
#pragma once
#include "ir/change_log.h"
#include "rewrite/greedy_plan.h"
#include "rewrite/op_queue.h"

// They are wider than a byte, since a store to one of those makes the compiler load everything again.
typedef uint16_t Marks;
enum {
  // Not 0 if the op is new or its inputs have changed: the levels of ops to be tried, from itself down its users.
  LEVELS = MAX_REACH + 1,
  ITSELF = 1,
  WITH_USERS = 2,
  RETRY = 1 << 6, // how often it has been queued in this iteration
  RETRIES = 7 * RETRY,
  OPEN = 1 << 9, // it is the driver's to rewrite
  AHEAD = 1 << 10,
  WAITING = 1 << 11,
  ENCLOSES_CHANGE = 1 << 12, // in its regions, or if it is a terminator, in its block
  OFFERED = 1 << 13,         // see GreedyStep
  // Of a value. Until it is read, its users are all waiting, and no index is needed to find them.
  READ = 1 << 14,
  WATCHED = 1 << 15,
};

typedef struct {
  ChangeLog log; // first, so that it leads back here
  Body *body;
  const GreedyPlan *plan;
  Marks *marks; // by node
  Span *spans;  // by node: where the walk has met it, or the op that it was made for
  uint32_t mark_capacity;
  Op first_new; // the ops from here on have been made since the log was last read
  Op root;      // the op being tried, or 0
  OpList stack;
  OpQueue queue;
  NumberTable watchers; // by value
} Worklist;

// The caller then gives the body the log.
void worklist_start(Worklist *list, Arena *arena, Body *body, const GreedyPlan *plan);
// Before a walk, which puts every op ahead of the sweep. Those that are waiting still are.
void worklist_restart(Worklist *list);

// Has the op tried again, and `levels` - 1 levels of its users.
void worklist_wake(Worklist *list, Op op, Marks levels);
// The same for all that can see the value.
void worklist_wake_users(Worklist *list, Value value);
static inline void worklist_push(Worklist *list, Op op) {
  list->marks[op] |= WAITING;
  VEC_PUSH(list->log.arena, list->stack, op);
}

// When an op is tried, wakes those that the cause of its own waking reaches through it. `marks` are as they were then.
void worklist_pass_on(Worklist *list, Op op, Marks marks);
// Has the root tried as soon as few uses of one of these values are left.
void worklist_watch(Worklist *list, ValueList values);
// Empties the log, erases the ops that its changes leave dead, and returns how many. The new ops then top the stack.
uint32_t worklist_follow_changes(Worklist *list);

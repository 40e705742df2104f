// Threads take turns from one counter. What the caller sees does not depend on how many there were.
#include "support/os/threads.h"
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stddef.h>

// Room for recursion as deep as MAX_NESTING, whatever the system's default, even in a build with a sanitizer.
enum { STACK_BYTES = 8 << 20 };

typedef struct {
  const ParallelFor *loop;
  _Atomic uint64_t next;
  cpu_set_t cores;      // that the caller may use
  pthread_mutex_t lock; // guards the rest
  uint64_t last;        // the earliest turn that stopped the loop
  bool failed;
  Failure failure;
} Team;

typedef struct {
  Team *team;
  uint32_t number;
  uint64_t index;
  pthread_t thread;
  KEEP_THREADS_APART;
} Member;

uint32_t thread_count(uint32_t wanted) {
  cpu_set_t cores;
  if (!wanted) wanted = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
  return wanted < MAX_THREADS ? wanted : MAX_THREADS;
}

static void stop_at(Team *team, uint64_t index, const Failure *failure) {
  atomic_store(&team->next, team->loop->count);
  pthread_mutex_lock(&team->lock);
  if (index < team->last) {
    team->last = index;
    team->failed = failure != NULL;
    if (failure) team->failure = *failure;
  }
  pthread_mutex_unlock(&team->lock);
}

static void take_turns(void *argument) {
  Member *member = argument;
  const ParallelFor *loop = member->team->loop;
  uint64_t batch = loop->batch ? loop->batch : 1;
  while ((member->index = atomic_fetch_add(&member->team->next, batch)) < loop->count) {
    for (uint64_t end = member->index + batch; member->index < end && member->index < loop->count; member->index++) {
      if (loop->turn(loop->state, member->number, member->index)) continue;
      stop_at(member->team, member->index, NULL);
      return;
    }
  }
}

static void work(Member *member) {
  Failure failure;
  if (!attempt(take_turns, member, &failure)) stop_at(member->team, member->index, &failure);
}

static void *thread_main(void *argument) {
  Member *member = argument;
  (void)sched_setaffinity(0, sizeof member->team->cores, &member->team->cores);
  work(member);
  if (member->team->loop->release_thread) member->team->loop->release_thread();
  return NULL;
}

// A virtual machine's scheduler often starts a thread on its parent's core, and takes longer to move it than the loop
// lasts. So threads start on the other cores, and then free themselves.
static void start_elsewhere(Team *team, pthread_attr_t *attributes) {
  int core = sched_getcpu();
  if (core < 0 || sched_getaffinity(0, sizeof team->cores, &team->cores) != 0) return;
  cpu_set_t others = team->cores;
  CPU_CLR((size_t)core, &others);
  if (CPU_COUNT(&others)) pthread_attr_setaffinity_np(attributes, sizeof others, &others);
}

// Returns how many members there are, counting the caller.
static uint32_t start_threads(Team *team, Member *members) {
  const ParallelFor *loop = team->loop;
  uint64_t wanted = loop->count / (loop->least_per_thread ? loop->least_per_thread : 1);
  if (wanted > loop->threads) wanted = loop->threads;
  uint32_t count = 1;
  pthread_attr_t attributes;
  if (wanted < 2 || pthread_attr_init(&attributes)) return count;
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  start_elsewhere(team, &attributes);
  for (; count < wanted && count < MAX_THREADS; count++) {
    members[count] = (Member){.team = team, .number = count};
    if (pthread_create(&members[count].thread, &attributes, thread_main, &members[count])) break;
  }
  pthread_attr_destroy(&attributes);
  return count;
}

void parallel_for(const ParallelFor *loop) {
  Team team = {.loop = loop, .lock = PTHREAD_MUTEX_INITIALIZER, .last = UINT64_MAX};
  Member members[MAX_THREADS];
  members[0] = (Member){.team = &team};
  uint32_t count = start_threads(&team, members);
  work(&members[0]);
  for (uint32_t i = 1; i < count; i++) pthread_join(members[i].thread, NULL);
  pthread_mutex_destroy(&team.lock);
  if (team.failed) fail_again(&team.failure);
}

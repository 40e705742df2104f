// A parallel loop does each turn once, and ends as the same loop would on one thread.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "support/os/threads.h"

enum { TURNS = 500 };

typedef struct {
  uint64_t batch, least_per_thread, stops_at, fails_from;
  uint8_t visits[TURNS];
  uint32_t workers[TURNS];
} Job;

static bool turn(void *state, uint32_t worker, uint64_t index) {
  Job *job = state;
  job->visits[index]++;
  job->workers[index] = worker;
  if (index >= job->fails_from) fail_at((Position)index, "failed");
  return index != job->stops_at;
}

static void run(void *argument) {
  Job *job = argument;
  parallel_for(&(ParallelFor){TURNS, 4, job->batch, job->least_per_thread, turn, job, NULL});
}

static void each_turn_is_taken_once(void **state) {
  (void)state;
  Job shared = {.batch = 7, .stops_at = TURNS, .fails_from = TURNS}, small = shared;
  small.least_per_thread = TURNS;
  run(&shared);
  run(&small);
  for (uint32_t i = 0; i < TURNS; i++) {
    assert_int_equal(shared.visits[i], 1);
    assert_int_equal(small.visits[i], 1);
    assert_int_equal(small.workers[i], 0);
  }
}

static void the_earliest_ending_counts(void **state) {
  (void)state;
  Failure failure;
  for (uint64_t batch = 1; batch < 10; batch += 3) {
    assert_false(attempt(run, &(Job){.batch = batch, .stops_at = TURNS, .fails_from = 300}, &failure));
    assert_int_equal(failure.position, 300);
    assert_true(attempt(run, &(Job){.batch = batch, .stops_at = 299, .fails_from = 300}, &failure));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(each_turn_is_taken_once),
                                     cmocka_unit_test(the_earliest_ending_counts)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

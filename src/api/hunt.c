// Hunting for an optimizer's faults.
#include "hunt/hunt.h"
#include "api/checker.h"

typedef struct {
  pleat_hunt_options options;
  const Effort *effort;
  pleat_hunt_totals *totals;
} Job;

static void run_hunt(void *argument) {
  const Job *job = argument;
  if (!job->options.optimizer || !job->options.on_finding)
    fail_at(NO_POSITION, "a hunt needs an optimizer and a listener for its findings");
  if (!(job->options.call_seconds > 0)) fail_at(NO_POSITION, "the time for a call must be positive");
  hunt(&job->options, job->effort, job->totals);
}

pleat_error *pleat_hunt(pleat_checker *checker, const pleat_hunt_options *options, pleat_hunt_totals *totals) {
  Job job = {.options = PLEAT_HUNT_DEFAULTS, .effort = &checker->effort, .totals = totals};
  memcpy(&job.options, options, options->size < sizeof *options ? options->size : sizeof *options);
  *totals = (pleat_hunt_totals){0};
  return guarded(run_hunt, &job, NULL);
}

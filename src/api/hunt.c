// Hunting for an optimizer's faults.
#include "hunt/hunt.h"
#include "api/checker.h"

typedef struct {
  pleat_hunt_options options;
  const Effort *effort;
  pleat_hunt_totals totals;
} Job;

static void run_hunt(void *argument) {
  Job *job = argument;
  if (!job->options.optimizer || !job->options.on_finding)
    fail_at(NO_POSITION, "a hunt needs an optimizer and a listener for its findings");
  if (!(job->options.call_seconds > 0)) fail_at(NO_POSITION, "the time for a call must be positive");
  hunt(&job->options, job->effort, &job->totals);
}

pleat_error *pleat_hunt(pleat_checker *checker, const pleat_hunt_options *options, pleat_hunt_totals *totals) {
  Job job = {.options = PLEAT_HUNT_DEFAULTS, .effort = &checker->effort};
  job.options.totals_size = offsetof(pleat_hunt_totals, changed); // for a caller whose options end before this field
  memcpy(&job.options, options, options->size < sizeof *options ? options->size : sizeof *options);
  pleat_error *error = guarded(run_hunt, &job, NULL);
  memcpy(totals, &job.totals, job.options.totals_size < sizeof *totals ? job.options.totals_size : sizeof *totals);
  return error;
}

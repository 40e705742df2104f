// Running another program on a text: directly, with no shell, and under a time limit.
#pragma once
#include "cli/text.h"

typedef enum {
  FILTER_SUCCEEDED,
  FILTER_FAILED,      // `code` is its exit status
  FILTER_CRASHED,     // `code` is the signal
  FILTER_TIMED_OUT,   // and was killed, with its children
  FILTER_OVERFLOWED,  // wrote more than pleat can read, and was killed
  FILTER_NOT_STARTED, // `code` is the errno
} FilterEnding;

typedef struct {
  FilterEnding ending;
  int code;
  Text output, errors; // of the second, only the start is kept
} FilterRun;

// `command` ends with NULL, and its program is sought on the PATH.
FilterRun filter_run(char *const *command, const char *input, size_t size, double seconds);
// Kills the commands that are running, with their children. It is for the handler of a signal that pleat survives; a
// signal that ends pleat kills them anyway.
void filter_kill_all(void);
enum { FILTER_FAILURE_SIZE = 500 };
// Why it did not succeed, in one line with no newline.
void filter_describe_failure(const FilterRun *run, const char *program, double seconds, char why[FILTER_FAILURE_SIZE]);
// Whether it succeeded. If not, reports why, with what it wrote to stderr.
bool filter_succeeded(const FilterRun *run, const char *program, double seconds);
void filter_free(FilterRun *run);

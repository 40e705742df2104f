// Where a command's result goes: standard output, a device or pipe, or a regular file. A regular file is written
// beside its place and moved there only when it is whole, so a failure or an interruption leaves the old one.
#pragma once
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

// Start with `{.path = ...}`, where "-" is standard output. Nothing is opened until the first write.
typedef struct {
  const char *path;
  bool opened, failed;
  int descriptor;
  char target[PATH_MAX];    // the path with its links followed
  char temporary[PATH_MAX]; // empty unless a file is being replaced
  sigset_t held_signals;    // blocked while the temporary file exists
} Output;

// A pleat_writer whose state is an Output. The first failure is reported, and every write after it fails too.
bool output_write(void *state, const char *data, size_t size);
// Puts the file in place if `keep`, and returns whether the output is whole and kept.
bool output_close(Output *output, bool keep);

// --verify-diagnostics: the `expected-error {{...}}` comments of a file, held against the diagnostics that it gets.
#pragma once
#include "cli/input.h"

typedef enum {
  EXPECT_ALL,   // each diagnostic is expected, and each expectation is met
  EXPECT_SOME,  // each expectation is met
  EXPECT_LINES, // for files written for mlir-opt: the first error is on a line that expects one, in any words
} ExpectMode;

typedef struct {
  ExpectMode mode;
  const char *file;
  struct Expectation *items; // in the order of the lines that they point at
  size_t count, capacity;
  bool violated;
} Expectations;

// Start with the mode and the file set. A malformed expectation is reported, and fails expectations_finish.
void expectations_read(Expectations *expectations, Part part);
// Whether the diagnostic is accounted for. If not, the caller shows it.
bool expectations_meet(Expectations *expectations, const char *severity, pleat_location location, const char *message);
// Whether all was as expected; reports what was not. Frees what was read.
bool expectations_finish(Expectations *expectations);

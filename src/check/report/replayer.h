// What the files that write out a replay share.
#pragma once
#include "check/report/replay.h"
#include "check/search/compare.h"

enum { MAX_LANES_SHOWN = 32, LANES_OF_LARGE_ARRAY = 8 };

typedef struct {
  Arena *arena;
  const Question *question;
  const Counterexample *found;
  Replay *replay;
  Buffer text;
  Runner runners[SIDE_COUNT];
  Difference difference; // the first between their runs
  // Of the side in hand.
  Runner *runner;
  LineIndex lines;
  ShownRun *run; // NULL while its steps are being counted
  uint64_t step, step_count;
} Replayer;

const char *take_text(Replayer *replayer);
const char *source_name(Replayer *replayer, const Body *body, Value value);
// The function's type for a parameter, or for a result, whose index follows the parameters'.
Type written_type(const Function *function, Place place, uint32_t index);
// Where the value is, if its words are taken for a frame.
Place place_of_given(const Replayer *replayer, const Given *given);
// Adds to the text a value that is in no frame.
void put_words(Replayer *replayer, Type type, const uint64_t *words);

ShownValue show_value(Replayer *replayer, Place place, const uint64_t *frame, Type written);
ShownValue show_parameter(Replayer *replayer, uint32_t index, Place place, const uint64_t *frame);
void show_input(Replayer *replayer);

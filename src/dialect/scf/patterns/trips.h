// How often a loop runs, as far as its bounds show.
#pragma once
#include "dialect/scf/scf.h"

// A bound of a loop: a value, or where that is 0 a number.
typedef struct {
  Value value;
  int64_t number;
} Bound;
typedef enum { TRIPS_UNKNOWN, TRIPS_NONE, TRIPS_ONE, TRIPS_SEVERAL } Trips;
Trips count_trips(const Body *body, const Bound bounds[LOOP_BOUNDS], Type type, bool is_unsigned);

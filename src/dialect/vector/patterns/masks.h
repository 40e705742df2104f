// What is known of a mask, for the patterns of the ops that take one.
#pragma once
#include "dialect/common/build.h"

// Whether it is a constant with every lane set, or with every lane clear. Ops that make such masks fold to these.
static inline bool mask_is_all(const Body *body, Value mask, bool set) {
  const uint64_t *lane = value_lane(body, mask);
  return lane && (*lane & 1) == set;
}

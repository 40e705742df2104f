// Values for one lane, aimed at where rewrites break. Each fits its type, and none is an invalid encoding of f80.
#pragma once
#include "number/lane/lane.h"

typedef struct {
  uint64_t state;
} Dice;

// SplitMix64.
static inline uint64_t dice_word(Dice *dice) {
  uint64_t word = dice->state += 0x9E3779B97F4A7C15U;
  word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9U;
  word = (word ^ word >> 27) * 0x94D049BB133111EBU;
  return word ^ word >> 31;
}

static inline uint32_t dice_below(Dice *dice, uint32_t bound) {
  return (uint32_t)((dice_word(dice) >> 32) * bound >> 32);
}

// A stream of its own for each pair of numbers.
static inline Dice dice_for(uint64_t seed, uint64_t index) {
  Dice dice = {seed};
  dice.state = dice_word(&dice) ^ index;
  return (Dice){dice_word(&dice)};
}

// A lane's value, with no tag.
typedef struct {
  LaneType type;
  const uint64_t *words;
} Sample;

// The simplest come first. In a small type some are alike.
uint32_t edge_count(LaneType type);
void sample_edge(LaneType type, uint32_t index, uint64_t *words);
void sample_random(LaneType type, Dice *dice, uint64_t *words);
// Wrapped or rounded to the type.
void sample_whole(LaneType type, int64_t value, uint64_t *words);
// Finite, and of an integer signed.
void sample_largest(LaneType type, uint64_t *words);
// A whole number from -2 to 17, as suits a loop's bound or an index.
void sample_small(LaneType type, Dice *dice, uint64_t *words);
// `source`, of any type, or a value made from it and perhaps from `other`: a neighbour, the negation, a difference.
void sample_near(LaneType type, Sample source, Sample other, Dice *dice, uint64_t *words);
// Drops bits past the width, and makes a stored leading bit agree with the exponent.
void set_valid_float(const FloatFormat *format, FloatBits bits, uint64_t *words);

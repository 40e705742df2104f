// The modules that the benchmark times. Each is written from a fixed seed, so it is the same on every machine.
#pragma once
#include <stdint.h>
#include <stdio.h>

typedef struct {
  FILE *out;
  uint64_t random_state;
} Generator;

typedef struct {
  const char *name;
  void (*write)(Generator *generator);
} Workload;

// Ends with a NULL name.
extern const Workload workloads[];

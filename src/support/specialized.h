// Marks functions that must be inlined, and those that must not.
#pragma once

// To specialize it on constant arguments, or to keep a struct in registers.
#define SPECIALIZED static inline __attribute__((always_inline))
// Its caller recurses as deep as the input nests, and so must not take on its frame.
#define OWN_FRAME static __attribute__((noinline))
// A hot function seldom calls it, or it is too large to have twice.
#define OUT_OF_LINE __attribute__((noinline))

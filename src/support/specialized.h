// Marks a function that must be inlined: to specialize it on constant arguments, or to keep a struct in registers.
#pragma once

#define SPECIALIZED static inline __attribute__((always_inline))

// How work deep in the library gives up: it fails, and the nearest `attempt` on its thread returns false.
// Nothing is unwound on the way, so memory belongs to an arena or to an owner that outlives the attempt,
// and no lock is held across a call that can fail.
#pragma once
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

// A byte offset into the text being read, which the caller of `attempt` knows.
typedef uint32_t Position;
#define NO_POSITION UINT32_MAX

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { MAX_NESTING = 1000 }; // of regions, types, attributes or locations

typedef enum {
  FAILURE_BAD_INPUT,
  FAILURE_UNSUPPORTED, // the input may be right, but pleat cannot do this with it
  FAILURE_OVER_LIMIT,
  FAILURE_CANCELLED,
  FAILURE_OUT_OF_MEMORY,
  FAILURE_INTERNAL, // pleat itself is at fault
} FailureKind;

typedef struct {
  FailureKind kind;
  Position position;
  char message[1000];
} Failure;

// Runs work(argument). Returns false, with *failure filled in, if it failed.
bool attempt(void (*work)(void *), void *argument, Failure *failure);

_Noreturn void fail_as(FailureKind kind, Position position, const char *format, ...) PRINTF_LIKE(3, 4);
// For bad input.
_Noreturn void fail_at(Position position, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void vfail_at(Position position, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
// An invariant that no input can break, stated where neither a reader nor the static analyser can see it.
#define ENSURE(condition) (LIKELY(condition) ? (void)0 : fail_internally("%s is false", #condition))
_Noreturn void fail_internally(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void fail_out_of_memory(void);
// "the WORK was cancelled".
_Noreturn void fail_cancelled(const char *work);
// Passes a caught failure on, after the catcher has released what it owned.
_Noreturn void fail_again(const Failure *failure);
// For a catcher that turns failures into answers. It passes on those that say nothing of the input, and must never
// become one: a lack of memory, and a fault of pleat's own.
void fail_again_if_fatal(const Failure *failure);

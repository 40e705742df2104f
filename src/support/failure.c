// Failing out of an attempt, by a long jump to the innermost one on this thread.
#include "support/failure.h"
#include "support/os/c_locale.h"
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

typedef struct Trap {
  jmp_buf target;
  Failure *failure;
} Trap;

// Each thread's own, and NULL between calls into the library.
static _Thread_local Trap *innermost;

bool attempt(void (*work)(void *), void *argument, Failure *failure) {
  Trap trap;
  Trap *outer = innermost;
  trap.failure = failure;
  if (setjmp(trap.target)) {
    innermost = outer;
    return false;
  }
  innermost = &trap;
  work(argument);
  innermost = outer;
  return true;
}

void fail_again(const Failure *failure) {
  if (!innermost) abort(); // an entry point forgot its attempt
  *innermost->failure = *failure;
  longjmp(innermost->target, 1);
}

void fail_again_if_fatal(const Failure *failure) {
  if (failure->kind == FAILURE_OUT_OF_MEMORY || failure->kind == FAILURE_INTERNAL) fail_again(failure);
}

static _Noreturn PRINTF_LIKE(3, 0) void vfail_as(FailureKind kind, Position position, const char *format,
                                                 va_list arguments) {
  Failure failure = {.kind = kind, .position = position};
  char *message = stpcpy(failure.message, kind == FAILURE_INTERNAL ? "internal error: " : "");
  (void)c_locale_vformat(message, sizeof failure.message - (size_t)(message - failure.message), format, arguments);
  fail_again(&failure);
}

void fail_as(FailureKind kind, Position position, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfail_as(kind, position, format, arguments);
}

void vfail_at(Position position, const char *format, va_list arguments) {
  vfail_as(FAILURE_BAD_INPUT, position, format, arguments);
}

void fail_at(Position position, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfail_at(position, format, arguments);
}

void fail_internally(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfail_as(FAILURE_INTERNAL, NO_POSITION, format, arguments);
}

void fail_cancelled(const char *work) { fail_as(FAILURE_CANCELLED, NO_POSITION, "the %s was cancelled", work); }

void fail_out_of_memory(void) {
  fail_again(&(Failure){.kind = FAILURE_OUT_OF_MEMORY, .position = NO_POSITION, .message = "out of memory"});
}

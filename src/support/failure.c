// Failing out of an attempt, by a long jump to the innermost one on this thread.
#include "support/failure.h"
#include "support/c_locale.h"
#include <setjmp.h>
#include <stdlib.h>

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

void vfail_at(Position position, const char *format, va_list arguments) {
  Failure failure = {.position = position};
  (void)c_locale_vformat(failure.message, sizeof failure.message, format, arguments);
  fail_again(&failure);
}

void fail_at(Position position, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfail_at(position, format, arguments);
}

void fail_cancelled(const char *work) {
  Failure failure = {.position = NO_POSITION, .cancelled = true};
  (void)snprintf(failure.message, sizeof failure.message, "the %s was cancelled", work);
  fail_again(&failure);
}

void fail_out_of_memory(void) {
  fail_again(&(Failure){.position = NO_POSITION, .out_of_memory = true, .message = "out of memory"});
}

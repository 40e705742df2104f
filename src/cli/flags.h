// Command-line flags as LLVM's tools take them: with one dash or two, and never abbreviated, so that a new flag cannot
// change what an old command line means.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
  FLAG_SWITCH,   // --name, or --name=false
  FLAG_VALUE,    // --name=VALUE or --name VALUE
  FLAG_OPTIONAL, // --name or --name=VALUE
} FlagForm;

typedef struct {
  int id; // the command's own, above 0
  FlagForm form;
  const char *name;
  const char *value_name;
  const char *help; // NULL to leave it out of the help
} Flag;

// A flag that was given, or with a NULL `flag` any other argument.
typedef struct {
  const Flag *flag;
  const char *value; // NULL if there is none
  bool on;           // a switch's
} Argument;

// Hands each argument to `take`, in order. Stops with false once that does, or after reporting a wrong flag.
bool read_arguments(const char *invoked_as, int argc, char **argv, const Flag *flags, size_t count,
                    bool (*take)(void *state, Argument argument), void *state);
// Cuts the arguments at the first `--`, and returns those after it, which end with NULL; NULL if there are none.
char *const *take_command(int *argc, char **argv);
// Reports a value that is not an integer.
bool integer_argument(Argument argument, int64_t *number);
// Reports a value that is not a positive integer.
bool threads_argument(Argument argument, uint32_t *threads);
// Reports a value that is not a positive number.
bool seconds_argument(Argument argument, double *seconds);
// What follows the dashes.
const char *flag_name(const char *argument);

// These write to stdout.
void print_help_row(int indent, const char *term, const char *value, const char *help);
void print_flags(const Flag *flags, size_t count);
void print_version(void);

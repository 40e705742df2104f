// pleat prove: gives a verdict on each built-in rule, or on each rule of the user's files.
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/report.h"
#include "cli/text.h"
#include "cli/verdicts.h"
#include <stdio.h>
#include <stdlib.h>

enum { PROVE_RULE = FIRST_OWN_FLAG, PROVE_HELP };

static const Flag flags[] = {
    {PROVE_RULE, FLAG_VALUE, "rule", "NAME,...", "Prove only these rules, built-in or of the files"},
    VERDICT_FLAGS,
    {PROVE_HELP, FLAG_SWITCH, "help", NULL, "Print this help"},
    {PROVE_HELP, FLAG_SWITCH, "h", NULL, NULL},
};
enum { FLAG_COUNT = sizeof flags / sizeof *flags };

// Seconds for each rule when all the built-in ones are proved.
static const double BRIEF_TIMEOUT = 2;

typedef struct {
  Verdicts verdicts;
  Text names;
  const char **paths;
  size_t path_count;
  bool timeout_given, wants_help;
} Request;

static void print_help(const char *invoked_as) {
  printf("Usage: %s [FLAG...] [FILE.rules...]\n\n"
         "Checks that each rule's replacement may stand for its pattern, over the types, flags and constants that it\n"
         "admits. With no file, checks the built-in rules.\n"
         "Exits with 0; with 1 if a rule is refuted; with 2 on bad input, or if a rule cannot be checked or never "
         "fires.\n\nFlags:\n",
         invoked_as);
  print_flags(flags, FLAG_COUNT);
  printf("\nExamples:\n  %s my.rules\n  %s --rule exp_quotient --timeout 30\n", invoked_as, invoked_as);
}

static bool take_argument(void *state, Argument argument) {
  Request *request = state;
  if (!argument.flag) {
    request->paths[request->path_count++] = argument.value;
  } else if (argument.flag->id == PROVE_HELP) {
    request->wants_help = true;
  } else if (argument.flag->id == PROVE_RULE) {
    if (!*argument.value) return report("--rule needs a rule's name");
    if (request->names.size) text_add(&request->names, ",");
    text_add(&request->names, argument.value);
  } else {
    request->timeout_given |= argument.flag->id == VERDICT_TIMEOUT;
    return verdicts_take_flag(&request->verdicts, argument);
  }
  return true;
}

static bool load_rules(pleat_context *context, const char *path) {
  pleat_source *source = read_input(path);
  bool loaded = source && succeeded(pleat_context_add_rules(context, source));
  pleat_source_free(source);
  return loaded;
}

static bool prove(Request *request) {
  Verdicts *verdicts = &request->verdicts;
  if (!request->timeout_given && !request->path_count && !request->names.size)
    verdicts->options.seconds = BRIEF_TIMEOUT;
  pleat_context *context = NULL;
  bool ok = succeeded(pleat_context_new(&context));
  for (size_t i = 0; ok && i < request->path_count; i++) ok = load_rules(context, request->paths[i]);
  ok = ok && verdicts_begin(verdicts) &&
       verdicts_succeeded(verdicts,
                          pleat_prove_rules(verdicts->checker, context, request->names.data, verdicts_add, verdicts));
  pleat_context_free(context);
  return ok;
}

int prove_command(const char *invoked_as, int argc, char **argv) {
  begin_command(EXIT_UNDECIDED);
  Request request = {.verdicts = {.noun = "rule", .options = PLEAT_CHECK_DEFAULTS},
                     .paths = (const char **)resize_or_exit(NULL, (size_t)argc + 1, sizeof(const char *))};
  bool ok = read_arguments(invoked_as, argc, argv, flags, FLAG_COUNT, take_argument, &request);
  int status = 0;
  if (ok && request.wants_help) {
    print_help(invoked_as);
    status = flush_stdout() ? 0 : EXIT_UNDECIDED;
  } else {
    status = verdicts_end(&request.verdicts, ok && prove(&request));
  }
  free((void *)request.paths);
  free(request.names.data);
  return status;
}

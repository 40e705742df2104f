// pleat: hands its arguments to the command that the first one names.
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/report.h"
#include <stdio.h>
#include <string.h>

static const struct {
  const char *name, *invoked_as, *summary;
  Command *run;
} commands[] = {
    {"opt", "pleat opt", "Run passes on an MLIR file, with mlir-opt's flags", opt_command},
    {"compile", "pleat compile", "Take an MLIR file, from tensors or anything lower, to LLVM IR", compile_command},
    {"translate", "pleat translate", "Write a module of the llvm dialect as LLVM IR", translate_command},
    {"run", "pleat run", "Evaluate a function exactly, with poison and undefined behaviour", run_command},
    {"check", "pleat check", "Say whether each function of one file may replace that of another", check_command},
    {"prove", "pleat prove", "Say whether each rewrite rule, built-in or your own, is right", prove_command},
    {"hunt", "pleat hunt", "Find the faults of any MLIR optimizer, and shrink them", hunt_command},
};
enum { COMMAND_COUNT = sizeof commands / sizeof *commands };

static void print_help(FILE *out) {
  (void)fputs("pleat optimizes and compiles numeric MLIR.\n\nUsage: pleat COMMAND [ARG...]\n\nCommands:\n", out);
  for (size_t i = 0; i < COMMAND_COUNT; i++) (void)fprintf(out, "  %-11s%s\n", commands[i].name, commands[i].summary);
  (void)fputs("\nExample:\n  pleat opt --canonicalize --cse kernel.mlir\n\n"
              "'pleat COMMAND --help' describes a command, and 'pleat --version' gives the version.\n",
              out);
}

static bool is_flag(const char *argument, const char *name) {
  return argument[0] == '-' && strcmp(flag_name(argument), name) == 0;
}

static int dispatch(const char *name, int argc, char **argv) {
  const char *names[COMMAND_COUNT];
  for (size_t i = 0; i < COMMAND_COUNT; i++) {
    if (strcmp(name, commands[i].name) == 0) return commands[i].run(commands[i].invoked_as, argc, argv);
    names[i] = commands[i].name;
  }
  const char *nearest = pleat_nearest_name(name, names, COMMAND_COUNT);
  if (nearest)
    report("unknown command '%s'; did you mean '%s'?", name, nearest);
  else
    report("unknown command '%s'; 'pleat --help' lists the commands", name);
  return 1;
}

int main(int argc, char **argv) {
  begin_command(1);
  if (argc < 2) {
    print_help(stderr);
    return 1;
  }
  bool wants_help = strcmp(argv[1], "help") == 0 || is_flag(argv[1], "help") || is_flag(argv[1], "h");
  if (wants_help && argc > 2) return dispatch(argv[2], 2, (char *[]){argv[0], "--help", NULL});
  if (wants_help)
    print_help(stdout);
  else if (is_flag(argv[1], "version"))
    print_version();
  else
    return dispatch(argv[1], argc - 1, argv + 1);
  return flush_stdout() ? 0 : 1;
}

// usage: pleat-bench FOLDER PLEAT MLIR_OPT|- [WORKLOAD...]
// Times --canonicalize --cse, whole process, on each workload. A tool's figures are those of its fastest run, and
// mlir-opt is also tried with a pipeline for each function, which is how it uses threads. Then times the interpreter
// and the checker.
#include "workloads.h"
#include <err.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <spawn.h>
#include <stdbool.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

typedef struct {
  double seconds, megabytes;
} Cost;

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static Cost run_once(char *const command[], const char *output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC, 0666);
  double start = seconds_now();
  pid_t child = 0;
  int status = 0;
  struct rusage usage;
  if (posix_spawnp(&child, command[0], &actions, NULL, command, environ) != 0) errx(1, "cannot run %s", command[0]);
  if (wait4(child, &status, 0, &usage) < 0 || status != 0) errx(1, "%s failed", command[0]);
  posix_spawn_file_actions_destroy(&actions);
  return (Cost){seconds_now() - start, (double)usage.ru_maxrss / 1024};
}

// Runs it at least three times, and for at least half a second.
static Cost fastest_run(char *const command[], Cost best) {
  double start = seconds_now();
  for (int runs = 0; runs < 3 || seconds_now() - start < 0.5; runs++) {
    Cost cost = run_once(command, "/dev/null");
    if (cost.seconds < best.seconds) best = cost;
  }
  return best;
}

// An op prints as a line, so this shows whether both tools did the same work.
static double lines_printed(char *const command[], const char *folder) {
  char path[PATH_MAX];
  (void)snprintf(path, sizeof path, "%s/output.mlir", folder);
  run_once(command, path);
  FILE *file = fopen(path, "r");
  if (!file) err(1, "%s", path);
  size_t lines = 0;
  for (int c = 0; (c = getc_unlocked(file)) != EOF;) lines += c == '\n';
  (void)fclose(file);
  unlink(path);
  return (double)lines;
}

static double write_workload(const Workload *workload, const char *path) {
  Generator generator = {.out = fopen(path, "w"), .random_state = 1};
  if (!generator.out) err(1, "%s", path);
  workload->write(&generator);
  long size = ftell(generator.out);
  if (ferror(generator.out) || fclose(generator.out) != 0) err(1, "%s", path);
  return (double)size / (1024 * 1024);
}

static void measure(const Workload *workload, const char *folder, char *pleat, char *peer) {
  char path[PATH_MAX];
  (void)snprintf(path, sizeof path, "%s/%s.mlir", folder, workload->name);
  double megabytes = write_workload(workload, path);
  char *ours[] = {pleat, "opt", "--canonicalize", "--cse", path, NULL};
  Cost own = fastest_run(ours, (Cost){INFINITY, 0});
  printf("%-9s %8.2f %10.2f %9.1f", workload->name, megabytes, own.seconds * 1e3, own.megabytes);
  if (peer) {
    char *plain[] = {peer, "--canonicalize", "--cse", path, NULL};
    char *threaded[] = {peer, "--pass-pipeline=builtin.module(func.func(canonicalize,cse))", path, NULL};
    Cost other = fastest_run(threaded, fastest_run(plain, (Cost){INFINITY, 0}));
    printf(" %12.2f %12.1f %8.1fx %7.3f %7.3f", other.seconds * 1e3, other.megabytes, other.seconds / own.seconds,
           own.megabytes / other.megabytes, lines_printed(ours, folder) / lines_printed(plain, folder));
  }
  putchar('\n');
  (void)fflush(stdout);
}

// A loop of ten ops, each of which takes the one before it and the argument.
static void measure_interpreter(const char *folder, char *pleat, const char *type, const char *const ops[2]) {
  enum { TRIPS = 2000000, OPS = 10 };
  char path[PATH_MAX];
  (void)snprintf(path, sizeof path, "%s/loop_%s.mlir", folder, type);
  FILE *file = fopen(path, "w");
  if (!file) err(1, "%s", path);
  (void)fprintf(file,
                "!t = %s\nfunc.func @main(%%x: !t) -> !t {\n"
                "  %%low = index.constant 0\n  %%high = index.constant %d\n  %%one = index.constant 1\n"
                "  %%r = scf.for %%i = %%low to %%high step %%one iter_args(%%v0 = %%x) -> !t {\n",
                type, TRIPS);
  for (int i = 0; i < OPS; i++) (void)fprintf(file, "    %%v%d = arith.%s %%v%d, %%x : !t\n", i + 1, ops[i % 2], i);
  (void)fprintf(file, "    scf.yield %%v%d : !t\n  }\n  return %%r : !t\n}\n", OPS);
  if (ferror(file) || fclose(file) != 0) err(1, "%s", path);
  char *command[] = {pleat, "run", path, type[0] == 'f' ? "0.7" : "7", NULL};
  printf("pleat run, %s loop: %.0f million ops a second\n", type,
         TRIPS * OPS * 1e-6 / fastest_run(command, (Cost){INFINITY, 0}).seconds);
}

static void write_function(const char *path, const char *body) {
  FILE *file = fopen(path, "w");
  if (!file) err(1, "%s", path);
  (void)fprintf(file, "func.func @f(%%x: i32, %%y: i32) -> i32 {\n%s  return %%r : i32\n}\n", body);
  if (ferror(file) || fclose(file) != 0) err(1, "%s", path);
}

// (x & y) + (x | y) is x + y. There are too many inputs to enumerate, so a proof takes the solver.
static void measure_check(const char *folder, char *pleat) {
  char before[PATH_MAX], after[PATH_MAX];
  (void)snprintf(before, sizeof before, "%s/peephole_before.mlir", folder);
  (void)snprintf(after, sizeof after, "%s/peephole_after.mlir", folder);
  write_function(before, "  %a = arith.andi %x, %y : i32\n  %o = arith.ori %x, %y : i32\n"
                         "  %r = arith.addi %a, %o : i32\n");
  write_function(after, "  %r = arith.addi %x, %y : i32\n");
  char *command[] = {pleat, "check", before, after, NULL};
  printf("pleat check, i32 peephole: %.0f ms to a verdict\n", fastest_run(command, (Cost){INFINITY, 0}).seconds * 1e3);
}

static const Workload *workload_named(const char *name) {
  for (const Workload *workload = workloads; workload->name; workload++)
    if (strcmp(workload->name, name) == 0) return workload;
  errx(1, "no workload is named '%s'; bench/workloads.c lists them", name);
}

int main(int argc, char **argv) {
  if (argc < 4) errx(1, "usage: pleat-bench FOLDER PLEAT MLIR_OPT|- [WORKLOAD...]");
  char *peer = strcmp(argv[3], "-") == 0 ? NULL : argv[3];
  printf("workload  input MB   pleat ms  pleat MB%s\n",
         peer ? "  mlir-opt ms  mlir-opt MB  speed-up  memory  output" : "");
  for (int i = 4; i < argc; i++) measure(workload_named(argv[i]), argv[1], argv[2], peer);
  for (const Workload *workload = workloads; argc == 4 && workload->name; workload++)
    measure(workload, argv[1], argv[2], peer);
  if (peer) puts("\nmemory and output: pleat's peak memory and lines of output, as a share of mlir-opt's");
  if (argc == 4) {
    putchar('\n');
    measure_interpreter(argv[1], argv[2], "i32", (const char *[]){"muli", "addi"});
    measure_interpreter(argv[1], argv[2], "f32", (const char *[]){"mulf", "addf"});
    measure_check(argv[1], argv[2]);
  }
  return 0;
}

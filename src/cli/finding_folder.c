// Files are written only into a folder that has just been made, so nothing of the user's is ever replaced.
#include "cli/finding_folder.h"
#include "cli/report.h"
#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FOLDER_MODE = 0777 };

bool can_hold_findings(const char *parent) {
  Text path = {0};
  text_add(&path, parent);
  bool exists = access(parent, F_OK) == 0;
  if (exists) text_add(&path, "/.");
  bool ok = *parent && access(exists ? path.data : dirname(path.data), W_OK | X_OK) == 0;
  if (!ok) report("cannot write findings to '%s': %s", parent, strerror(errno));
  free(path.data);
  return ok;
}

// A program that is named by a relative path would not be found from the folder.
static void add_command(Text *line, char *const *command) {
  char *here = command[0][0] != '/' && strchr(command[0], '/') ? getcwd(NULL, 0) : NULL;
  Text program = {0};
  text_add(&program, here ? here : "");
  text_add(&program, here ? "/" : "");
  text_add(&program, command[0]);
  text_add_word(line, program.data);
  while (*++command) text_add_word(line, *command);
  free(program.data);
  free(here);
}

void add_reproducer(Text *line, const pleat_finding *finding, char *const *command) {
  bool needs_check = *finding->output != '\0';
  if (needs_check) text_add(line, "pleat check input.mlir --");
  add_command(line, command);
  if (!needs_check) text_add(line, " < input.mlir");
}

static bool make_folder(const char *parent, const char *name, Text *path) {
  if (mkdir(parent, FOLDER_MODE) != 0 && errno != EEXIST)
    return report("cannot make '%s': %s", parent, strerror(errno));
  for (unsigned copy = 1;; copy++) {
    char suffix[16] = "";
    if (copy > 1) (void)snprintf(suffix, sizeof suffix, "-%u", copy);
    path->size = 0;
    text_add(path, parent);
    if (path->data[path->size - 1] != '/') text_add(path, "/");
    text_add(path, name);
    text_add(path, suffix);
    if (mkdir(path->data, FOLDER_MODE) == 0) return true;
    if (errno != EEXIST) return report("cannot make '%s': %s", path->data, strerror(errno));
  }
}

static bool write_file(const char *folder, const char *name, const char *text) {
  Text path = {0};
  text_add(&path, folder);
  text_add(&path, "/");
  text_add(&path, name);
  FILE *file = fopen(path.data, "wxe");
  bool ok = file && fputs(text, file) >= 0;
  ok = file && fclose(file) == 0 && ok;
  if (!ok) report("cannot write '%s': %s", path.data, strerror(errno));
  free(path.data);
  return ok;
}

bool write_finding_folder(const char *parent, const pleat_finding *finding, char *const *command, Text *path) {
  Text line = {0};
  add_reproducer(&line, finding, command);
  text_add(&line, "\n");
  bool ok = make_folder(parent, finding->cause, path) && write_file(path->data, "input.mlir", finding->input) &&
            (!*finding->output || write_file(path->data, "output.mlir", finding->output)) &&
            write_file(path->data, finding->refuted ? "counterexample.txt" : "error.txt", finding->evidence) &&
            write_file(path->data, "reproduce.sh", line.data);
  free(line.data);
  return ok;
}

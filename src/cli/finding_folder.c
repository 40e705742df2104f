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

typedef struct {
  const char *name;
  const char *text; // NULL if the finding has no such file
} File;

static char *path_of(const char *folder, File file) {
  Text path = {0};
  text_add(&path, folder);
  text_add(&path, "/");
  text_add(&path, file.name);
  return path.data;
}

static bool write_file(const char *folder, File file) {
  char *path = path_of(folder, file);
  FILE *stream = fopen(path, "wxe");
  bool ok = stream && fputs(file.text, stream) >= 0;
  ok = stream && fclose(stream) == 0 && ok;
  if (!ok) report("cannot write '%s': %s", path, strerror(errno));
  free(path);
  return ok;
}

// A folder is whole or absent: half of one would pass for a finding.
static bool fill_folder(const char *folder, const File *files, size_t count) {
  bool ok = true;
  for (size_t i = 0; ok && i < count; i++) ok = !files[i].text || write_file(folder, files[i]);
  if (ok) return true;
  for (size_t i = 0; i < count; i++) {
    char *path = path_of(folder, files[i]);
    unlink(path);
    free(path);
  }
  rmdir(folder);
  return false;
}

bool write_finding_folder(const char *parent, const pleat_finding *finding, char *const *command, Text *path) {
  Text line = {0};
  add_reproducer(&line, finding, command);
  text_add(&line, "\n");
  const File files[] = {{"input.mlir", finding->input},
                        {"output.mlir", *finding->output ? finding->output : NULL},
                        {finding->refuted ? "counterexample.txt" : "error.txt", finding->evidence},
                        {"reproduce.sh", line.data}};
  bool ok = make_folder(parent, finding->cause, path) && fill_folder(path->data, files, sizeof files / sizeof *files);
  free(line.data);
  return ok;
}

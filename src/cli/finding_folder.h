// The folder that `pleat hunt` writes for a finding.
#pragma once
#include "cli/text.h"
#include "pleat.h"

// Makes `parent` if need be, and in it a new folder named after the cause, with a number added if that name is taken.
// Sets `path`. Reports a failure.
bool write_finding_folder(const char *parent, const pleat_finding *finding, char *const *command, Text *path);
// Whether `parent` is a folder that can be written to, or could be made. Reports it if not.
bool can_hold_findings(const char *parent);
// A shell command that shows the finding again, from inside its folder.
void add_reproducer(Text *line, const pleat_finding *finding, char *const *command);

// What commands tell the user on stderr: in colour only on a terminal, and not under NO_COLOR.
#pragma once
#include "pleat.h"
#include <jansson.h>

// Each command calls this first. From then on a closed pipe and a limit on file size are errors of the write that
// meets them, not signals, and running out of memory exits with `trouble_status`.
void begin_command(int trouble_status);
// And one that understands escape sequences.
bool stderr_is_terminal(void);
// An error that concerns no place in a file. Returns false, for the caller to pass on.
bool report(const char *format, ...) __attribute__((format(printf, 1, 2)));
// "FILE:LINE:COLUMN: SEVERITY: ...".
void report_at(pleat_location location, const char *severity, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// Whether `error` is NULL. If not, it is shown and freed.
bool succeeded(pleat_error *error);
// For text written with stdio. Reports a failure.
bool flush_stdout(void);
// Prints a document on stdout and releases it. NULL stands for one that memory did not suffice for.
bool print_json(json_t *document);
// As realloc of `count` items, but out of memory it reports and exits.
void *resize_or_exit(void *items, size_t count, size_t item_size);

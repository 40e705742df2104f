// What the fuzz targets share. A broken promise is described on stderr and ends in abort(), so that libFuzzer keeps the
// input.
#pragma once
#include <pleat.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Aborts on an error. `promise` says what should have held.
void require(pleat_error *error, const char *promise);
// Whether there was an error, which must have a message and is freed.
bool refused(pleat_error *error);

// One that allows unregistered dialects.
pleat_context *open_context(void);
pleat_source *source_new(const char *name, const void *text, size_t size);

// Requires that the module's text, printed with `flags`, parses, and then prints the same.
void require_round_trip(pleat_context *context, const pleat_module *module, uint32_t flags);

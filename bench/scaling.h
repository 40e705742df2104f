// How time and memory grow with the size of the input.
#pragma once

// Prints a row for each shape named, or for all if none is. The names end with NULL.
void measure_scaling(const char *folder, char *pleat, char *const names[]);

// The README's bar chart.
#pragma once

// mlir-opt's time over pleat's.
typedef struct {
  const char *name;
  double one_thread, all_threads;
} SpeedUp;

// Writes an SVG file. The list ends with a NULL name.
void draw_chart(const char *path, const SpeedUp *speed_ups);

// Draws two bars for each workload, from a common zero. The chart has a background of its own, so it reads the same
// on a light page and a dark one. The bars differ in lightness, each carries its figure, and the description repeats
// the figures for a screen reader.
#include "chart.h"
#include <err.h>
#include <stdio.h>

enum { WIDTH = 600, MARGIN = 16, BARS_LEFT = 92, LONGEST_BAR = 450, BARS_TOP = 72, BAR = 14, GAP = 2, ROW = 42 };
static const char one_color[] = "#5598d8", all_color[] = "#123f73";
static const char title[] = "Times faster than mlir-opt, on --canonicalize --cse";

// A rectangle with its label to the right.
static void draw_bar(FILE *out, int x, int y, int length, const char *color, const char *label) {
  (void)fprintf(out, "<rect x='%d' y='%d' width='%d' height='%d' fill='%s'/><text x='%d' y='%d'>%s</text>\n", x, y,
                length, BAR, color, x + length + 6, y + BAR - 2, label);
}

static void draw_figure(FILE *out, int y, double figure, double greatest, const char *color) {
  char label[32];
  (void)snprintf(label, sizeof label, "%.0f&#215;", figure);
  draw_bar(out, BARS_LEFT, y, (int)(figure / greatest * LONGEST_BAR), color, label);
}

static void describe(FILE *out, const SpeedUp *speed_ups) {
  (void)fprintf(out, "<title>%s</title>\n<desc>\n", title);
  for (const SpeedUp *row = speed_ups; row->name; row++)
    (void)fprintf(out, "%s: %.0f on one thread, %.0f on all.\n", row->name, row->one_thread, row->all_threads);
  (void)fputs("</desc>\n", out);
}

void draw_chart(const char *path, const SpeedUp *speed_ups) {
  int height = BARS_TOP;
  double greatest = 1;
  for (const SpeedUp *row = speed_ups; row->name; row++, height += ROW) {
    if (row->one_thread > greatest) greatest = row->one_thread;
    if (row->all_threads > greatest) greatest = row->all_threads;
  }
  FILE *out = fopen(path, "w");
  if (!out) err(1, "%s", path);
  (void)fprintf(out,
                "<svg xmlns='http://www.w3.org/2000/svg' role='img' width='%d' height='%d' viewBox='0 0 %d %d' "
                "font-family='sans-serif' font-size='13' fill='#1f2328'>\n",
                WIDTH, height, WIDTH, height);
  describe(out, speed_ups);
  (void)fprintf(out, "<rect width='%d' height='%d' rx='6' fill='#f6f8fa'/>\n", WIDTH, height);
  (void)fprintf(out, "<text x='%d' y='28' font-size='15' font-weight='bold'>%s</text>\n", MARGIN, title);
  draw_bar(out, BARS_LEFT, 42, BAR, one_color, "pleat on one thread");
  draw_bar(out, BARS_LEFT + 180, 42, BAR, all_color, "pleat on all threads");
  int y = BARS_TOP;
  for (const SpeedUp *row = speed_ups; row->name; row++, y += ROW) {
    (void)fprintf(out, "<text x='%d' y='%d'>%s</text>\n", MARGIN, y + BAR + 6, row->name);
    draw_figure(out, y, row->one_thread, greatest, one_color);
    draw_figure(out, y + BAR + GAP, row->all_threads, greatest, all_color);
  }
  (void)fputs("</svg>\n", out);
  if (ferror(out) || fclose(out) != 0) err(1, "%s", path);
}

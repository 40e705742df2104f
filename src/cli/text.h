// Text that a command puts together in memory.
#pragma once
#include <stdbool.h>
#include <stddef.h>

// A zeroed one is empty. Once anything is written, even nothing, a NUL follows the data. Release `data` with free().
typedef struct {
  char *data;
  size_t size, capacity;
} Text;

// A pleat_writer whose state is a Text. Out of memory, it reports and exits.
bool text_write(void *state, const char *data, size_t size);
void text_add(Text *text, const char *piece);
// A space unless the text is empty, and then one word as a shell reads it: quoted if it needs to be, and spelled so
// that the text is UTF-8 with no control code but newlines.
void text_add_word(Text *text, const char *word);
bool is_utf8(const char *text);

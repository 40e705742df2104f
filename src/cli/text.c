// Growing text, and quoting for a POSIX shell.
#include "cli/text.h"
#include "cli/report.h"
#include <string.h>

bool text_write(void *state, const char *data, size_t size) {
  Text *text = state;
  if (size >= text->capacity - text->size) {
    text->capacity = 2 * text->capacity + size + 1;
    text->data = resize_or_exit(text->data, text->capacity, 1);
  }
  memcpy(text->data + text->size, data, size);
  text->size += size;
  text->data[text->size] = '\0';
  return true;
}

void text_add(Text *text, const char *piece) { text_write(text, piece, strlen(piece)); }

void text_add_word(Text *text, const char *word) {
  static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
  if (text->size) text_add(text, " ");
  if (*word && !word[strspn(word, plain)]) {
    text_add(text, word);
    return;
  }
  text_add(text, "'");
  for (; *word; word++)
    if (*word == '\'')
      text_add(text, "'\\''");
    else
      text_write(text, word, 1);
  text_add(text, "'");
}

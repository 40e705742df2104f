// Growing text, and quoting for a POSIX shell.
#include "cli/text.h"
#include "cli/report.h"
#include <jansson.h>
#include <stdio.h>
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

bool is_utf8(const char *text) {
  json_t *string = json_string(text);
  json_decref(string);
  return string != NULL;
}

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

// As a command's first word, NAME=VALUE would be an assignment.
static bool needs_quotes(const char *word) {
  return !*word || word[strspn(word, NAME_CHARACTERS "-+=.,:/@%")] || word[strspn(word, NAME_CHARACTERS)] == '=';
}

// A newline stays as it is, since a command substitution would drop it.
static void add_quoted_byte(Text *text, unsigned char byte, bool in_utf8) {
  char piece[sizeof "'\"$(printf '\\377')\"'"] = {(char)byte};
  if ((byte < ' ' && byte != '\n') || byte == 0x7F || (byte > 0x7F && !in_utf8))
    (void)snprintf(piece, sizeof piece, "'\"$(printf '\\%03o')\"'", byte);
  text_add(text, byte == '\'' ? "'\\''" : piece);
}

void text_add_word(Text *text, const char *word) {
  if (text->size) text_add(text, " ");
  if (!needs_quotes(word)) {
    text_add(text, word);
    return;
  }
  text_add(text, "'");
  for (bool in_utf8 = is_utf8(word); *word; word++) add_quoted_byte(text, (unsigned char)*word, in_utf8);
  text_add(text, "'");
}

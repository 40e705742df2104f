// Words are separated by white space. Quotes of either kind keep one together, and a backslash takes the next character
// as it is. A word in a file may name another file.
#include "cli/response_files.h"
#include "cli/input.h"
#include "cli/report.h"
#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n"

// A file that names itself ends here.
enum { MOST_FILES = 100 };

static void add_word(CommandLine *line, char *word) {
  line->words = resize_or_exit(line->words, (size_t)line->count + 2, sizeof *line->words);
  line->words[line->count++] = word;
  line->words[line->count] = NULL;
}

// Undoes the word's quotes and escapes in place, and moves `*rest` past it. False if a quote is left open.
static bool take_word(char *word, char **rest) {
  char *from = word, *to = word, quote = 0;
  for (; *from && (quote || !strchr(SPACES, *from)); from++) {
    if (*from == '\\' && from[1])
      *to++ = *++from;
    else if (*from == quote)
      quote = 0;
    else if (!quote && (*from == '"' || *from == '\''))
      quote = *from;
    else
      *to++ = *from;
  }
  *rest = from + (*from != '\0');
  *to = '\0';
  return !quote;
}

// NULL after a failure, which is reported.
static char *keep_text(CommandLine *line, const char *path) {
  pleat_source *source = read_input(path);
  if (!source) return NULL;
  Part whole = whole_of(source);
  char *text = memcpy(resize_or_exit(NULL, whole.size + 1, 1), whole.text, whole.size + 1);
  pleat_source_free(source);
  line->texts = resize_or_exit(line->texts, (size_t)line->text_count + 1, sizeof *line->texts);
  return line->texts[line->text_count++] = text;
}

static bool expand(CommandLine *line, char *argument) {
  if (argument[0] != '@') {
    add_word(line, argument);
    return true;
  }
  if (line->text_count == MOST_FILES)
    return report("over %d response files are named; does '%s' name itself?", MOST_FILES, argument + 1);
  char *rest = keep_text(line, argument + 1);
  if (!rest) return false;
  for (char *word = NULL; *(word = rest + strspn(rest, SPACES));) {
    if (!take_word(word, &rest))
      return report("the response file '%s' has a quote that is not closed, in '%.*s'", argument + 1,
                    (int)strcspn(word, "\r\n"), word);
    if (!expand(line, word)) return false;
  }
  return true;
}

bool command_line_expand(CommandLine *line, int argc, char **argv) {
  add_word(line, argv[0]);
  bool ok = true;
  for (int i = 1; ok && i < argc; i++) ok = expand(line, argv[i]);
  return ok;
}

void command_line_free(CommandLine *line) {
  for (int i = 0; i < line->text_count; i++) free(line->texts[i]);
  free(line->texts);
  free(line->words);
}

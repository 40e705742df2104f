// `compile_rules OUTPUT.c FILE.rules...` compiles the built-in rules during the build, and writes the book as constant
// C data, so that they cost nothing when pleat starts.
#include "dialect/dialects.h"
#include "rule/book.h"
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

typedef struct {
  char **paths;
  uint32_t count, current;
  Source *sources;
  Context *context;
  Arena arena;
  Buffer text;
} Job;

static void read_source(Job *job, Source *source) {
  FILE *file = fopen(source->name, "rb");
  if (!file) fail_at(NO_POSITION, "cannot read it: %s", strerror(errno));
  while (!feof(file) && !ferror(file)) job->text.size += fread(buffer_room(&job->text, BUFSIZ), 1, BUFSIZ, file);
  bool failed = ferror(file);
  if (fclose(file) != 0 || failed) fail_at(NO_POSITION, "cannot read it");
  source->size = job->text.size;
  source->text = memcpy(arena_zeroed(&job->arena, source->size + SOURCE_PADDING), job->text.data, source->size);
  job->text.size = 0;
}

static void put_node(Buffer *out, const RuleNode *node) {
  put_format(out, "  {(int64_t)0x%" PRIX64 "U, %u, %u, %u, %u, %u, %u, %d, {%u, %u, %u, %u}, %u, %u, %u, %u},\n",
             (uint64_t)node->number, node->kind, node->sort, node->slot, node->result, node->code, node->count,
             node->is_open, node->in[0], node->in[1], node->in[2], node->in[3], node->type, node->predicate,
             node->flags, node->rounding);
}

static void put_rule(Buffer *out, const Rule *rule, const char *name) {
  put_format(out, "  {%u, %u, %u, %u, %u, %u, {%u, %u, %u, %u}, %u, {%u, %u}, %u, %u, %d, %d}, // %s\n", rule->name,
             rule->file, rule->line, rule->position, rule->slot_names, rule->pattern, rule->clauses[0],
             rule->clauses[1], rule->clauses[2], rule->clauses[3], rule->names, rule->results[0], rule->results[1],
             rule->result_count, rule->slot_count, rule->scalar_only, rule->every_lane, name);
}

static void put_form(Buffer *out, const RuleForm *form) {
  put_format(out, "  {0x%" PRIX64 "U, 0x%" PRIX64 "U, 0x%" PRIX64 "U, %u, %u, %u, %u, %u, %d},\n", form->key_mask,
             form->key_value, form->refuses, form->rule, form->groups, form->root, form->swaps, form->depth,
             form->builds_ops);
}

// Each array ends with an extra element, since C has no empty ones.
static void put_book(Buffer *out, const RuleBook *book) {
  put_text(out, "// Written by compile_rules.\n#include \"rule/book.h\"\n#include \"rule/set.h\"\n\n");
  put_text(out, "static const RuleNode nodes[] = {\n");
  for (uint32_t i = 0; i < book->node_count; i++) put_node(out, &book->nodes[i]);
  put_text(out, "  {0}};\nstatic const Rule rules[] = {\n");
  for (uint32_t i = 0; i < book->rule_count; i++) put_rule(out, &book->rules[i], book->text + book->rules[i].name);
  put_text(out, "  {0}};\nstatic const RuleForm forms[] = {\n");
  for (uint32_t i = 0; i < book->form_count; i++) put_form(out, &book->forms[i]);
  put_text(out, "  {0}};\nstatic const char text[] = {\n");
  for (uint32_t i = 0; i < book->text_size; i++) put_format(out, "%d,%s", book->text[i], book->text[i] ? "" : "\n");
  put_format(out, "  0};\nconst RuleBook builtin_rules = {nodes, rules, forms, text, %u, %u, %u, %u};\n",
             book->node_count, book->rule_count, book->form_count, book->text_size);
}

static void compile(void *argument) {
  Job *job = argument;
  job->context = context_new(all_dialects);
  job->sources = ARENA_NEW(&job->arena, Source, job->count);
  for (job->current = 0; job->current < job->count; job->current++) {
    job->sources[job->current].name = job->paths[job->current];
    read_source(job, &job->sources[job->current]);
  }
  RuleBook book = rule_book_compile(job->context, &job->arena, job->sources, job->count, &job->current);
  put_book(&job->text, &book);
}

static bool write_output(const char *path, const Buffer *text) {
  FILE *file = fopen(path, "wb");
  bool written = file && fwrite(text->data, 1, text->size, file) == text->size;
  if (file && fclose(file) != 0) written = false;
  if (!written) perror(path);
  return written;
}

static void report(Job *job, const Failure *failure) {
  Source tool = {.name = "compile_rules"};
  const Source *source = job->sources && job->current < job->count ? &job->sources[job->current] : &tool;
  job->text.size = 0;
  put_diagnostic(&job->text, source, failure->position, "error", failure->message);
  (void)fputs(buffer_text(&job->text), stderr);
}

int main(int count, char **arguments) {
  if (count < 2) {
    (void)fputs("usage: compile_rules OUTPUT.c FILE.rules...\n", stderr);
    return 1;
  }
  Job job = {.paths = arguments + 2, .count = (uint32_t)count - 2};
  Failure failure;
  bool compiled = attempt(compile, &job, &failure);
  if (!compiled) report(&job, &failure);
  bool done = compiled && write_output(arguments[1], &job.text);
  buffer_free(&job.text);
  arena_free(&job.arena);
  if (job.context) context_free(job.context);
  return done ? 0 : 1;
}

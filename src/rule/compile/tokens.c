// Splits a rule file into tokens, and writes families out by putting each item's tokens in place of its variable.
#include "rule/compile/tokens.h"
#include "support/ascii.h"

enum { MAX_FAMILIES = 8, MAX_FAMILY_VARIABLES = 16, MAX_RULE_TOKENS = 20000 };

typedef VEC(Token) TokenList;

static bool is_letter(char c) { return ascii_is_letter(c) || c == '_'; }
static bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

static const char *skip_blanks(const char *at, const char *end) {
  while (at < end) {
    bool is_comment = (at[0] == '/' && at[1] == '/') || (at[0] == '#' && (is_space(at[1]) || at[1] == '#' || !at[1]));
    if (is_comment)
      while (at < end && *at != '\n' && *at != '\r') at++;
    else if (is_space(*at))
      at++;
    else
      break;
  }
  return at;
}

static const char *scan_number(const char *at, TokenKind *kind) {
  *kind = TOKEN_INTEGER;
  while (ascii_is_digit(*at)) at++;
  if (*at == '.' && ascii_is_digit(at[1])) {
    *kind = TOKEN_DECIMAL;
    for (at++; ascii_is_digit(*at);) at++;
    if ((*at == 'e' || *at == 'E') && (at[1] == '-' || at[1] == '+')) at += 2;
  }
  while (ascii_is_digit(*at) || is_letter(*at)) at++;
  return at;
}

static const char *scan_token(const char *at, Position position, TokenKind *kind) {
  if (ascii_is_digit(*at)) return scan_number(at, kind);
  if (is_letter(*at)) {
    *kind = TOKEN_WORD;
    while (is_letter(*at) || ascii_is_digit(*at) || (*at == '.' && is_letter(at[1]))) at++;
    return at;
  }
  *kind = TOKEN_SYMBOL;
  static const char pairs[][2] = {{'=', '>'}, {'=', '='}, {'!', '='}, {'<', '='}, {'>', '='}, {'<', '<'}, {'>', '>'}};
  for (size_t i = 0; i < COUNT_OF(pairs); i++)
    if (at[0] == pairs[i][0] && at[1] == pairs[i][1]) return at + 2;
  if (!*at || !strchr("()[]{}<>,:;.#=+-*/%&|^~", *at)) fail_at(position, "this character has no meaning in a rule");
  return at + 1;
}

const Token *rule_tokens(Arena *arena, const Source *source) {
  TokenList tokens = {0};
  const char *end = source->text + source->size;
  const char *after = source->text + source_start(source);
  for (const char *at = skip_blanks(after, end); at < end; at = skip_blanks(after, end)) {
    Token token = {.position = (Position)(at - source->text)};
    after = scan_token(at, token.position, &token.kind);
    token.text = (Slice){at, (size_t)(after - at)};
    VEC_PUSH(arena, tokens, token);
  }
  VEC_PUSH(arena, tokens, (Token){.position = (Position)(after - source->text)});
  return tokens.items;
}

void token_expected(const Token *token, const char *what) {
  if (token->kind == TOKEN_END) fail_at(token->position, "expected %s", what);
  fail_at(token->position, "expected %s, not '%.*s'", what, SLICE_ARGS(token->text));
}

bool token_accept(const Token **at, const char *text) {
  if (!token_is(*at, text)) return false;
  ++*at;
  return true;
}

void token_expect(const Token **at, const char *text) {
  if (token_accept(at, text)) return;
  if ((*at)->kind == TOKEN_END) fail_at((*at)->position, "expected '%s'", text);
  fail_at((*at)->position, "expected '%s', not '%.*s'", text, SLICE_ARGS((*at)->text));
}

static bool starts_item(const Token *token) {
  return token_is(token, "rule") || token_is(token, "def") || token_is(token, "dialect") || token_is(token, "group") ||
         token_is(token, "also");
}

bool token_is_keyword(const Token *token) {
  static const char *const keywords[] = {"if",  "then", "else", "needs", "prefer", "let",    "for", "in", "has",
                                         "and", "or",   "not",  "true",  "false",  "poison", "inf", "_"};
  for (size_t i = 0; i < COUNT_OF(keywords); i++)
    if (token_is(token, keywords[i])) return true;
  return starts_item(token);
}

const Token *token_expect_name(const Token **at, const char *what) {
  const Token *token = *at;
  if (token->kind != TOKEN_WORD || token_is_keyword(token) || memchr(token->text.data, '.', token->text.size))
    token_expected(token, what);
  return (*at)++;
}

const Token *token_take_item(Arena *arena, const Token **at) {
  const Token *first = *at;
  while ((*at)->kind != TOKEN_END && !starts_item(*at)) ++*at;
  size_t count = (size_t)(*at - first);
  Token *copy = arena_copy(arena, first, (count + 1) * sizeof *first);
  const Token *last = *at - 1;
  copy[count] = (Token){.position = last->position + (Position)last->text.size};
  return copy;
}

// Families

typedef struct {
  const Token *name, *first, *end;
} Variable;

typedef struct {
  Variable variables[MAX_FAMILY_VARIABLES];
  uint32_t count, depth;
  const Token *rest;
  void (*visit)(void *state, const Token *body);
  void *state;
} Family;

static void take_balanced(const Token **at, Variable *variable) {
  variable->first = *at;
  for (uint32_t depth = 0;; ++*at) {
    if ((*at)->kind == TOKEN_END) token_expected(*at, "'}'");
    if ((*at)->kind != TOKEN_SYMBOL) continue;
    char symbol = (*at)->text.data[0];
    if (!depth && strchr(",)]}", symbol)) break;
    if (strchr("([{", symbol)) depth++;
    if (strchr(")]}", symbol)) depth--;
  }
  variable->end = *at;
  if (variable->first == *at) token_expected(*at, "an item");
}

static void take_item(const Token **at, Family *family) {
  if (family->count > 1) token_expect(at, "(");
  for (uint32_t i = 0; i < family->count; i++) {
    if (i && !token_accept(at, ",")) fail_at((*at)->position, "each tuple here needs %u items", family->count);
    take_balanced(at, &family->variables[i]);
  }
  if (family->count > 1) token_expect(at, ")");
}

static void expand(const Token *at, Family family);

static void substitute(Arena *scratch, void *argument) {
  const Family *family = argument;
  TokenList tokens = {0};
  const Token *token = family->rest;
  for (; token->kind != TOKEN_END; token++) {
    Variable item = {.first = token, .end = token + 1};
    for (uint32_t i = 0; i < family->count; i++)
      if (slice_equal(token->text, family->variables[i].name->text)) item = family->variables[i];
    for (const Token *part = item.first; part < item.end; part++) VEC_PUSH(scratch, tokens, *part);
    if (tokens.count > MAX_RULE_TOKENS)
      fail_as(FAILURE_OVER_LIMIT, token->position, "a rule has at most %d tokens", MAX_RULE_TOKENS);
  }
  VEC_PUSH(scratch, tokens, *token);
  expand(tokens.items, (Family){.depth = family->depth + 1, .visit = family->visit, .state = family->state});
}

static void take_variables(const Token **at, Family *family) {
  bool is_tuple = token_accept(at, "(");
  do {
    if (family->count == MAX_FAMILY_VARIABLES)
      fail_as(FAILURE_OVER_LIMIT, (*at)->position, "a tuple has at most %d items", MAX_FAMILY_VARIABLES);
    family->variables[family->count++].name = token_expect_name(at, "a name for the family's variable");
  } while (is_tuple && token_accept(at, ","));
  if (is_tuple) token_expect(at, ")");
}

static void expand(const Token *at, Family family) {
  bool continues = family.depth && token_accept(&at, ",");
  if (!token_accept(&at, "for") && !continues) {
    token_expect(&at, ":");
    family.visit(family.state, at);
    return;
  }
  if (family.depth == MAX_FAMILIES)
    fail_as(FAILURE_OVER_LIMIT, at->position, "a rule has at most %d families", MAX_FAMILIES);
  take_variables(&at, &family);
  token_expect(&at, "in");
  token_expect(&at, "{");
  family.rest = at;
  do take_item(&family.rest, &family);
  while (token_accept(&family.rest, ",") && !token_is(family.rest, "}"));
  token_expect(&family.rest, "}");
  do {
    take_item(&at, &family);
    with_scratch(substitute, &family);
  } while (token_accept(&at, ",") && !token_is(at, "}"));
}

void family_expand(const Token *tokens, void (*visit)(void *state, const Token *body), void *state) {
  expand(tokens, (Family){.visit = visit, .state = state});
}

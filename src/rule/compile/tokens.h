// A rule file as tokens, and the writing out of families, which works on tokens.
#pragma once
#include "support/memory.h"
#include "support/source.h"

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_INTEGER, TOKEN_DECIMAL, TOKEN_SYMBOL } TokenKind;

// A word may hold dots: `spirv.GL.FClamp`, `o.flags`. Every list of tokens ends with a TOKEN_END.
typedef struct {
  TokenKind kind;
  Position position;
  Slice text;
} Token;

const Token *rule_tokens(Arena *arena, const Source *source);

// Each of these reads at *at, and moves it past what it takes.
bool token_accept(const Token **at, const char *text);
void token_expect(const Token **at, const char *text);
// A word without dots that is no keyword. `what` completes "expected ...".
const Token *token_expect_name(const Token **at, const char *what);
_Noreturn void token_expected(const Token *token, const char *what);
static inline bool token_is(const Token *token, const char *text) { return slice_is(token->text, text); }
bool token_is_keyword(const Token *token);

// A copy of the tokens up to the next `rule`, `def`, `dialect` or `group`.
const Token *token_take_item(Arena *arena, const Token **at);

// Calls `visit` with the tokens after the colon, once for each combination of the `for`s that `tokens` starts with.
void family_expand(const Token *tokens, void (*visit)(void *state, const Token *body), void *state);

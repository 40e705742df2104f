// The directives that memref.prefetch and affine.prefetch share.
#pragma once
#include "dialect/common/rows.h"

// custom<Intent>($isWrite): `read` or `write`
void parse_intent(Parser *parser, OpState *state, ParsedPart parts[]);
void print_intent(Printer *printer, const Body *body, Op op, const PrintedPart parts[]);
// custom<Cache>($isDataCache): `data` or `instr`
void parse_cache(Parser *parser, OpState *state, ParsedPart parts[]);
void print_cache(Printer *printer, const Body *body, Op op, const PrintedPart parts[]);

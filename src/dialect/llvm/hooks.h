// The hooks that the rows of the llvm dialect name.
#pragma once
#include "dialect/common/rows.h"
#include "dialect/llvm/llvm.h"

typedef void LlvmVerifyHook(Verifier *verifier, const Body *body, Op op);
typedef void LlvmParseHook(Parser *parser, OpState *state);
typedef void LlvmPrintHook(Printer *printer, const Body *body, Op op);

// symbols.c
LlvmParseHook llvm_parse_func, llvm_parse_global;
LlvmPrintHook llvm_print_func, llvm_print_global;
LlvmVerifyHook llvm_verify_func, llvm_verify_global, llvm_verify_addressof, llvm_verify_return;
// An enum property that is a keyword of the syntax, and is left out if it has its default.
void llvm_parse_keyword(Parser *parser, OpState *state, const char *property);
void llvm_print_keyword(Printer *printer, const Body *body, Op op, const char *property);

// calls.c
LlvmParseHook llvm_parse_call, llvm_parse_assume;
LlvmPrintHook llvm_print_call, llvm_print_assume;
LlvmVerifyHook llvm_verify_call, llvm_verify_callee, llvm_verify_bundles;

// constants.c
Attr llvm_constant_value(Context *context, const OpSpec *spec, OpKind kind, Type type);
LlvmVerifyHook llvm_verify_constant;
// Fails unless `value` has as many parts as `type`, each of a kind that can stand for it.
void llvm_verify_contents(Verifier *verifier, Attr value, Type type);
OpKind llvm_constant_kind(Attr value, Type type);

// members.c
extern const Directive llvm_directives[];
LlvmVerifyHook llvm_verify_member, llvm_verify_shuffle, llvm_verify_getelementptr;

// The ub dialect: poison, and the terminator that is never reached.
#include "dialect/ub.h"
#include "dialect/rows.h"

Attr attr_poison(Context *context) {
  return term_intern(context, &(Term){.kind = ATTR_DIALECT, .term_class = &ub_poison});
}

// Nothing follows the attribute's name.
static const Term *parse_poison_attr(Parser *parser, const TermClass *term_class) {
  (void)term_class;
  return attr_poison(parser->context);
}

static void print_poison_attr(Printer *printer, const Term *term) { (void)printer, (void)term; }

const TermClass ub_poison = {.name = "ub.poison", .parse = parse_poison_attr, .print = print_poison_attr};
static const TermClass *const term_classes[] = {&ub_poison, NULL};

static OpKind constant_kind(Attr value, Type type) {
  (void)type;
  return attr_is_poison(value) ? OP_UB_POISON : 0;
}

static const OpRow rows[] = {
#include "dialect/ub.def"
};

const Dialect ub_dialect = {.name = "ub",
                            .rows = rows,
                            .row_count = COUNT_OF(rows),
                            .complete = true,
                            .term_classes = term_classes,
                            .constant_kind = constant_kind};

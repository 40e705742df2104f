// The ub dialect: poison, and the terminator that is never reached.
#include "dialect/common/rows.h"

static const TermClass *const term_classes[] = {&poison_class, NULL};

static OpKind constant_kind(Attr value, Type type) {
  (void)type;
  return attr_is_poison(value) ? OP_UB_POISON : 0;
}

static const OpRow rows[] = {
#include "dialect/ub/ops.def"
};

const Dialect ub_dialect = {.name = "ub",
                            .rows = rows,
                            .row_count = COUNT_OF(rows),
                            .complete = true,
                            .term_classes = term_classes,
                            .constant_kind = constant_kind};

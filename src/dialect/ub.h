// Poison as a constant: `#ub.poison`, the value of the op ub.poison.
#pragma once
#include "ir/row.h"

extern const TermClass ub_poison;

Attr attr_poison(Context *context);
static inline bool attr_is_poison(Attr attr) { return attr->kind == ATTR_DIALECT && attr->term_class == &ub_poison; }

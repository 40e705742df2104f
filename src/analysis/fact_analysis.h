// Works out the facts of a body's values, each when it is first asked about, along with those that it depends on.
#pragma once
#include "ir/data_layout.h"
#include "ir/value_facts.h"

// Takes constant time. The oracle lasts as long as `arena`, in which it keeps its answers; the body may change
// meanwhile as value_facts.h allows.
FactOracle fact_analysis(Arena *arena, const Body *body, IndexWidths widths);
// Has the facts of the values that an op defines, in its regions too, worked out again from those that it uses. That
// keeps them true when an equal op is merged into it.
void forget_facts(FactOracle facts, Op op);
// A new analysis in the same arena, for the body as it is now. Appends the live values whose facts have changed.
FactOracle renew_facts(FactOracle earlier, ValueList *changed);

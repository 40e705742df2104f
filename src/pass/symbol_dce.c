// Erases the symbols that nothing outside can name and nothing live refers to, in every table within the op.
#include "analysis/symbol_graph.h"
#include "pass/pass.h"

static void symbol_dce(PassRun *run, OpRef op) {
  require_symbol_table(op, symbol_dce_pass.name);
  erase_dead_symbols(run->scratch, symbol_graph(run->scratch, op), NULL);
}

const Pass symbol_dce_pass = {
    .name = "symbol-dce",
    .title = "SymbolDCE",
    .summary = "Erase private functions and other symbols that nothing live refers to",
    .run_op = symbol_dce,
};

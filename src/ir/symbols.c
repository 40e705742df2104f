// Symbol tables are indexed by name on first use.
#include "ir/symbols.h"
#include "ir/module.h"

OpRef op_owner(const Body *body, Op op) {
  const Region *region = op_block(body, op)->region;
  return (OpRef){region->owner_body, region->owner};
}

OpRef op_enclosing(const Body *body, Op op, OpKind kind) {
  OpRef around = op_owner(body, op);
  while (around.op && op_kind(around.body, around.op) != kind) around = op_owner(around.body, around.op);
  return around;
}

static Attr string_named(const Body *body, Op op, Slice name) {
  Attr value = dictionary_get(op_stored_properties(body, op), name);
  if (!value) value = dictionary_get(op_attributes(body, op), name);
  return value && value->kind == ATTR_STRING ? value : NULL;
}

Attr op_symbol_name(const Body *body, Op op) { return string_named(body, op, SLICE("sym_name")); }

Slice op_symbol_visibility(const Body *body, Op op) {
  Attr visibility = string_named(body, op, SLICE("sym_visibility"));
  return visibility ? term_bytes(visibility) : SLICE("public");
}

OpRef op_symbol_table(const Body *body, Op op) {
  for (OpRef at = op_owner(body, op); at.op && op_kind(at.body, at.op) != OP_UNREGISTERED;) {
    if (op_has(at.body, at.op, SYMBOL_TABLE)) return at;
    at = op_owner(at.body, at.op);
  }
  return (OpRef){0};
}

static NumberTable *index_table(Arena *arena, const Region *region) {
  NumberTable *by_name = ARENA_NEW(arena, NumberTable, 1);
  FOR_EACH_BLOCK (block, region) {
    FOR_EACH_OP (op, region->body, block) {
      Attr name = op_symbol_name(region->body, op);
      TableValue *slot = name ? number_table_slot(arena, by_name, (uintptr_t)name) : NULL;
      if (slot && !slot->number) slot->number = op;
    }
  }
  return by_name;
}

OpRef symbol_in_table(SymbolIndex *index, OpRef table, Attr name) {
  if (!table.op || !op_region_count(table.body, table.op)) return (OpRef){0};
  const Region *region = op_region(table.body, table.op, 0);
  TableValue *by_name = number_table_slot(index->arena, &index->tables, (uintptr_t)region);
  if (!by_name->pointer) by_name->pointer = index_table(index->arena, region);
  return (OpRef){region->body, (Op)number_table_get(by_name->pointer, (uintptr_t)name).number};
}

OpRef symbol_resolve(SymbolIndex *index, const Body *body, Op user, Attr reference) {
  OpRef at = op_symbol_table(body, user);
  for (uint32_t i = 0; i < reference->count && at.op; i++) {
    if (!op_has(at.body, at.op, SYMBOL_TABLE) && op_kind(at.body, at.op) != OP_UNREGISTERED) return (OpRef){0};
    at = symbol_in_table(index, at, reference->children[i]);
  }
  return at;
}

typedef struct {
  Module *module;
  OpRef table, found;
  Attr name;
} Recall;

static void recall_locked(Arena *context_arena, void *argument) {
  (void)context_arena;
  Recall *recall = argument;
  SymbolIndex index = {&recall->module->arena, recall->module->symbol_tables};
  recall->found = symbol_in_table(&index, recall->table, recall->name);
  recall->module->symbol_tables = index.tables;
}

OpRef symbol_recall(const Body *body, Op user, Attr reference) {
  Recall recall = {.module = body->module, .table = op_symbol_table(body, user), .name = reference->children[0]};
  context_locked(body->context, recall_locked, &recall);
  OpRef found = recall.found;
  bool is_current = found.op && found.op < found.body->node_count && op_kind(found.body, found.op) >= OP_UNREGISTERED &&
                    op_symbol_name(found.body, found.op) == recall.name;
  return is_current ? found : (OpRef){0};
}

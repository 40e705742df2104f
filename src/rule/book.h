// Compiled rules: plain tables without pointers, the same for built-in rules and a user's. docs/rules.md is the
// language. A family is written out, so that each Rule is one typed tree. Nodes come children first, and equal
// subtrees are stored once.
#pragma once
#include "ir/context.h"
#include "support/source.h"

enum {
  RULE_MAX_SLOTS = 64,   // values that a pattern binds
  RULE_MAX_STEPS = 64,   // values that a replacement makes
  RULE_MAX_COMMUTED = 6, // commutative ops in a pattern
  RULE_MAX_OPERANDS = LANE_MAX_OPERANDS,
  RULE_MAX_RESULTS = LANE_MAX_RESULTS,
};

// An index in RuleBook.nodes; 0 is none.
typedef uint32_t NodeId;

typedef enum {
  SORT_VALUE, // of the IR
  SORT_LANE,
  SORT_NUMBER,
  SORT_BOOLEAN,
  SORT_TYPE, // of a lane: the element type of a vector or tensor, and any other type itself
  SORT_INT_PREDICATE,
  SORT_FLOAT_PREDICATE,
  SORT_FLAGS,
  SORT_ROUNDING, // as flags_mode gives it
} Sort;

static inline bool sort_has_type(Sort sort) { return sort == SORT_VALUE || sort == SORT_LANE; }
// Whether it is read from an op's flags.
static inline bool sort_is_in_flags(Sort sort) {
  return sort == SORT_INT_PREDICATE || sort == SORT_FLOAT_PREDICATE || sort == SORT_FLAGS || sort == SORT_ROUNDING;
}

// Beside each kind, the fields that it uses. A node of sort value or lane also has a `type`.
typedef enum {
  // Patterns. Each binds the value that it matches to `slot`; the root's is 0.
  MATCH_ANY,      //
  MATCH_SAME,     // number: an earlier slot, which holds the same value
  MATCH_CONSTANT, // in[0]: the EXPR_LITERAL or EXPR_REAL that it must equal, if any
  MATCH_COMPLEX,  // binds the parts to the next two slots
  MATCH_POISON,   //
  MATCH_OP,       // code: the op's kind; result; in; predicate: a literal, if any; number: its bit in RuleForm.swaps

  EXPR_LITERAL,   // number, of any sort but value, lane and type
  EXPR_REAL,      // number: the bits of an f64, which the lane must equal
  EXPR_TYPE,      // code: TermKind; number: as in the Term
  EXPR_VALUE,     // slot
  EXPR_LANE,      // slot; number: 1 for a part of a complex constant
  EXPR_OPEN_LANE, // slot, whose value need not be a constant; only inside EXPR_KNOWN
  EXPR_TYPE_OF,   // slot
  EXPR_FLAGS_OF,  // slot; its flags, predicate or rounding mode, as the sort says
  EXPR_DERIVED,   // the type that slot `number` of op kind `code` derives from in[0]
  EXPR_TO_LANE,   // in[0]: a number or a boolean
  EXPR_IS_TRUE,   // in[0]: an i1 lane
  EXPR_AND,       // in; stops early, like the next two
  EXPR_OR,        //
  EXPR_CHOICE,    // in: condition, then, else; of any sort
  EXPR_DEFINED,   // in[0]
  EXPR_PORTABLE,  // in[0]
  EXPR_KNOWN,     // in[0]; number: a bit for the slot of each EXPR_OPEN_LANE in it
  EXPR_CALL,      // code: index in rule_functions; in
  EXPR_OP,        // code: the op's kind; result; in; predicate; flags; rounding

  BUILD_CONSTANT, // in[0]: its lane
  BUILD_COMPLEX,  // in: the parts' lanes
  BUILD_POISON,   //
  BUILD_OP,       // as EXPR_OP
  BUILD_NAME,     // makes in[0] and names it `slot`, after in[1] if that is an earlier BUILD_NAME
  BUILD_NAMED,    // slot; result
} RuleNodeKind;

typedef struct {
  int64_t number;
  uint8_t kind; // RuleNodeKind
  uint8_t sort;
  uint8_t slot;
  uint8_t result; // which of an op's results
  uint16_t code;
  uint8_t count; // of `in`
  bool is_open;  // its value depends on an EXPR_OPEN_LANE
  NodeId in[RULE_MAX_OPERANDS];
  NodeId type, predicate, flags, rounding;
} RuleNode;

// In the order in which they are tested. CLAUSE_PATTERN is what a pattern says beyond its tree: repeated types,
// predicates and constants, and `#(...)`.
typedef enum { CLAUSE_PATTERN, CLAUSE_NEEDS, CLAUSE_IF, CLAUSE_PREFER, CLAUSE_COUNT } ClauseKind;

typedef struct {
  uint32_t name, file; // in RuleBook.text
  uint32_t line;
  Position position;   // of the name
  uint32_t slot_names; // in RuleBook.text: for each slot its name, if it has one, and a space
  NodeId pattern;
  NodeId clauses[CLAUSE_COUNT];
  NodeId names;                     // the last BUILD_NAME
  NodeId results[RULE_MAX_RESULTS]; // none for a result that must be unused
  uint8_t result_count, slot_count;
  bool scalar_only, every_lane;
} Rule;

// An op's key holds 16 bits for each of its first operands, and says which of them are equal.
enum {
  KEY_OPERANDS = 3,
  KEY_BITS = 16,
  KEY_CONSTANT = 0x8000, // otherwise the bits are the kind of the defining op
  // A constant without one of these bits is not that number.
  KEY_ZERO = 0x4000, // of either sign
  KEY_ONE = 0x2000,
  KEY_MINUS_ONE = 0x1000,
  KEY_LANE = 0x0800, // the constant is a scalar or a splat
};
static inline uint64_t key_equal_bit(uint32_t i, uint32_t j) {
  return (uint64_t)1 << (KEY_OPERANDS * KEY_BITS + i + j);
}

static inline uint64_t key_bool_bit(uint32_t i) { return (uint64_t)1 << (52 + i); }

// These bits, worked out only when a form asks for them, look at the inner values: the first operands of the ops that
// give the operands.
#define KEY_INNER_IS_OPERAND ((uint64_t)1 << 55)
#define KEY_INNER_SHARED ((uint64_t)1 << 56) // by the ops of two operands
#define KEY_INNER (KEY_INNER_IS_OPERAND | KEY_INNER_SHARED)

// An op's circumstances are a bit for its mode, one for the mode of what gives its first operand, and one for each flag
// that it lacks.
enum { MODE_COUNT = 16, OPERAND_MODE_SHIFT = MODE_COUNT, LACKED_FLAGS_SHIFT = 2 * MODE_COUNT };

// A rule with one choice of operand orders. It can match only where (key & key_mask) == key_value, and in none of the
// circumstances that it refuses.
typedef struct {
  uint64_t key_mask, key_value, refuses;
  uint32_t rule;
  uint32_t groups; // in RuleBook.text: names, each followed by a space
  OpKind root;
  uint8_t swaps;
  uint8_t depth; // levels of ops and constants, the root included
  bool builds_ops;
} RuleForm;

// Forms and rules are in order of priority.
typedef struct RuleBook {
  const RuleNode *nodes;
  const Rule *rules;
  const RuleForm *forms;
  const char *text; // strings, each ended by a NUL
  uint32_t node_count, rule_count, form_count, text_size;
} RuleBook;

// Compiles the sources into one book in `arena`. It fails at a position in sources[*current].
RuleBook rule_book_compile(Context *context, Arena *arena, const Source *sources, uint32_t count, uint32_t *current);

// Which operand of the matched op a pattern's operand `index` stands for.
static inline uint32_t pattern_operand(const RuleNode *op, uint32_t swaps, uint32_t index) {
  return swaps & (uint32_t)op->number ? 1 - index : index;
}

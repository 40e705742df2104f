// Evaluates the expressions of a rule whose pattern has matched. Whatever returns false here is undefined.
// Only a lane of more than 128 bits takes memory.
#pragma once
#include "ir/value_facts.h"
#include "number/formula/formula.h"
#include "rule/book.h"

typedef struct {
  Value value;          // 0 for a part of a complex constant
  Type type;            // the value's whole type
  const uint64_t *lane; // a constant's
} Binding;

// The result of an expression. A lane has a type and words, a type only `type`, a value its slot in `number`.
typedef struct {
  int64_t number;
  Type type;
  const uint64_t *wide; // NULL if the words are in `small`
  uint64_t small[2];
} Datum;

// The ops that a match has evaluated, by their nodes' low bits, so that a `let` is not worked out at each use.
enum { KEPT_RESULTS = 16 };
typedef struct {
  NodeId ids[KEPT_RESULTS];
  Datum data[KEPT_RESULTS];
} KeptResults;

// What the matches in one body share.
typedef struct {
  Arena *scratch;              // need last only as long as one match
  FactOracle facts;            // for `known`
  Arena *arena;                // holds the list below
  ValueList counted;           // the values whose number of uses has kept a rule from applying. Its owner empties it
  uint32_t narrow_index_width; // if not 0, rules must hold at this width too, as the facts do
} MatchEnvironment;

typedef struct {
  const RuleNode *nodes;
  const Body *body;
  MatchEnvironment *environment;
  KeptResults *kept;    // NULL where the slots change between evaluations
  uint64_t op_slots;    // those that an op pattern bound
  uint32_t index_width; // narrower inside portable()
  uint32_t also_width;  // if not 0, the replacement must be the same at this width of index
  Binding slots[RULE_MAX_SLOTS];
} Match;

// What holds in every lane of a value; NULL if there is no analysis.
static inline const Facts *match_facts(const Match *match, Value value) {
  const FactOracle *facts = &match->environment->facts;
  return facts->ask ? facts->ask(facts->state, value) : NULL;
}
static inline void match_note_count(const Match *match, Value value) {
  VEC_PUSH(match->environment->arena, match->environment->counted, value);
}

// Whether only the matched ops use the value.
bool match_has_all_uses(const Match *match, Value value);

static inline const uint64_t *datum_words(const Datum *lane) { return lane->wide ? lane->wide : lane->small; }
static inline bool lane_is_foldable(LaneType lane) { return lane.width && lane.width <= LANE_MAX_BITS; }
static inline LaneType match_lane_type(const Match *match, Type type) {
  return type->kind == TYPE_INDEX ? lane_integer(match->index_width) : type->lane;
}
// How an algebra holds a datum: a boolean as an i1, and the sorts that have no type as an i64.
static inline LaneType match_lane_of(const Match *match, Sort sort, Type type) {
  if (sort == SORT_LANE || sort == SORT_TYPE) return match_lane_type(match, type);
  return lane_integer(sort == SORT_BOOLEAN ? 1 : 64);
}
// Zeroed words for a lane of the datum's type.
uint64_t *datum_make_words(const Match *match, Datum *lane);
// Sets a lane, whose type is set, to an EXPR_LITERAL or EXPR_REAL.
bool datum_set_literal(const Match *match, Datum *lane, const RuleNode *literal);
bool lanes_are_equal(const uint64_t *a, const uint64_t *b, uint32_t width);

bool rule_eval(Match *match, NodeId id, Datum *out);
// Fails unless the result is the same, in the bits that it has there, where an index has only `width` bits.
bool rule_eval_portably(Match *match, NodeId id, uint32_t width, Datum *out);
// True for no expression at all.
bool rule_holds(Match *match, NodeId condition);
// Whether the facts show that the condition is defined and true, wherever no value that it reads is poison.
bool rule_is_known(Match *match, const RuleNode *known);
// A bit for each slot that `known` reads in the clauses that a proof assumes.
uint64_t rule_assumed_slots(const RuleNode *nodes, const Rule *rule);
// The flags, predicate and rounding mode that an EXPR_OP or BUILD_OP gives its op.
bool rule_eval_flags(Match *match, const RuleNode *op, OpFlags *flags);

// The steps of an EXPR_CALL and an EXPR_OP once their arguments are evaluated. The first two read only types, and are
// false if those will not do. The LaneOp has just the flags that the op's name implies.
bool rule_call_admits(const Match *match, const RuleNode *call, const Datum *arguments, Type result);
bool rule_lane_op(const Match *match, const RuleNode *node, const Datum *operands, Type result, LaneOp *op);
bool rule_run_op(const Match *match, const RuleNode *node, const LaneOp *op, const Datum *operands, Datum *out);

// The built-in functions and operators. Rows of one name are overloads, tried in order.
//
// A signature is a letter for each parameter, `>`, and a letter for the result:
//   b boolean   n number   p, q integer and float predicate   g flags   r rounding mode   v value
//   l lane      i integer lane   f float lane   t type   I integer or index type   F float type   C complex type
// Lane parameters are of one type. A lane result has the type that is a parameter, or else that of the lanes;
// the result `m` is an integer lane as wide as that type. The evaluator checks all this before it calls.
typedef struct {
  const Match *match;
  const Datum *arguments;
  int variant;
} Call;

// A call on lanes that a proof leaves open. A number is an i64, a boolean an i1, and a type a Symbol without an id.
typedef struct {
  Algebra *algebra;
  const Symbol *arguments;
  LaneType result;
  int variant;
} SymbolicCall;

// Undefined where the i1 `guard`, if it has a width, is false, and where the value is poison. Never UB.
typedef struct {
  Symbol value, guard;
  bool may_be_poison; // even where the guard is true
} Guarded;

typedef Guarded SymbolicForm(const SymbolicCall *call);

typedef enum {
  READS_ARGUMENTS,
  READS_SHAPE, // which a proof of one lane leaves open
  READS_USES,  // or anything else that no proof may rest on
} Reading;

typedef struct {
  const char *name, *signature;
  bool (*evaluate)(const Call *call, Datum *out); // a lane result's type is already set
  int variant;                                    // tells apart the rows that share an evaluation
  Reading reads;
  // The same function, for proofs. One of types, flags and predicates alone needs none; any other that has none keeps
  // its rule from being proved.
  SymbolicForm *symbolic;
} RuleFunction;

extern const RuleFunction rule_functions[];
extern const uint32_t rule_function_count;

// The kinds of lane type that the type checker tells apart.
typedef enum {
  CLASS_BOOL = 1,
  CLASS_INTEGER = 2,
  CLASS_INDEX = 4,
  CLASS_FLOAT = 8,
  CLASS_COMPLEX = 16,
  CLASS_OTHER = 32,
  CLASSES_INTEGRAL = CLASS_BOOL | CLASS_INTEGER | CLASS_INDEX,
  CLASSES_LANE = CLASSES_INTEGRAL | CLASS_FLOAT,
  CLASSES_ALL = 63,
} LaneClass;

LaneClass lane_class_of(Type type);
// The classes that a letter of a signature admits.
unsigned signature_classes(char letter);
Sort signature_sort(char letter);

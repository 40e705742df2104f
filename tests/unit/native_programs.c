// See native_programs.h. A function's value is %v<number>; its parameters are made as its body asks for them.
#include "native_programs.h"
#include "float_judge.h"
#include "native_ops.h"
#include <inttypes.h>

typedef struct {
  ValueType type;
  uint32_t number;
} Named;

typedef struct {
  Batch *batch;
  Subject subject;
  Buffer signature, body;
  VEC(Named) visible;
  uint32_t name_count;
  // A lone op takes only parameters, and its flags and predicate are the `variant`th of `variant_count`.
  bool lone;
  uint32_t variant, variant_count;
} Writer;

// ---- Types ----

static const char *type_name(ValueType type) { return type.vector ? type.element->vector_name : type.element->name; }
uint32_t lane_count(ValueType type) { return type.vector ? VECTOR_LANES : type.element->kind == COMPLEX ? 2 : 1; }

static ValueType type_of_kind(unsigned kind, bool vector) {
  const Element *element = elements;
  while (element->kind != kind) element++;
  return (ValueType){element, vector};
}

static size_t type_number(ValueType type) { return 2 * (size_t)(type.element - elements) + type.vector; }

static bool form_takes(const Form *form, ValueType a, const Element *b) {
  if (!(form->a_kinds & a.element->kind)) return false;
  if (a.vector && (form->a_kinds & NO_VECTORS || !a.element->vector_name)) return false;
  if (!form->b_kinds) return b == a.element;
  uint32_t from = a.element->lane.width, to = b->lane.width;
  const bool related[] = {[ANY_WIDTH] = true, [WIDER] = from < to, [NARROWER] = to < from, [SAME_WIDTH] = to == from};
  return form->b_kinds & b->kind && related[form->relation];
}

// ---- Ops ----

static uint32_t below(Writer *writer, size_t count) {
  return (uint32_t)((random_word(&writer->batch->seed) >> 32) * count >> 32);
}

static uint32_t name_count(const char *names) {
  uint32_t count = 1;
  for (; *names; names++) count += *names == '|';
  return count;
}

static Slice name_at(const char *names, uint32_t index) {
  while (index--) names = strchr(names, '|') + 1;
  return (Slice){names, strcspn(names, "|")};
}

bool is_written(const char *op_name) {
  for (const Form *form = forms; form < forms + COUNT_OF(forms); form++)
    for (uint32_t i = 0; i < name_count(form->names); i++)
      if (slice_equal(name_at(form->names, i), slice_of(op_name))) return true;
  return false;
}

static uint32_t define(Writer *writer, ValueType type) {
  VEC_PUSH(&writer->batch->arena, writer->visible, (Named){type, writer->name_count});
  return writer->name_count++;
}

static uint32_t new_parameter(Writer *writer, ValueType type) {
  put_format(&writer->signature, "%s%%v%u: %s", writer->signature.size ? ", " : "", writer->name_count,
             type_name(type));
  VEC_PUSH(&writer->batch->arena, writer->subject.parameters, type);
  return writer->name_count++;
}

// Favours the latest values. They pass through a call, since conversion passes fold what they can see.
static uint32_t operand(Writer *writer, ValueType type) {
  for (uint32_t i = writer->visible.count; i--;) {
    Named value = writer->visible.items[i];
    if (type_number(value.type) != type_number(type) || !below(writer, 3)) continue;
    put_format(&writer->body, "  %%v%u = func.call @hide%zu(%%v%u) : (%s) -> %s\n", writer->name_count,
               type_number(type), value.number, type_name(type), type_name(type));
    return writer->name_count++;
  }
  return new_parameter(writer, type);
}

static void put_literal(Writer *writer, Buffer *line, ValueType type) {
  LaneType lane = type.element->lane;
  uint64_t *seed = &writer->batch->seed;
  if (type.vector) put_text(line, "dense<[");
  for (uint32_t i = 0; i < (type.vector ? VECTOR_LANES : 1); i++) {
    if (i) put_text(line, ", ");
    if (lane.format)
      put_format(line, "0x%" PRIX64, (uint64_t)random_float(lane.format, seed));
    else if (lane.width == 1)
      put_text(line, below(writer, 2) ? "true" : "false");
    else
      put_signed(line, (int64_t)random_word(seed) >> (64 - lane.width));
  }
  if (type.vector) put_text(line, "]>");
}

static void put_variant(Writer *writer, Buffer *line, const char *variants) {
  uint32_t count = name_count(variants);
  ENSURE(count);
  if (count > writer->variant_count) writer->variant_count = count;
  put_slice(line, name_at(variants, writer->lone ? writer->variant % count : below(writer, count)));
}

// The flags that license another value (reassoc, arcp, contract, afn) would leave nothing to compare.
static const char *flag_variants(char letter) {
  return letter == 'o'   ? "|overflow<nsw>|overflow<nuw>|overflow<nsw, nuw>"
         : letter == 'e' ? "|exact"
                         : "|fastmath<nnan>|fastmath<ninf>|fastmath<nsz>";
}

static ValueType lettered_type(char letter, ValueType a, const Element *b) {
  switch (letter | ('a' ^ 'A')) {
  case 'a': return a;
  case 'b': return (ValueType){b, a.vector};
  case 'c': return type_of_kind(I1, a.vector);
  default: return type_of_kind(SCALE, a.vector);
  }
}

static void put_placeholder(Writer *writer, Buffer *line, char letter, ValueType a, const Element *b) {
  if (strchr("ABCS", letter))
    put_text(line, type_name(lettered_type(letter, a, b)));
  else if (strchr("abcs", letter))
    put_format(line, "%%v%u", operand(writer, lettered_type(letter, a, b)));
  else if (letter == 'k')
    put_literal(writer, line, a);
  else if (letter == 'i')
    put_variant(writer, line, "eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge");
  else if (letter == 'p')
    put_variant(writer, line, "false|oeq|ogt|oge|olt|ole|one|ord|ueq|ugt|uge|ult|ule|une|uno|true");
  else if (writer->lone || !below(writer, 4)) // with flags on every op, few runs of a program would be defined
    put_variant(writer, line, flag_variants(letter));
}

static void write_op(Writer *writer, const Form *form, uint32_t name, ValueType a, const Element *b) {
  Buffer line = {0};
  put_slice(&line, name_at(form->names, name));
  put_char(&line, ' ');
  for (const char *c = form->syntax; *c; c++)
    *c == '$' ? put_placeholder(writer, &line, *++c, a, b) : put_char(&line, *c);
  for (const char *c = form->results; *c; c++)
    put_format(&writer->body, "%s%%v%u", c == form->results ? "  " : ", ", define(writer, lettered_type(*c, a, b)));
  put_format(&writer->body, " = %s\n", buffer_text(&line));
  buffer_free(&line);
  writer->subject.shows_nan_bits |= form->shows_nan_bits && !writer->lone;
}

// ---- Functions ----

static void put_types(Buffer *text, ValueTypes types) {
  for (uint32_t i = 0; i < types.count; i++) put_format(text, "%s%s", i ? ", " : "", type_name(types.items[i]));
}

// The function returns every value that is visible at its end.
static void finish(Writer *writer) {
  Batch *batch = writer->batch;
  Subject *subject = &writer->subject;
  put_text(&writer->body, "  return ");
  for (uint32_t i = 0; i < writer->visible.count; i++) {
    put_format(&writer->body, "%s%%v%u", i ? ", " : "", writer->visible.items[i].number);
    VEC_PUSH(&batch->arena, subject->results, writer->visible.items[i].type);
  }
  Buffer text = {0};
  put_format(&text, "func.func @f%u(%s) -> (", batch->subjects.count, buffer_text(&writer->signature));
  put_types(&text, subject->results);
  put_format(&text, ") {\n%s : ", buffer_text(&writer->body));
  put_types(&text, subject->results);
  put_text(&text, "\n}\n");
  subject->text = arena_copy(&batch->arena, buffer_text(&text), text.size + 1);
  VEC_PUSH(&batch->arena, batch->subjects, *subject);
  buffer_free(&text);
  buffer_free(&writer->signature);
  buffer_free(&writer->body);
}

// Scalars get each variant. Vectors, which take long to compile, get one now and then.
static void add_variants(Batch *batch, const Form *form, uint32_t name, ValueType a, const Element *b) {
  if (a.vector && random_word(&batch->seed) % 3) return;
  for (uint32_t variant = 0, count = 1; variant < count; variant++) {
    Writer writer = {.batch = batch, .lone = true, .variant = variant};
    if (a.vector) writer.variant = below(&writer, FLOAT_PREDICATE_COUNT);
    write_op(&writer, form, name, a, b);
    finish(&writer);
    if (!a.vector) count = writer.variant_count;
  }
}

void add_single_ops(Batch *batch, OpFamily family) {
  for (const Form *form = forms; form < forms + COUNT_OF(forms); form++)
    for (size_t type = 0; type < 2 * COUNT_OF(elements) && form->family == family; type++)
      for (const Element *b = elements; b < elements + COUNT_OF(elements); b++) {
        ValueType a = {&elements[type / 2], type % 2};
        for (uint32_t name = 0; form_takes(form, a, b) && name < name_count(form->names); name++)
          add_variants(batch, form, name, a, b);
      }
}

// ---- Random programs ----

// Mostly the type of a recent value, so that results feed later ops.
static ValueType some_type(Writer *writer) {
  uint32_t back = below(writer, 4);
  if (back < writer->visible.count && below(writer, 5))
    return writer->visible.items[writer->visible.count - 1 - back].type;
  const Element *element = &elements[below(writer, COUNT_OF(elements))];
  return element->kind == SCALE ? some_type(writer) : (ValueType){element, element->vector_name && !below(writer, 4)};
}

static void write_some_op(Writer *writer, ValueType a) {
  for (;;) {
    const Form *form = &forms[below(writer, COUNT_OF(forms))];
    const Element *b = form->b_kinds ? &elements[below(writer, COUNT_OF(elements))] : a.element;
    uint32_t name = below(writer, 12); // so that a form of many ops comes up more often
    if (form->family != EXACT_OPS || !form_takes(form, a, b) || (name > 3 && name >= name_count(form->names))) continue;
    write_op(writer, form, below(writer, name_count(form->names)), a, b);
    return;
  }
}

// Each carries values of the types $A and $B, and gives them as results. $a, $b, $c (an i1) and $n (of the integer
// type $N) are operands, and $x, $y and $v define values of $A, $B and $N. $. writes statements, whose scope $) ends.
// $# makes a name unique.
static const char *const control_flow[] = {
    "$x, $y = scf.if $c -> ($A, $B) {\n$.scf.yield $a, $b : $A, $B\n$)} else {\n$.scf.yield $a, $b : $A, $B\n$)}\n",

    "%k$# = arith.constant 4 : $N\n%one$# = arith.constant 1 : $N\n"
    "%low$# = arith.remsi $n, %k$# : $N\n%high$# = arith.remsi $n, %k$# : $N\n"
    "%gap$# = arith.remui $n, %k$# : $N\n%step$# = arith.addi %gap$#, %one$# : $N\n"
    "$x, $y = scf.for $v = %low$# to %high$# step %step$# iter_args($x = $a, $y = $b) -> ($A, $B) : $N {\n"
    "$.scf.yield $a, $b : $A, $B\n$)}\n",

    "%one$# = arith.constant 1 : $N\n%k$# = arith.constant 5 : $N\n%trips$# = arith.remui $n, %k$# : $N\n"
    "%end$#, $x, $y = scf.while (%i$# = %trips$#, $x = $a, $y = $b) : ($N, $A, $B) -> ($N, $A, $B) {\n"
    "$.%more$# = arith.cmpi sge, %i$#, %one$# : $N\n"
    "scf.condition(%more$#) %i$#, $a, $b : $N, $A, $B\n$)} do {\n^body(%j$#: $N, $x: $A, $y: $B):\n"
    "$.%next$# = arith.subi %j$#, %one$# : $N\nscf.yield %next$#, $a, $b : $N, $A, $B\n$)}\n",

    "%k$# = arith.constant 3 : $N\n%rest$# = arith.remsi $n, %k$# : $N\n"
    "%wide$# = arith.index_cast %rest$# : $N to index\n%key$# = arith.index_cast %wide$# : index to i32\n"
    "$x, $y = scf.execute_region -> ($A, $B) {\n"
    "cf.switch %key$# : i32, [default: ^left, -1: ^join($a, $b : $A, $B), 1: ^right]\n"
    "^left:\n$.cf.cond_br $c, ^right, ^join($a, $b : $A, $B)\n$)"
    "^right:\n$.cf.br ^join($a, $b : $A, $B)\n$)"
    "^join(%p$#: $A, %q$#: $B):\nscf.yield %p$#, %q$# : $A, $B\n}\n",

    "%one$# = arith.constant 1 : $N\n%k$# = arith.constant 5 : $N\n%trips$# = arith.remui $n, %k$# : $N\n"
    "$x, $y = scf.execute_region -> ($A, $B) {\ncf.br ^loop(%trips$#, $a, $b : $N, $A, $B)\n"
    "^loop(%i$#: $N, $x: $A, $y: $B):\n$.%next$# = arith.subi %i$#, %one$# : $N\n"
    "%more$# = arith.cmpi sge, %i$#, %one$# : $N\n"
    "cf.cond_br %more$#, ^loop(%next$#, $a, $b : $N, $A, $B), ^exit\n^exit:\nscf.yield $a, $b : $A, $B\n$)}\n",
};

static void write_statements(Writer *writer, uint32_t count, uint32_t depth);

// A line is held until it ends, since fetching its operands writes lines before it. What it defines is visible only
// after that, or, for the construct's own results, after the construct.
static void write_control_flow(Writer *writer, uint32_t depth) {
  Arena *arena = &writer->batch->arena;
  ValueType a = some_type(writer), b = below(writer, 2) ? a : some_type(writer);
  ValueType counter = type_of_kind(below(writer, 2) ? I32 : SHORT_INT, false);
  uint32_t unique = writer->name_count++, outside = writer->visible.count;
  VEC(Named) results = {0}, arguments = {0};
  Buffer line = {0};
  for (const char *c = control_flow[below(writer, COUNT_OF(control_flow))]; *c; c++) {
    if (*c != '$') {
      put_char(&line, *c);
      if (*c != '\n') continue;
      put_format(&writer->body, "  %s", buffer_text(&line));
      line.size = 0;
      continue;
    }
    char letter = *++c;
    ValueType type = strchr("Aax", letter) ? a : strchr("Bby", letter) ? b : counter;
    if (strchr("ABN", letter)) put_text(&line, type_name(type));
    if (strchr("abn", letter)) put_format(&line, "%%v%u", operand(writer, type));
    if (letter == 'c') put_format(&line, "%%v%u", operand(writer, type_of_kind(I1, false)));
    if (letter == '#') put_unsigned(&line, unique);
    if (letter == ')') writer->visible.count = outside;
    if (strchr("xyv", letter)) {
      Named value = {type, writer->name_count++};
      put_format(&line, "%%v%u", value.number);
      if (results.count < 2)
        VEC_PUSH(arena, results, value);
      else
        VEC_PUSH(arena, arguments, value);
    }
    if (letter == '.') {
      for (; arguments.count; arguments.count--) VEC_PUSH(arena, writer->visible, arguments.items[arguments.count - 1]);
      write_some_op(writer, a);
      write_statements(writer, below(writer, 3), depth + 1);
    }
  }
  for (uint32_t i = 0; i < results.count; i++) VEC_PUSH(arena, writer->visible, results.items[i]);
  buffer_free(&line);
}

static void write_statements(Writer *writer, uint32_t count, uint32_t depth) {
  while (count--) {
    if (depth < 2 && !below(writer, 5))
      write_control_flow(writer, depth);
    else
      write_some_op(writer, some_type(writer));
  }
}

void add_random_program(Batch *batch) {
  Writer writer = {.batch = batch};
  write_statements(&writer, 4 + below(&writer, 5), 0);
  finish(&writer);
}

void put_subjects(Buffer *text, const Batch *batch) {
  for (size_t number = 0; number < 2 * COUNT_OF(elements); number++) {
    const char *type = type_name((ValueType){&elements[number / 2], number % 2});
    if (type) put_format(text, "func.func @hide%zu(%%x: %s) -> %s { return %%x : %s }\n", number, type, type, type);
  }
  for (uint32_t i = 0; i < batch->subjects.count; i++) put_text(text, batch->subjects.items[i].text);
}

// ---- The harness ----

static const char word_transfer[] =
    "llvm.func @read(i32, !llvm.ptr, i64) -> i64\n"
    "llvm.func @write(i32, !llvm.ptr, i64) -> i64\n"
    "func.func @take() -> i64 {\n"
    "  %input = arith.constant 0 : i32\n"
    "  %size = arith.constant 8 : i64\n"
    "  %place = llvm.alloca %size x i8 {alignment = 8} : (i64) -> !llvm.ptr\n"
    "  %done = llvm.call @read(%input, %place, %size) : (i32, !llvm.ptr, i64) -> i64\n"
    "  %word = llvm.load %place : !llvm.ptr -> i64\n"
    "  return %word : i64\n"
    "}\n"
    "func.func @give(%word: i64) {\n"
    "  %output = arith.constant 1 : i32\n"
    "  %size = arith.constant 8 : i64\n"
    "  %place = llvm.alloca %size x i8 {alignment = 8} : (i64) -> !llvm.ptr\n"
    "  llvm.store %word, %place : i64, !llvm.ptr\n"
    "  %done = llvm.call @write(%output, %place, %size) : (i32, !llvm.ptr, i64) -> i64\n"
    "  return\n"
    "}\n";

// @take<type number> and @give<type number> of an integer, an index or a float.
static void put_scalar_transfer(Buffer *text, ValueType type) {
  const char *name = type_name(type), *cast = type.element->kind == INDEX ? "index_cast" : "bitcast";
  uint32_t width = type.element->lane.width;
  put_format(text,
             "func.func @take%zu() -> %s {\n  %%word = call @take() : () -> i64\n"
             "  %%bits = arith.%s %%word : i64 to i%u\n  %%x = arith.%s %%bits : i%u to %s\n  return %%x : %s\n}\n",
             type_number(type), name, width < 64 ? "trunci" : "bitcast", width, cast, width, name, name);
  put_format(text,
             "func.func @give%zu(%%x: %s) {\n  %%bits = arith.%s %%x : %s to i%u\n"
             "  %%word = arith.%s %%bits : i%u to i64\n  call @give(%%word) : (i64) -> ()\n  return\n}\n",
             type_number(type), name, cast, name, width, width < 64 ? "extui" : "bitcast", width);
}

static void put_compound_transfer(Buffer *text, ValueType type) {
  ValueType part = {type.vector ? type.element : elements, false};
  while (part.element->lane.format != type.element->lane.format) part.element++;
  const char *name = type_name(type);
  put_format(text, "func.func @take%zu() -> %s {\n", type_number(type), name);
  for (uint32_t i = 0; i < lane_count(type); i++)
    put_format(text, "  %%%u = call @take%zu() : () -> %s\n", i, type_number(part), type_name(part));
  put_format(text, "  %%x = %s : %s\n  return %%x : %s\n}\n",
             type.vector ? "vector.from_elements %0, %1, %2, %3" : "complex.create %0, %1", name, name);
  put_format(text, "func.func @give%zu(%%x: %s) {\n", type_number(type), name);
  for (uint32_t i = 0; i < lane_count(type); i++) {
    if (type.vector)
      put_format(text, "  %%%u = vector.extract %%x[%u] : %s from %s\n", i, i, type_name(part), name);
    else
      put_format(text, "  %%%u = complex.%s %%x : %s\n", i, i ? "im" : "re", name);
    put_format(text, "  call @give%zu(%%%u) : (%s) -> ()\n", type_number(part), i, type_name(part));
  }
  put_text(text, "  return\n}\n");
}

static void put_signature(Buffer *text, const Subject *subject) {
  put_char(text, '(');
  put_types(text, subject->parameters);
  put_text(text, ") -> (");
  put_types(text, subject->results);
  put_char(text, ')');
}

// @run<number> does all the runs of a function with the subject's signature.
static void put_runner(Buffer *text, const Subject *subject, const char *signature, uint32_t number) {
  put_format(text,
             "func.func @run%u(%%f: %s) {\n  %%zero = arith.constant 0 : i64\n  %%one = arith.constant 1 : i64\n"
             "  %%runs = call @take() : () -> i64\n  scf.for %%i = %%zero to %%runs step %%one : i64 {\n",
             number, signature);
  for (uint32_t i = 0; i < subject->parameters.count; i++) {
    ValueType type = subject->parameters.items[i];
    put_format(text, "    %%%u = func.call @take%zu() : () -> %s\n", i, type_number(type), type_name(type));
  }
  put_format(text, "    %%r:%u = func.call_indirect %%f(", subject->results.count);
  for (uint32_t i = 0; i < subject->parameters.count; i++) put_format(text, "%s%%%u", i ? ", " : "", i);
  put_format(text, ") : %s\n", signature);
  for (uint32_t i = 0; i < subject->results.count; i++) {
    ValueType type = subject->results.items[i];
    put_format(text, "    func.call @give%zu(%%r#%u) : (%s) -> ()\n", type_number(type), i, type_name(type));
  }
  put_text(text, "  }\n  return\n}\n");
}

void put_harness(Buffer *text, const Batch *batch) {
  put_text(text, word_transfer);
  for (size_t number = 0; number < 2 * COUNT_OF(elements); number++) {
    ValueType type = {&elements[number / 2], number % 2};
    if (type_name(type)) (lane_count(type) == 1 ? put_scalar_transfer : put_compound_transfer)(text, type);
  }
  Buffer calls = {0}, signature = {0};
  Arena arena = {0};
  VEC(const char *) signatures = {0};
  for (uint32_t i = 0; i < batch->subjects.count; i++) {
    signature.size = 0;
    put_signature(&signature, &batch->subjects.items[i]);
    const char *type = buffer_text(&signature);
    uint32_t runner = 0;
    while (runner < signatures.count && strcmp(signatures.items[runner], type) != 0) runner++;
    if (runner == signatures.count) {
      VEC_PUSH(&arena, signatures, arena_copy(&arena, type, signature.size + 1));
      put_runner(text, &batch->subjects.items[i], type, runner);
    }
    put_format(&calls, "  %%%u = func.constant @f%u : %s\n  call @run%u(%%%u) : (%s) -> ()\n", i, i, type, runner, i,
               type);
  }
  put_format(text, "func.func @main() {\n%s  return\n}\n", buffer_text(&calls));
  buffer_free(&calls);
  buffer_free(&signature);
  arena_free(&arena);
}

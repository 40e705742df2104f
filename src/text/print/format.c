// Writes an op's custom syntax by running its compiled format.
#include "support/specialized.h"
#include "text/print/op_names.h"

typedef struct {
  Printer *printer;
  const Body *body;
  Op op;
  const Schema *schema;
} Writing;

static inline Range subject_range(const Writing *writing, uint32_t subject) {
  const Schema *schema = writing->schema;
  if (subject == ALL_OPERANDS) return all_operands(writing->body, writing->op);
  if (subject == ALL_RESULTS) return all_results(writing->body, writing->op);
  if (UNLIKELY(!schema->fixed_arity)) return op_slot(writing->body, writing->op, subject);
  return (Range){subject < schema->operand_slots ? subject : subject - schema->operand_slots, 1};
}

// One group of any size takes what the others leave.
static Range group_range(const Group *groups, uint32_t group_count, uint32_t total, uint32_t group) {
  Range range = {0, 0};
  for (uint32_t i = 0; i <= group; i++)
    range = (Range){range.start + range.count, groups[i].many ? total + 1 - group_count : 1};
  return range;
}

static Range step_range(const Writing *writing, const Step *step) {
  const Schema *schema = writing->schema;
  if (step->code == STEP_REGIONS)
    return group_range(schema->regions, schema->region_groups, op_region_count(writing->body, writing->op),
                       step->subject);
  if (step->code == STEP_SUCCESSORS)
    return group_range(schema->successors, schema->successor_groups, op_successor_count(writing->body, writing->op),
                       step->subject);
  return subject_range(writing, step->subject);
}

static inline Type subject_type(const Writing *writing, uint32_t subject, uint32_t index) {
  return subject_is_result(writing->schema, subject) ? op_result_type(writing->body, writing->op, index)
                                                     : op_operand_type(writing->body, writing->op, index);
}

static void write_types(const Writing *writing, uint32_t subject) {
  Range range = subject_range(writing, subject);
  if (subject_is_result(writing->schema, subject))
    print_result_types(writing->printer, writing->body, writing->op, range);
  else
    print_operand_types(writing->printer, writing->body, writing->op, range);
}

static void write_functional_type(const Writing *writing, const Step *step) {
  Range results = subject_range(writing, step->second);
  bool bare = results.count == 1 && subject_type(writing, step->second, results.start)->kind != TYPE_FUNCTION;
  print_char(writing->printer, '(');
  write_types(writing, step->subject);
  print_text(writing->printer, bare ? ") -> " : ") -> (");
  write_types(writing, step->second);
  if (!bare) print_char(writing->printer, ')');
}

static bool ends_implicitly(const Region *region, OpKind terminator) {
  const Body *body = region->body;
  Op last = region->first ? region->first->last : 0;
  return last && region->first == region->last && op_kind(body, last) == terminator &&
         op_operand_count(body, last) == 0 && !op_attributes(body, last);
}

static void write_regions(const Writing *writing, Range range) {
  for (uint32_t i = 0; i < range.count; i++) {
    const Region *region = op_region(writing->body, writing->op, range.start + i);
    if (i != 0) print_text(writing->printer, ", ");
    print_region(writing->printer, region,
                 REGION_ENTRY_ARGUMENTS |
                     (ends_implicitly(region, writing->schema->terminator) ? 0 : REGION_TERMINATORS));
  }
}

static void write_successors(const Writing *writing, Range range) {
  for (uint32_t i = 0; i < range.count; i++) {
    if (i != 0) print_text(writing->printer, ", ");
    print_successor(writing->printer, op_successor(writing->body, writing->op, range.start + i));
  }
}

OWN_FRAME void write_directive(const Writing *writing, const Step *step) {
  PrintedPart parts[MAX_DIRECTIVE_PARTS] = {0};
  for (uint32_t i = 0; step->call.parts[i].code != STEP_END; i++) {
    const Step *part = &step->call.parts[i];
    if (part->code == STEP_PROPERTY)
      parts[i].attr = op_property_value(writing->body, writing->op, &writing->schema->properties[part->subject]);
    else
      parts[i].range = step_range(writing, part);
  }
  step->call.directive->print(writing->printer, writing->body, writing->op, parts);
}

static bool is_present(const Writing *writing, const Step *anchor) {
  if (anchor->code == STEP_PROPERTY || anchor->code == STEP_UNIT)
    return property_is_notable(writing->body, writing->op, &writing->schema->properties[anchor->subject]);
  if (anchor->code == STEP_CUSTOM) {
    for (const Step *part = anchor->call.parts; part->code != STEP_END; part++)
      if (is_present(writing, part)) return true;
    return false;
  }
  Range range = step_range(writing, anchor);
  if (anchor->code == STEP_REGIONS && !writing->schema->regions[anchor->subject].many)
    return op_region(writing->body, writing->op, range.start)->first != NULL;
  return range.count != 0;
}

// Most optional groups hold a flag, which has its default.
static inline bool has_default_flag(const Writing *writing, const Step *anchor, const Syntax *syntax) {
  if (anchor->code != STEP_PROPERTY || op_flags(writing->body, writing->op) != syntax->default_flags) return false;
  return writing->schema->properties[anchor->subject].flag_mask && !syntax->required_flags;
}

static void write_property(const Writing *writing, const Step *step) {
  const Property *property = &writing->schema->properties[step->subject];
  if (property->optional && !property->default_value && !property_is_notable(writing->body, writing->op, property))
    return;
  print_property_at(writing->printer, writing->body, writing->op, property, step->style);
}

// Whether `attr-dict` might have something to print.
static inline bool may_have_entries(const Body *body, Op op, const Syntax *syntax) {
  return op_detail(body, op) || syntax->named != (UINT64_C(1) << syntax->schema->property_count) - 1;
}

void print_by_format(Printer *printer, const Body *body, Op op, const Syntax *syntax) {
  const Writing writing = {printer, body, op, syntax->schema};
  const Step *steps = syntax->steps;
  for (const Step *next = steps;;) {
    const Step *step = next++;
    *buffer_room(printer->out, 1) = ' ';
    printer->out->size += step->spaced;
    switch ((StepCode)step->code) {
    case STEP_END: return;
    case STEP_CHAR: print_char(printer, step->text.data[0]); break;
    case STEP_SYMBOL:
    case STEP_KEYWORD: print_slice(printer, step->text); break;
    case STEP_SPACE:
    case STEP_UNIT:
    case STEP_AGAIN: break;
    case STEP_NEWLINE: print_newline(printer); break;
    case STEP_OPERAND:
      print_name_of(printer, body, op_operand(body, op, subject_range(&writing, step->subject).start));
      break;
    case STEP_OPERANDS: print_operands(printer, body, op, subject_range(&writing, step->subject)); break;
    case STEP_TYPE:
      print_type(printer, subject_type(&writing, step->subject, subject_range(&writing, step->subject).start));
      break;
    case STEP_TYPES: write_types(&writing, step->subject); break;
    case STEP_FUNCTIONAL_TYPE: write_functional_type(&writing, step); break;
    case STEP_PROPERTY: write_property(&writing, step); break;
    case STEP_REGIONS: write_regions(&writing, step_range(&writing, step)); break;
    case STEP_SUCCESSORS: write_successors(&writing, step_range(&writing, step)); break;
    case STEP_ATTR_DICT:
      if (may_have_entries(body, op, syntax))
        print_dictionary_of_op(printer, body, op, syntax->named, op_attributes(body, op),
                               step->second ? " attributes {" : " {");
      break;
    case STEP_CUSTOM: write_directive(&writing, step); break;
    case STEP_IF:
      if (has_default_flag(&writing, &steps[step->anchor], syntax) || !is_present(&writing, &steps[step->anchor]))
        next = &steps[step->target];
      break;
    case STEP_ELSE: next = &steps[step->target]; break;
    }
  }
}

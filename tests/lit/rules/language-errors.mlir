// Each fault in a rule file is reported at its place.
// RUN: rm -rf %t && split-file %s %t
// DEFINE: %{refuse} = not pleat opt --canonicalize %t/input.mlir --rules
// RUN: %{refuse} %t/character.rules 2>> %t/log
// RUN: %{refuse} %t/stray.rules 2>> %t/log
// RUN: %{refuse} %t/no-name.rules 2>> %t/log
// RUN: %{refuse} %t/no-arrow.rules 2>> %t/log
// RUN: %{refuse} %t/trailing.rules 2>> %t/log
// RUN: %{refuse} %t/dialect.rules 2>> %t/log
// RUN: %{refuse} %t/op.rules 2>> %t/log
// RUN: %{refuse} %t/function.rules 2>> %t/log
// RUN: %{refuse} %t/flag.rules 2>> %t/log
// RUN: %{refuse} %t/predicate.rules 2>> %t/log
// RUN: %{refuse} %t/type.rules 2>> %t/log
// RUN: %{refuse} %t/unbound.rules 2>> %t/log
// RUN: %{refuse} %t/redefined.rules 2>> %t/log
// RUN: %{refuse} %t/not-an-op.rules 2>> %t/log
// RUN: %{refuse} %t/root.rules 2>> %t/log
// RUN: %{refuse} %t/itself.rules 2>> %t/log
// RUN: %{refuse} %t/arity.rules 2>> %t/log
// RUN: %{refuse} %t/impure.rules 2>> %t/log
// RUN: %{refuse} %t/pattern-flags.rules 2>> %t/log
// RUN: %{refuse} %t/rounding.rules 2>> %t/log
// RUN: %{refuse} %t/operand-type.rules 2>> %t/log
// RUN: %{refuse} %t/result-type.rules 2>> %t/log
// RUN: %{refuse} %t/literal-type.rules 2>> %t/log
// RUN: %{refuse} %t/sort.rules 2>> %t/log
// RUN: %{refuse} %t/not-constant.rules 2>> %t/log
// RUN: %{refuse} %t/signedness.rules 2>> %t/log
// RUN: %{refuse} %t/unsettled.rules 2>> %t/log
// RUN: %{refuse} %t/pair.rules 2>> %t/log
// RUN: %{refuse} %t/unused.rules 2>> %t/log
// RUN: %{refuse} %t/uses.rules 2>> %t/log
// RUN: %{refuse} %t/every-lane.rules 2>> %t/log
// RUN: %{refuse} %t/tuple.rules 2>> %t/log
// RUN: %{refuse} %t/recursion.rules 2>> %t/log
// RUN: %{refuse} %t/number.rules 2>> %t/log
// RUN: %{refuse} %t/duplicate.rules 2>> %t/log
// RUN: %{refuse} %t/built-in.rules 2>> %t/log
// RUN: %{refuse} %t/shadowed.rules 2>> %t/log
// RUN: %{refuse} %t/commuted.rules 2>> %t/log
// RUN: %{refuse} %t/nesting.rules 2>> %t/log
// RUN: %{refuse} %t/size.rules 2>> %t/log
// RUN: %{refuse} %t/instances.rules 2>> %t/log
// RUN: FileCheck %s < %t/log

//--- input.mlir
module {}

//--- character.rules
rule r: addi(x, 0) => x $
// CHECK: character.rules:1:25: error: this character has no meaning in a rule

//--- stray.rules
rul r: addi(x, 0) => x
// CHECK: stray.rules:1:1: error: expected 'rule', 'def', 'dialect' or 'group', not 'rul'

//--- no-name.rules
rule : addi(x, 0) => x
// CHECK: no-name.rules:1:6: error: expected the rule's name, not ':'

//--- no-arrow.rules
rule r: addi(x, 0)
// CHECK: no-arrow.rules:1:19: error: expected '=>'

//--- trailing.rules
rule r: addi(x, 0) => x when x
// CHECK: trailing.rules:1:25: error: expected a clause such as 'if', or the next rule, not 'when'

//--- dialect.rules
dialect sprv
// CHECK: dialect.rules:1:9: error: unknown dialect 'sprv'; did you mean 'spirv'?

//--- op.rules
rule r: adddi(x, 0) => x
// CHECK: op.rules:1:9: error: unknown op 'adddi'; did you mean 'addi'?

//--- function.rules
rule r: addi(x, #c) => x if widht(c) > 8
// CHECK: function.rules:1:29: error: unknown function or op 'widht'; did you mean 'width'?

//--- flag.rules
rule r: o:addf(x, y) => x needs o has reasoc
// CHECK: flag.rules:1:39: error: unknown flag 'reasoc'; did you mean 'reassoc'?

//--- predicate.rules
rule r: cmpi<sltt>(x, y) => true
// CHECK: predicate.rules:1:14: error: unknown predicate 'sltt'

//--- type.rules
rule r: addf(x:f33, y) => x
// CHECK: type.rules:1:16: error: unknown type 'f33'

//--- unbound.rules
rule r: subi(left, 0) => lefft
// CHECK: unbound.rules:1:26: error: unknown name 'lefft'; did you mean 'left'?

//--- redefined.rules
rule r: addi(x, #c) let c = 1 => x
// CHECK: redefined.rules:1:25: error: 'c' is already defined

//--- not-an-op.rules
rule r: addi(x, y) => x if x.nsw
// CHECK: not-an-op.rules:1:28: error: 'x' does not name an op of the pattern

//--- root.rules
rule r: x => x
// CHECK: root.rules:1:9: error: a pattern starts with the op that it replaces

//--- itself.rules
rule r: o:addi(x, y) => o
// CHECK: itself.rules:1:25: error: 'o' is the op that is being replaced

//--- arity.rules
rule r: addi(x) => x
// CHECK: arity.rules:1:9: error: 'arith.addi' takes 2 operands, not 1

//--- impure.rules
rule r: func.call(x) => x
// CHECK: impure.rules:1:9: error: a rule cannot use 'func.call'

//--- pattern-flags.rules
rule r: addi[nsw](x, y) => x
// CHECK: pattern-flags.rules:1:13: error: a pattern takes no flags

//--- rounding.rules
rule r: addi(x, y) => subi[upward](x, y)
// CHECK: rounding.rules:1:28: error: 'arith.subi' has no rounding mode

//--- operand-type.rules
rule r: addi(x, y) => addf(x, y)
// CHECK: operand-type.rules:1:28: error: this is an integer, but a float is needed here

//--- result-type.rules
rule r: sitofp(x) => x
// CHECK: result-type.rules:1:22: error: this is an integer, but a float is needed here

//--- literal-type.rules
rule r: addi(x, 1.0) => x
// CHECK: literal-type.rules:1:17: error: this is a float, but an integer is needed here

//--- sort.rules
rule r: addi(x, y) => x if width(x)
// CHECK: sort.rules:1:28: error: this is a number, but a boolean is needed here

//--- not-constant.rules
rule r: addi(x, #c) => #(x + c)
// CHECK: not-constant.rules:1:28: error: '+' cannot take a value that is not a constant and a lane

//--- signedness.rules
rule r: addi(#c, #d) => c if c < d
// CHECK: signedness.rules:1:30: error: this is an integer, but a float is needed here

//--- unsettled.rules
rule r: extsi(x) => extsi(extui(x))
// CHECK: unsettled.rules:1:27: error: nothing settles the type of this

//--- pair.rules
rule r: mului_extended(x, y) => x
// CHECK: pair.rules:1:33: error: the op has two results, so write '(first, second)'

//--- unused.rules
rule r: addi(x, y) => d = subi(x, y); x
// CHECK: unused.rules:1:27: error: this value is never used

//--- uses.rules
rule r: addi(p:subi(x, y), y) => x if dies(p)
// CHECK: uses.rules:1:39: error: uses and constancy cannot make a rule right; test them with 'prefer'

//--- every-lane.rules
rule r: addi(x, #c) => subi(x, #(-c)) every lane
// CHECK: every-lane.rules:1:35: error: under 'every lane', a replacement cannot compute with a constant

//--- tuple.rules
rule r for (A, B) in {(addi, 0), (muli)}: A(x, B) => x
// CHECK: tuple.rules:1:39: error: each tuple here needs 2 items

//--- recursion.rules
def f(n) = f(n)
rule r: addi(x, y) => x if f(1) == 1
// CHECK: recursion.rules:1:12: error: unknown function or op 'f'

//--- number.rules
rule r: addi(x, 9223372036854775808) => x
// CHECK: number.rules:1:17: error: expected a number that fits in 64 signed bits

//--- duplicate.rules
rule r: addi(x, 0) => x
rule r: subi(x, 0) => x
// CHECK: duplicate.rules:2:6: error: there is already a rule named 'r', at {{.*}}duplicate.rules:1

//--- built-in.rules
rule spirv_add_zero: addi(x, 0) => x
// CHECK: built-in.rules:1:6: error: there is already a rule named 'spirv_add_zero', in rules/spirv.rules

//--- shadowed.rules
rule first: andi(x, ori(x, y)) => x
rule second: andi(ori(#c, x), x) => x
// CHECK: shadowed.rules:2:6: error: this rule never applies, because 'first' ({{.*}}shadowed.rules:1) always does first

//--- commuted.rules
rule r: addi(addi(addi(a, b), addi(c, d)), addi(addi(e, f), addi(g, h))) => a
// CHECK: commuted.rules:1:9: error: a pattern has at most 6 commutative ops

//--- nesting.rules
rule r: addi(x, y) => x if (((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((true
// CHECK: nesting.rules:1:92: error: a rule nests at most 64 deep

//--- size.rules
def a(n) = n + n + n + n + n + n + n + n
def b(n) = a(a(a(a(a(n)))))
rule r: addi(x, y) => x if b(1) > 0
// CHECK: size.rules:{{[0-9:]+}}: error: a rule has at most 10000 terms

//--- instances.rules
rule r for A in {1, 2, 3, 4, 5, 6, 7}, B in {1, 2, 3, 4, 5, 6, 7}, C in {1, 2, 3, 4, 5, 6, 7},
  D in {1, 2, 3, 4, 5, 6, 7}, E in {1, 2, 3, 4, 5, 6, 7}: addi(x, A) => x if B < C
// CHECK: instances.rules:1:6: error: a file expands to at most 10000 rules

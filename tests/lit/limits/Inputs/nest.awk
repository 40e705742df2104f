# Writes `functions` functions (default: 1), in each of which a `kind` of thing nests `depth` deep. The first is @main,
# and gives twice its argument.
function times(count, text,    all) {
  for (all = ""; count > 0; count = int(count / 2)) {
    if (count % 2) all = all text
    text = text text
  }
  return all
}
function wrap(count, opening, leaf, closing) { return times(count, opening) leaf times(count, closing) }
# The region of the function is one of the levels.
function regions(opening, closing) {
  return wrap(depth - 1, "%r = " opening " {\n", "%r = arith.addi %x, %x : i8\n", "scf.yield %r : i8\n}" closing "\n")
}
function loops(    i) {
  for (i = 1; i < depth; i++) printf "%%r = scf.for %%i%d = %%zero to %%n step %%one iter_args(%%a%d = %%x) -> i8 {\n", i, i
  return "%r = arith.addi %x, %x : i8\n" times(depth - 1, "scf.yield %r : i8\n}\n")
}
function sum_with(attribute) { return "%r = arith.addi %x, %x {deep = " attribute "} : i8\n" }
function sum_at(location) { return "%r = arith.addi %x, %x : i8 loc(" location ")\n" }
function body() {
  if (kind == "blocks") return regions("scf.execute_region -> i8", "")
  if (kind == "branches") return regions("scf.if %positive -> i8", " else {\nscf.yield %x : i8\n}")
  if (kind == "loops") return loops()
  if (kind == "tuples") return sum_with(wrap(depth, "tuple<", "i8", ">"))
  if (kind == "signatures") return sum_with(wrap(depth, "(", "i8", ") -> ()"))
  if (kind == "arrays") return sum_with(wrap(depth, "[", "1", "]"))
  if (kind == "dictionaries") return sum_with(wrap(depth, "{a = ", "1", "}"))
  if (kind == "names") return sum_at(wrap(depth, "\"name\"(", "unknown", ")"))
  if (kind == "calls") return sum_at(wrap(depth, "callsite(\"f\":1:1 at ", "unknown", ")"))
  exit 1
}
BEGIN {
  for (f = 0; f < (functions ? functions : 1); f++) {
    printf "func.func @%s(%%x: i8) -> i8 {\n", f ? "f" f : "main"
    print "%zero = arith.constant 0 : index\n%one = arith.constant 1 : index\n%none = arith.constant 0 : i8"
    print "%positive = arith.cmpi sgt, %x, %none : i8\n%n = arith.index_castui %positive : i1 to index"
    printf "%sreturn %%r : i8\n}\n", body()
  }
}

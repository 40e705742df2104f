# Writes enough functions for several threads. Variables: `odd` is a line for the functions listed in `at`, `between`
# is one to follow those functions, and `located` gives each return a location whose alias is defined at the end.
BEGIN {
  split(at, listed, ",")
  for (i in listed) chosen[listed[i]] = 1
  for (f = 0; f < 1500; f++) {
    printf "func.func @f%d(%%x: i32, %%n: index, %%y: f32) -> (i32, f32) {\n", f
    printf "  %%k = arith.constant %d : i32\n  %%h = arith.constant %d.5 : f32\n", f % 37, f
    print "  %0 = arith.addi %x, %k : i32\n  %1 = arith.addi %0, %k : i32\n  %2 = math.exp %h : f32"
    print "  %3 = scf.for %i = %n to %n step %n iter_args(%a = %y) -> (f32) {"
    print "    %4 = arith.mulf %a, %2 : f32\n    scf.yield %4 : f32\n  }"
    if (f in chosen && odd) print "  " odd
    printf "  %%r:2 = func.call @f%d(%%1, %%n, %%3) : (i32, index, f32) -> (i32, f32)\n", f / 2
    printf "  return %%r#0, %%r#1 : i32, f32%s\n}\n", located ? " loc(#at" f % 7 ")" : ""
    if (f in chosen && between) print between
  }
  for (i = 0; located && i < 7; i++) printf "#at%d = loc(\"kernel.py\":%d:1)\n", i, i + 1
}

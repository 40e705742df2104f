# Writes `functions` functions, each of which calls the one before it `calls` times, inside `depth` nested regions.
# Only the last is public.
BEGIN {
  print "func.func private @f0(%c: i1)"
  for (f = 1; f <= functions; f++) {
    print "func.func " (f < functions ? "private " : "") "@f" f "(%c: i1) {"
    print "cf.assert %c, \"\""
    for (i = 0; i < depth; i++) print "scf.if %c {"
    for (i = 0; i < calls; i++) print "func.call @f" (f - 1) "(%c) : (i1) -> ()"
    for (i = 0; i < depth; i++) print "}"
    print "return }"
  }
}

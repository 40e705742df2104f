#!/bin/sh
# usage: write-man-page.sh OUTPUT PLEAT...
# Writes pleat.1 from what the program's --help says of itself and of each command. PLEAT... is how to run it.
set -eu
output=$1
shift

# Help is prose at the margin, indented examples, and lists. An entry's name is indented by two, or by six if it is a
# pass's option; its text follows two spaces or more, and goes on in lines that are indented further.
help_to_roff() {
  sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/`/\\(ga/g' | awk '
    function put(text) { sub(/^ +/, "", text); print "\\&" text }
    function nest(depth) { if (depth != nested) print depth ? ".RS" : ".RE"; nested = depth }
    function start(kind) {
      nest(0)
      if (block == "example") print ".EE\n.RE"
      block = kind
      if (kind != "") print ".PP"
      if (kind == "example") print ".RS\n.EX"
    }
    /^$/ { start(""); next }
    /^Usage: / { start("usage"); sub(/^Usage:/, "") }
    block == "usage" { sub(/^ +/, ""); print "\\fB" $0 "\\fR\n.br"; next }
    /^Examples?:$/ { start("prose"); put($0); start("example"); next }
    block == "example" { put($0); next }
    /^(  |      )[^ ]/ {
      block = "list"
      nest($0 ~ /^   /)
      sub(/^ +/, "")
      gap = index($0 "  ", "  ")
      print ".TP\n\\fB" substr($0, 1, gap - 1) "\\fR"
      if (gap < length($0)) put(substr($0, gap))
      next
    }
    /^[^ ]/ && block != "prose" { start("prose") }
    { put($0) }
    END { start("") }'
}

version=$("$@" --version)
overview=$("$@" --help)
{
  cat <<END
.TH PLEAT 1 "" "$version" "User Commands"
.nh
.ad l
.SH NAME
pleat, pleat\\-opt \\- optimize, evaluate and check numeric MLIR
.SH DESCRIPTION
END
  printf '%s\n\n%s\n' "$overview" "pleat-opt and pleat-translate are those commands as programs of their own." | help_to_roff
  for command in $(printf '%s\n' "$overview" | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p'); do
    help=$("$@" "$command" --help)
    echo ".SH PLEAT $command" | tr '[:lower:]' '[:upper:]'
    printf '%s\n' "$help" | help_to_roff
  done
  printf '%s\n' '.SH SEE ALSO' '.BR mlir\-opt (1),' '.BR z3 (1)'
} >"$output.new"
mv "$output.new" "$output"

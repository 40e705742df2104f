#!/usr/bin/env bash
# usage: complete.sh SCRIPT WORD...
# Prints, between brackets, what the completion script offers for the last word.
# shellcheck source=/dev/null
source "$1"
COMP_WORDS=("${@:2}") COMP_CWORD=$(($# - 2))
function=$(complete -p "${2##*/}" | sed 's/.*-F \([^ ]*\).*/\1/')
"$function" "$2" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
echo "[${COMPREPLY[*]}]"

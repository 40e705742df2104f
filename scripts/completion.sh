# shellcheck shell=bash
# Bash completion for pleat's programs. Commands, flags and passes are read from the program's --help, and whatever
# is none of these is completed as a file name.

_pleat() {
  local program=("${1/#\~\//$HOME/}") current=$2 word names
  COMPREPLY=()
  # What follows -- is another program's.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do [[ $word != -- ]] || return 0; done
  if [[ ${1##*/} != pleat-* ]] && ((COMP_CWORD == 1)); then
    names=$("${program[@]}" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p')
    names="--help --version $names"
  elif [[ $current == -* ]]; then
    [[ ${1##*/} == pleat-* ]] || program+=("${COMP_WORDS[1]}")
    names=$("${program[@]}" --help 2>/dev/null | sed -n 's/^  \(-[[:alnum:]-]*\).*/\1/p')
  else
    return 0
  fi
  mapfile -t COMPREPLY < <(compgen -W "$names" -- "$current")
}

complete -o default -o bashdefault -F _pleat pleat pleat-opt pleat-translate

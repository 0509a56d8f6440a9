# shellcheck shell=bash
# Bash completion. Commands and options come from --help, so they are never out of date.
_descry() {
  local typed=${COMP_WORDS[COMP_CWORD]} choices=
  if ((COMP_CWORD == 1)); then
    choices=$(descry --help | sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p')
  elif [[ $typed == -* ]]; then
    choices=$(descry "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]*')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$typed")
}
complete -o default -F _descry descry

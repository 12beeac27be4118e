# Bash completion for kinghunt. Options are read from its own help, so they cannot go stale.
_kinghunt() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=""
  local -a command=("${COMP_WORDS[@]:1:COMP_CWORD > 1}")
  [[ ${command[0]} == queens && $COMP_CWORD -gt 2 ]] && command+=("${COMP_WORDS[2]}")

  if [[ $word == -* ]]; then
    choices=$("${COMP_WORDS[0]}" "${command[@]}" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]*' | sort -u)
  elif ((COMP_CWORD == 1)); then
    choices="verify certify new export merge grade play replay show interactor queens"
  else
    case $before in
      verify | certify | play | export | --player) choices="best simple" ;;
      new) choices="starter simple best" ;;
      queens) choices="attacks count" ;;
      --dialect) choices="testlib ejudge kattis" ;;
      --format) choices="log boards icn" ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")

  if [[ $before =~ ^(verify|certify|play|export|--player)$ && $word != -* ]]; then
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
  fi
}
complete -o default -F _kinghunt kinghunt

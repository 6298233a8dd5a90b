_retina() {
    local typed=("${COMP_WORDS[@]}") place=$COMP_CWORD found word
    local COMP_WORDS=("${typed[@]}") COMP_CWORD=$place
    case ${typed[1]} in
        @COMMANDS@) ;;
        *)
            if ((place > 1)) || [[ $2 == -* ]]; then
                COMP_WORDS=("${typed[0]}" run "${typed[@]:1}")
                COMP_CWORD=$((place + 1))
            fi
            ;;
    esac
    _retina_generated "$@"
    [[ $2 == -* ]] && return

    # Options wait for a dash. If nothing else is left, bash offers files.
    found=("${COMPREPLY[@]}")
    COMPREPLY=()
    for word in "${found[@]}"; do
        [[ $word == -* ]] || COMPREPLY+=("$word")
    done
    # A file may also stand where a command does, or follow the puzzle of `compare`.
    if ((${#COMPREPLY[@]})) && [[ $place -eq 1 || (${typed[1]} == compare && $place -gt 2 && $3 != -*) ]]; then
        compopt -o filenames 2>/dev/null
        while IFS= read -r word; do
            COMPREPLY+=("$word")
        done < <(compgen -f -- "$2")
    fi
}

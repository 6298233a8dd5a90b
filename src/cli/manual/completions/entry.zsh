_retina() {
    if (( CURRENT == 2 )) && [[ $PREFIX != -* ]]; then
        _alternative 'commands:command:_retina_commands' 'files:program:_files'
        return
    fi
    if [[ $words[2] != (@COMMANDS@) ]]; then
        words=("$words[1]" run "${(@)words[2,-1]}")
        (( CURRENT += 1 ))
    fi
    _retina_generated "$@"
}


# Succeeds at the first word. After it, prints the command, which is `run` if none is named.
function __fish_retina_needs_command
    set -l typed (commandline -opc)
    set -q typed[2]; or return 0
    contains -- $typed[2] @COMMANDS@; and echo $typed[2]; or echo run
    return 1
end

# bash completion for lifestream. Where the command offers nothing, bash completes file names.
_lifestream() {
    local words word
    read -ra words <<<"${COMP_LINE:0:COMP_POINT}"
    [[ ${COMP_LINE:COMP_POINT-1:1} == ' ' ]] && words+=('')
    COMPREPLY=()
    # To bash, the word after the = of --scope=save is one of its own.
    while IFS=$'\t' read -r word _; do
        COMPREPLY+=("${word#*=}")
    done < <("${1/#\~/$HOME}" --complete "${words[@]:1}" 2>/dev/null)
}
complete -o default -F _lifestream lifestream

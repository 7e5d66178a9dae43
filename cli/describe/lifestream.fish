# fish completion for lifestream. Where the command offers nothing, fish completes file names.
function __lifestream_offers
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    $words[1] --complete $words[2..] "$current" 2>/dev/null | string match -r '.+'
end
complete -c lifestream -f -n '__lifestream_offers >/dev/null' -a '(__lifestream_offers)'

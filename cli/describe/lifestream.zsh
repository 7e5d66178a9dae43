#compdef lifestream

local -a offers
offers=(${(f)"$(${~words[1]} --complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
offers=(${${offers//:/\\:}/$'\t'/:})
_describe lifestream offers || _files

-- Whatever calls for another rebuild lowers the version below 1, and so from the $2 that this one began with.
update checkpoint set fold_version = $1 where fold_version = $2

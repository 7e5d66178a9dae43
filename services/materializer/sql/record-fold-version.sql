update checkpoint set fold_version = $1

update scrubbing set tables_left = array_remove(tables_left, $1), obstacle = null where begun = $2

update scrubbing set obstacle = $1 where finished < requested

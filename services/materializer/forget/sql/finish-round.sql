update scrubbing set finished = greatest(finished, $1), obstacle = null

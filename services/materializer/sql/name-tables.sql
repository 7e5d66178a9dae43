select set_config('lifestream.state_tables', $1, true)

select * from lifestream_server.turn_wal($1)

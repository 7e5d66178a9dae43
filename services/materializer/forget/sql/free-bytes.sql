select coalesce(lifestream_server.free_bytes(), -1)

select max(received_at) from listen_instants where withdrawn

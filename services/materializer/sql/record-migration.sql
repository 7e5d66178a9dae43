insert into migrations (version) values ($1)

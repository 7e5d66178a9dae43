-- For psql, as a superuser: the database, the materializer's role, and one for the rest that only reads.
-- The passwords are those that make-secrets left in the folder $SECRETS.
\set writer_password `cat "${SECRETS:-/secrets}/writer/password"`
\set reader_password `cat "${SECRETS:-/secrets}/reader/password"`
create role lifestream login password :'writer_password';
create role lifestream_reader login password :'reader_password';
create database lifestream owner lifestream encoding 'UTF8' locale 'C.UTF-8' template template0;
revoke all on database lifestream from public;
grant connect on database lifestream to lifestream_reader;

-- The logs stay free of statements and rows, which hold what the user may later ask to forget.
alter database lifestream set log_error_verbosity = terse;
alter database lifestream set log_min_error_statement = panic;
alter database lifestream set work_mem = '16MB';
alter database lifestream set random_page_cost = 1.1;

\connect lifestream
alter default privileges for role lifestream grant usage on schemas to lifestream_reader;
alter default privileges for role lifestream grant select on tables to lifestream_reader;

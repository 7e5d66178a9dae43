create schema if not exists lifestream;
create table if not exists lifestream.migrations (
    version    int primary key,
    applied_at timestamptz not null default now()
);

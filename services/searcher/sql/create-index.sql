-- In SQLite. Raise FORMAT in index.c with any change here, or in how words are split.
create table items (
    number integer primary key, kind text, id text, present int, belongs_to int, states int, language int, vector int,
    saved_at int, modified_at int, seen int,
    head_digest int, head_row int, head_tokens int, page_digest int, page_row int, page_tokens int
);
create table vectors (item integer primary key, vector blob);
create table vocabulary (tokens blob);

-- The columns are those of LsField, and then one for facets.
create virtual table postings using fts5 (
    text, details, notes, tags, title, facets, content = '', columnsize = 0, tokenize = lifestream
);
insert into postings (postings, rank) values ('hashsize', 24000000), ('automerge', 8), ('pgsz', 4000);

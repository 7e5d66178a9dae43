-- The search index.
select;

-- Part of schema 5.
select;

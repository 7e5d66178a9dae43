-- places
select;

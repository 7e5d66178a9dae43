-- days
select;

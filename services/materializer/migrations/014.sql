-- searches
select;

-- calendar
select;

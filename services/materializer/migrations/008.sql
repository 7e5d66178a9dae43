-- listens
select;

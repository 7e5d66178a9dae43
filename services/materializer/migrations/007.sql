-- measurements
select;

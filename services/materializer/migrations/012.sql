-- rules
select;

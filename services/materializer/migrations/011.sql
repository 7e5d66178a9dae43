-- feeds
select;

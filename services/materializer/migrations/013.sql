-- webhooks
select;

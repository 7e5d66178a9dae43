select 'the rule ' || coalesce(nullif(name, ''), q) as what, q from rules
 union all
-- Only the owner may know what webhooks there are.
select 'a webhook', q from webhooks where q is not null

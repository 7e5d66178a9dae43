select 'the rule ' || coalesce(nullif(name, ''), q) as what, q from rules

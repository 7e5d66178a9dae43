select name, settle(name, $2, $3, $4, $5) from unnest($1::text[]) as name

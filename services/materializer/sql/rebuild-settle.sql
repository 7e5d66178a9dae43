-- Settles the tables $1, whose key is $2, within the Bounds $4 to $9. $3 asks for repairs.
select name, settle(name, $2, concat_ws(' and ', 'true',
                                        quote_ident($2) || ' > ' || quote_literal($4::text),
                                        quote_ident($2) || ' <= ' || quote_literal($5::text),
                                        quote_ident($2) || ' <> ' || quote_literal($6::text),
                                        quote_ident($2) || ' = ' || quote_literal($7::text),
                                        'occurred_at >= ' || quote_literal($8::text),
                                        'occurred_at < ' || quote_literal($9::text)), $3)
  from unnest($1::text[]) as name

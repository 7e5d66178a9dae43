-- Those of $1 that some link is in.
select array(select code from unnest($1::text[]) as code
              where (select true from link_metadata where language = code limit 1))

-- Of the span from $3 to $4 of the kinds $1, and of the subject $2 unless that is null: the last stamp in it, and the
-- subjects of the folded kinds $5 that go whole.
select (select max(event.received_at)
          from unnest($1::text[]) as kind, events_in_span(kind, $2, $3, $4) as event),
       array_agg(kind), array_agg(subject_id)
  from unnest($5::text[]) as kind, subjects_standing_in_span(kind, $2, $3, $4) as subject_id

-- Whether the user has written so much on some link that a thousand like it would not fit in memory.
select exists (select from links where octet_length(title) + octet_length(note) + octet_length(description) > 32768)

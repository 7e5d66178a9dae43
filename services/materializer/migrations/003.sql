-- The integer ids that linkding's clients know.
select;

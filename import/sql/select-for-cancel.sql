-- The links with work that the import $1 led to, in the columns of select-for-undo.sql.
select distinct subject_id, false as is_annotation, false as annotated from work where correlation_id = $1

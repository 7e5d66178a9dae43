subjects_sources += files('kind.c', 'listen.c', 'listenbrainz.c')
subjects_statements += files('sql/last-heard.sql', 'sql/last-withdrawal.sql', 'sql/select-for-undo.sql')

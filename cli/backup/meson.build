cli_sources += files('backup.c', 'effects.c', 'files.c', 'folder.c', 'recover.c')

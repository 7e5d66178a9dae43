cli_sources += files('annotate.c', 'readings.c', 'todo.c')

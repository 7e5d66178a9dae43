cli_sources += files('command.c')
cli_sources += files('../../action.c', '../../misuse.c', '../../short-id-expand.c', '../../short-id.c', '../../suggest.c', '../../undo.c')
cli_words_dep = declare_dependency(sources: files('../../short-id.c', '../../suggest.c'))

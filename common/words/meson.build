words_dep = declare_dependency()

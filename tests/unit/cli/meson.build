unit_tests += {'cli/words': [cli_words_dep, common_dep]}

unit_tests += {'searcher/index': [searcher_dep, query_dep]}

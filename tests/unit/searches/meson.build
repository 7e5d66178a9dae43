unit_tests += {'searches/tree': [query_dep]}

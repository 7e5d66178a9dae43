unit_tests += {'searches/tree': [query_dep]}
unit_tests += {'searches/karakeep': [import_read_dep]}

unit_tests += {'import/read': [import_read_dep]}
unit_tests += {'import/dates': [import_read_dep]}
unit_tests += {'import/typed': [import_read_dep]}
unit_tests += {'import/tools': [import_read_dep]}
unit_tests += {'import/samples': [import_read_dep]}
unit_tests += {'import/commonmark': [query_dep]}
unit_tests += {'import/xhtml': [query_dep]}

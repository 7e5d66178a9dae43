unit_tests += {
  'days/diary': [query_dep],
  'days/period': [query_dep],
}

unit_tests += {
  'days/diary': [query_dep],
  'days/period': [query_dep, declare_dependency(sources: files('../../../cli/life/days/when.c'))],
}

unit_tests += {
  'rules/cause': [declare_dependency(sources: files('../../../services/automator/rules/cause.c')), query_dep],
  'rules/edits': [common_dep],
  'rules/refusals': [declare_dependency(sources: files('../../../services/automator/rules/refusals.c')), query_dep],
}

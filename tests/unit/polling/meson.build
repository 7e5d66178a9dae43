unit_tests += {
  'polling/rules': [feed_rules_dep],
}

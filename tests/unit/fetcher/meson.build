unit_tests += {
  'fetcher/body': [fetcher_dep],
  'fetcher/guard': [fetcher_dep],
  'fetcher/headers': [fetcher_dep],
  'fetcher/hosts': [fetcher_dep],
  'fetcher/landing': [fetcher_dep],
  'fetcher/sandbox': [sandbox_dep],
  'fetcher/succession': [fetcher_dep],
  'fetcher/target': [fetcher_dep],
  'fetcher/verdict': [fetcher_dep],
  'fetcher/wire': [reader_dep],
}

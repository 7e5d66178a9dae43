feed_rules_dep = declare_dependency(
  link_with: static_library('feed-rules', 'pace.c', 'sift.c', dependencies: fetcher_dep),
  dependencies: fetcher_dep)

feeds_dep = declare_dependency(
  link_with: static_library('feeds', 'download.c', 'poll.c', 'report.c', 'saving.c', 'schedule.c', 'send.c',
    dependencies: fetcher_dep),
  sources: custom_target(output: 'polling-sql.c', command: embed, input: files(
    'sql/find-known.sql',
    'sql/find-twin.sql',
    'sql/get-feed.sql',
    'sql/list-feeds.sql',
    'sql/list-to-save.sql',
    'sql/look.sql',
  )),
  dependencies: [feed_rules_dep, agent_dep])

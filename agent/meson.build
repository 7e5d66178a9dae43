agent_sql = custom_target(output: 'agent-sql.c', command: embed, input: files(
  'sql/claim-work.sql',
  'sql/release-work.sql',
))

agent_dep = declare_dependency(
  link_whole: static_library('agent', 'claim.c', 'inbox.c', 'job.c', agent_sql, dependencies: common_dep),
  dependencies: [files_dep, service_dep])

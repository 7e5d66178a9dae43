# For tests/behaviour/test_extending.py.
executable('materializer', 'tasks.c',
  objects: executables['lifestream-materializer'].extract_all_objects(recursive: false),
  dependencies: [files_dep, service_dep])
executable('reminder', 'reminder.c', 'tasks.c', dependencies: agent_dep)

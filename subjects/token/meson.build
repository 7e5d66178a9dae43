keyring_dep = declare_dependency(
  link_with: static_library('keyring', 'keyring.c', dependencies: common_dep),
  dependencies: common_dep)

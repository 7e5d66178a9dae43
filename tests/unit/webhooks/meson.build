webhook_logic_dep = declare_dependency(sources: webhook_logic, dependencies: common_dep)
unit_tests += {'webhooks/delivery': [webhook_logic_dep]}
unit_tests += {'webhooks/fold': [common_dep]}

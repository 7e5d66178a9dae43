foreach name : ['event', 'url', 'values']
  unit_tests += {'common/' + name: [common_dep]}
endforeach
unit_tests += {'common/when': [common_dep, declare_dependency(sources: files('../../../cli/when.c'))]}

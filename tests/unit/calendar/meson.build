foreach name : ['address', 'changes', 'expand']
  unit_tests += {'calendar/' + name: [calendar_dep, connector_dep, reader_dep]}
endforeach

foreach name : ['event', 'url', 'values', 'when']
  unit_tests += {'common/' + name: [common_dep]}
endforeach

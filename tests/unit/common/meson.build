foreach name : ['event', 'link', 'url', 'values']
  unit_tests += {'common/' + name: [common_dep]}
endforeach

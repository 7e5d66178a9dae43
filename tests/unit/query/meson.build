foreach name : ['note', 'terms', 'words']
  unit_tests += {'query/' + name: [query_dep]}
endforeach

foreach name : ['charset', 'content', 'copy', 'formats', 'kind', 'limits', 'metadata', 'pdf', 'onward', 'whole', 'platforms', 'threads']
  unit_tests += {'extract/' + name: [extract_dep]}
endforeach

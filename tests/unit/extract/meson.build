foreach name : ['charset', 'content', 'copy', 'formats', 'kind', 'limits', 'metadata', 'pdf', 'onward']
  unit_tests += {'extract/' + name: [extract_dep]}
endforeach

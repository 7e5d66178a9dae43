foreach name : ['link', 'pages', 'tag', 'tag-renames', 'visitor']
  unit_tests += {'subjects/' + name: [common_dep]}
endforeach

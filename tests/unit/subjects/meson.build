foreach name : ['findings', 'link', 'pages', 'tag', 'tag-renames', 'visitor']
  unit_tests += {'subjects/' + name: [common_dep]}
endforeach

foreach name : ['findings', 'link', 'pages', 'summaries', 'tag', 'tag-renames', 'visitor']
  unit_tests += {'subjects/' + name: [common_dep]}
endforeach

foreach name : ['opml', 'read']
  unit_tests += {'feeds/' + name: [syndication_dep, reader_dep]}
endforeach
unit_tests += {'feeds/nearness': [query_dep]}

foreach name : ['answer', 'builtin', 'gate', 'prompt', 'reply', 'tag', 'vocabulary']
  unit_tests += {'enricher/' + name: [enricher_dep]}
endforeach

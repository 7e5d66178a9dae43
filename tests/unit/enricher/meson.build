foreach name : ['answer', 'builtin', 'gate', 'prompt', 'reply', 'vocabulary']
  unit_tests += {'enricher/' + name: [enricher_dep]}
endforeach

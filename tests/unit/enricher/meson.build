foreach name : ['answer', 'builtin', 'doubles', 'gate', 'lessons', 'prompt', 'reply', 'vocabulary']
  unit_tests += {'enricher/' + name: [enricher_dep]}
endforeach

reference = declare_dependency(compile_args: '-DREFERENCE="@0@"'.format(meson.current_source_dir() / 'reference.json'))
foreach name : ['api', 'embedder', 'product', 'wordpiece']
  unit_tests += {'meaning/' + name: [meaning_dep, reference]}
endforeach

# The plain loop is tried too, whichever this processor would use.
test('meaning/product-plain',
  executable('test-meaning_product_plain', 'product.c', '../../../meaning/bert/product-plain.c',
    dependencies: glib, build_by_default: false),
  protocol: 'tap')

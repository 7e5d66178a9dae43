reference = declare_dependency(compile_args: '-DREFERENCE="@0@"'.format(meson.current_source_dir() / 'reference.json'))
foreach name : ['api', 'embedder', 'wordpiece']
  unit_tests += {'meaning/' + name: [meaning_dep, reference]}
endforeach

# Each way of multiplying is tried here, whichever this processor would use.
product = executable('test-meaning_product', 'product.c', dependencies: meaning_dep, build_by_default: false)
foreach isa : ['ALL', 'AVX2', 'SSE41']
  test('meaning/product-' + isa, product, protocol: 'tap', env: {'ONEDNN_MAX_CPU_ISA': isa})
endforeach
test('meaning/product-plain',
  executable('test-meaning_product_plain', 'product.c', '../../../meaning/bert/product-plain.c',
    dependencies: glib, build_by_default: false),
  protocol: 'tap')

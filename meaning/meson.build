product_source = host_machine.cpu_family() == 'x86_64' ? 'bert/product-x86.c' : 'bert/product-plain.c'

# Sums and maxima are vectorised only if the compiler may reorder them.
meaning_arithmetic = static_library('meaning-arithmetic', 'bert/kernels.c', product_source,
  c_args: ['-O3', '-ffast-math', '-ffp-contract=fast', '-fopenmp-simd'],
  dependencies: [glib, libm])

meaning_dep = declare_dependency(
  link_with: static_library('meaning',
    'api.c',
    'bert/bert.c',
    'bert/weights.c',
    'embedder.c',
    'files.c',
    'provider.c',
    'tensors.c',
    'vector.c',
    'wordpiece.c',
    link_with: meaning_arithmetic,
    dependencies: common_dep),
  dependencies: common_dep)

executable('embed-texts', '../bench/embed-texts.c', dependencies: meaning_dep, build_by_default: false)

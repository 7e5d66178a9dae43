product_args = []
product_source = 'bert/product-plain.c'
if host_machine.cpu_family() == 'x86_64'
  # oneDNN is loaded at run time, by the name that linking it would have recorded.
  cc.has_header('dnnl.h', required: true)
  onednn = run_command(cc.cmd_array(), '-print-file-name=libdnnl.so', check: true).stdout().strip()
  onednn_headers = run_command('objdump', '-p', onednn, check: true).stdout()
  product_args = ['-DLS_ONEDNN_SONAME="@0@"'.format(onednn_headers.split('SONAME')[1].split()[0])]
  product_source = 'bert/product-onednn.c'
endif

# Sums and maxima are vectorised only if the compiler may reorder them.
meaning_arithmetic = static_library('meaning-arithmetic', 'bert/kernels.c', product_source,
  c_args: ['-O3', '-ffast-math', '-ffp-contract=fast', '-fopenmp-simd'] + product_args,
  dependencies: [glib, libm, cc.find_library('dl')])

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

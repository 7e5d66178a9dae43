protoc = find_program('protoc')
protobuf_c = dependency('libprotobuf-c')
well_known = dependency('protobuf').get_variable('includedir')
contract = files('lifestream/events/v1/events.proto')

# protobuf-c spells the package out in every C name. The package is not on the wire, so a short one will do.
short_contract = custom_target('short-contract',
  input: contract,
  output: 'events.proto',
  command: [find_program('sed'), 's/^package .*/package ls;/', '@INPUT@'],
  capture: true)
generated = custom_target('events-c',
  input: short_contract,
  output: ['events.pb-c.c', 'events.pb-c.h'],
  command: [protoc, '--c_out=@OUTDIR@', '-I@OUTDIR@', '-I' + well_known, 'events.proto'])
generated_root = meson.current_build_dir()
subdir('google/protobuf')

proto_dep = declare_dependency(
  link_with: static_library('proto', generated, generated_well_known, dependencies: protobuf_c),
  sources: [generated[1], generated_well_known[1], generated_well_known[3]],
  include_directories: include_directories('.', is_system: true),
  dependencies: protobuf_c)

install_data(contract, install_dir: get_option('datadir') / 'lifestream/proto/lifestream/events/v1')

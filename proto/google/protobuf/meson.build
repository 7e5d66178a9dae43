# protobuf-c ships no compiled well-known types. Meson wants outputs declared in the folder they land in.
generated_well_known = custom_target('well-known-c',
  output: ['struct.pb-c.c', 'struct.pb-c.h', 'timestamp.pb-c.c', 'timestamp.pb-c.h'],
  command: [protoc, '--c_out=' + generated_root, '-I' + well_known,
    'google/protobuf/struct.proto', 'google/protobuf/timestamp.proto'])

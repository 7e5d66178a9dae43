# No other program links these libraries.
picture_libraries = [glib, libm, dependency('libavif'), dependency('libexif'), dependency('libjpeg'),
  dependency('libpng'), dependency('libwebpdemux'), dependency('libwebp'), cc.find_library('gif')]
picture_dep = declare_dependency(
  link_with: static_library('picture',
    'avif.c', 'convert.c', 'decode.c', 'gif.c', 'ico.c', 'jpeg.c', 'pixels.c', 'png.c', 'svg.c', 'webp.c',
    dependencies: picture_libraries),
  dependencies: picture_libraries)

programs += {'lifestream-picture-reader': {'sources': files('main.c'), 'dependencies': [picture_dep, sandbox_dep]}}

executable('convert-pictures', '../../bench/convert-pictures.c', dependencies: picture_dep, build_by_default: false)

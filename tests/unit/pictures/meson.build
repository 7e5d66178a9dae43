unit_tests += {
  'pictures/album': [pictures_dep],
  'pictures/convert': [picture_dep, reader_dep],
}

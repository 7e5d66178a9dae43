materializer_sources += files()

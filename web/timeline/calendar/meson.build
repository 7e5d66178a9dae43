web_files += files('screen.js')

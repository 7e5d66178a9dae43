web_files += files('import.js', 'screen.js')

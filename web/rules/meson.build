web_files += files('editor.js', 'panel.js', 'preview.js', 'rules.css')

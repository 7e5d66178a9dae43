web_files += files('editor.js', 'panel.js', 'state.js', 'webhooks.css')

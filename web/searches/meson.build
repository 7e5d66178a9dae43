web_files += files('dialogs.js', 'known.js', 'sidebar.js', 'tag-tree.js', 'tree.css', 'tree.js')

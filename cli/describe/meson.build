describe_sources = files('complete.c', 'manual.c')

share = get_option('datadir')
install_data('lifestream.bash', rename: 'lifestream', install_dir: share / 'bash-completion/completions')
install_data('lifestream.zsh', rename: '_lifestream', install_dir: share / 'zsh/site-functions')
install_data('lifestream.fish', install_dir: share / 'fish/vendor_completions.d')
meson.add_install_script('install-manual', get_option('prefix') / get_option('mandir'))

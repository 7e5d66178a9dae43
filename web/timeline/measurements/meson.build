web_files += files('chart.js', 'lines.js', 'periods.js', 'renew.js', 'scales.js', 'screen.js', 'small.js', 'words.js')

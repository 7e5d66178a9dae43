web_files += files('dates.js', 'days.css', 'diary.js', 'digest.js', 'screen.js')

# Judging and loading a backup. Nothing here knows of HTTP.

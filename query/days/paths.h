/* Where the app shows a thing. */
#pragma once

char *ls_path_to_entry(const char *subject_id);
char *ls_path_to_todo(const char *subject_id);
char *ls_path_to_tag(const char *name);

/* The events of @type from the date @from to the date @to. */
char *ls_path_to_events(const char *type, const char *from, const char *to);

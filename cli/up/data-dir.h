/* The data directory: everything that `lifestream up` keeps. */
#pragma once

/* LIFESTREAM_DATA, or else lifestream/ in the user's XDG data directory. Free it. */
char *ls_data_dir_default(void);

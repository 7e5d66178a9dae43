/* The settings as the user meets them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Writes @dir/settings with every setting commented out, unless there is such a file. */
bool ls_settings_write_template(const char *dir, GError **error);

/* Warns of each LIFESTREAM_ variable in the environment that nothing reads. It is no error, because
 * other programs put variables there too. */
void ls_settings_warn_of_strays(void);

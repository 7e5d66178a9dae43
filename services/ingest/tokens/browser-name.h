/* What to call a browser in the list of devices. */
#pragma once

/* Such as "Firefox-on-Android-3f9a1c". @user_agent may be NULL, and none of its own text is used. The random
 * end tells like browsers apart. */
char *ls_browser_name(const char *user_agent);

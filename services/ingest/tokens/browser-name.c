#include "services/ingest/tokens/browser-name.h"

#include <glib.h>
#include <string.h>

typedef struct {
    const char *mark;
    const char *name;
} Sign;

/* Browsers also claim to be those that they descend from, so the first match counts. */
static const Sign browsers[] = {
    { "Edg", "Edge" },         { "OPR/", "Opera" },     { "SamsungBrowser/", "Samsung-Internet" },
    { "Firefox/", "Firefox" }, { "FxiOS/", "Firefox" }, { "Chrome/", "Chrome" },
    { "CriOS/", "Chrome" },    { "Safari/", "Safari" }, { "", "Browser" },
};

static const Sign systems[] = {
    { "iPhone", "-on-iPhone" },   { "iPad", "-on-iPad" },
    { "Android", "-on-Android" }, { "CrOS", "-on-ChromeOS" },
    { "Windows", "-on-Windows" }, { "Macintosh", "-on-Mac" },
    { "Linux", "-on-Linux" },     { "", "" },
};

static const char *recognise(const Sign *sign, const char *user_agent)
{
    while (!strstr(user_agent ? user_agent : "", sign->mark))
        sign++;
    return sign->name;
}

char *ls_browser_name(const char *user_agent)
{
    return g_strdup_printf("%s%s-%06x", recognise(browsers, user_agent), recognise(systems, user_agent),
                           g_random_int() & 0xffffff);
}

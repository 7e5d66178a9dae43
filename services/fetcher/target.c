#include "services/fetcher/target.h"

#include "common/url.h"

static bool keeps_credentials(const LsTarget *from, const LsTarget *to)
{
    return g_str_equal(from->authority, to->authority) && (to->secure || !from->secure);
}

LsTarget *ls_target_new(const LsTarget *from, const char *url, GError **error)
{
    g_autofree char *resolved = ls_url_resolve(from ? from->url : NULL, url, error);
    if (!resolved)
        return NULL;

    /* It is scheme://[userinfo@]authority/..., with every other "/" and "@" before the path escaped. */
    const char *start = strstr(resolved, "://") + strlen("://");
    const char *path = start + strcspn(start, "/");
    const char *at = memchr(start, '@', path - start);
    const char *authority = at ? at + 1 : start;
    const char *fragment = from && !strchr(path, '#') ? strchr(from->url, '#') : NULL;

    LsTarget *target = g_new0(LsTarget, 1);
    target->secure = g_str_has_prefix(resolved, "https:");
    target->url = g_strconcat(target->secure ? "https://" : "http://", authority, fragment, NULL);
    target->authority = g_strndup(authority, path - authority);
    target->host = ls_url_host(target->url);
    if (at)
        target->userinfo = g_strndup(start, at - start);
    else if (from && keeps_credentials(from, target))
        target->userinfo = g_strdup(from->userinfo);
    return target;
}

bool ls_target_same_request(const LsTarget *a, const LsTarget *b)
{
    size_t length = strcspn(a->url, "#");
    return length == strcspn(b->url, "#") && strncmp(a->url, b->url, length) == 0;
}

void ls_target_free(LsTarget *target)
{
    if (!target)
        return;
    g_free(target->url);
    g_free(target->authority);
    g_free(target->host);
    g_free(target->userinfo);
    g_free(target);
}

#include "services/fetcher/signs.h"

#include "common/url.h"
#include "services/fetcher/landing.h"
#include "services/fetcher/succession.h"
#include "services/fetcher/verdict.h"

/* A short link may well be meant to lead to another site's front page. */
static bool fell_back_to_index(const LsLink *link, const Ls__ContentFetched *page)
{
    g_autofree char *landed = ls_url_normalize(page->final_url, NULL);
    g_autofree char *own_host = ls_url_host(link->url_norm);
    g_autofree char *host = landed ? ls_url_host(landed) : NULL;
    return g_strcmp0(host, own_host) == 0 &&
           ls_landing_judge(link->url_norm, landed, page->title) == LS_LANDING_INDEX;
}

static LsSign sign_of_page(const LsLink *link, const Ls__ContentFetched *shown,
                           const Ls__ContentFetched *page, const char **reason)
{
    if (!shown && fell_back_to_index(link, page)) {
        *reason = LS_REDIRECTS_TO_INDEX;
        return LS_SIGN_GONE;
    }
    if (!shown || ls_succession_judge(link, shown, page) != LS_HOLD_UNRELATED)
        return LS_SIGN_THERE;
    *reason = ls_hold_reason(LS_HOLD_UNRELATED);
    /* Front pages get rewritten from end to end. */
    return ls_landing_is_index(link->url_norm) ? LS_SIGN_GUARDED : LS_SIGN_GONE;
}

LsSign ls_sign_of(const LsLink *link, const Ls__ContentFetched *shown, const LsFetchResult *result,
                  const char **reason)
{
    const LsReading *reading = result->reading;
    guint status = reading->fetched.http_status;
    *reason = reading->error;
    if (reading->outcome <= LS_OUTCOME_PARTIAL)
        return sign_of_page(link, shown, &reading->fetched, reason);
    if (reading->outcome == LS_OUTCOME_GONE)
        return LS_SIGN_GONE;
    /* A site that says when to come back is there. */
    if (result->unreachable || (reading->passing && status / 100 == 5 && result->retry_after == 0))
        return LS_SIGN_SILENT;
    /* 407 is our own proxy's answer. */
    return status == 0 || status == 407 ? LS_SIGN_NONE : LS_SIGN_GUARDED;
}

LsLife ls_life_after(const LsLink *link, LsSign sign, gint64 now, GTimeSpan patience)
{
    switch (sign) {
    case LS_SIGN_THERE:
        return LS_LIFE_ALIVE;
    case LS_SIGN_GONE:
        return LS_LIFE_DEAD;
    case LS_SIGN_GUARDED:
        return link->life == LS_LIFE_FAILING ? LS_LIFE_ALIVE : link->life;
    case LS_SIGN_SILENT:
        if (link->life == LS_LIFE_ALIVE)
            return LS_LIFE_FAILING;
        return now - link->life_since >= patience ? LS_LIFE_DEAD : link->life;
    default:
        return link->life;
    }
}

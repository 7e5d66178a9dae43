#include "subjects/feed/events.h"

#include "common/error.h"
#include "common/event-checks.h"
#include "common/event-summary.h"
#include "common/text.h"
#include "common/url.h"
#include "subjects/link/events.h"
#include "subjects/link/id.h"

#define MAX_ITEM_KEYS 16

char *ls_feed_host(const char *address)
{
    g_autofree char *url_norm = ls_url_normalize(address, NULL);
    return ls_url_host(ls_text_or(url_norm, ""));
}

/* Feeds */

static bool check_url(const char *field, const char *url, GError **error)
{
    g_autofree char *url_norm = ls_url_normalize(url, error);
    g_prefix_error(error, "%s: ", field);
    return url_norm != NULL;
}

static bool check_choices(const char *title, char *const *tags, size_t n_tags, GError **error)
{
    return (!*title || ls_check_text("title", title, LS_FEED_MAX_TITLE_BYTES, error)) &&
           ls_check_tags("tags", tags, n_tags, error);
}

static bool check_subscribed(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__FeedSubscribed *feed = LS_PAYLOAD(FeedSubscribed, event);
    return check_url("address", feed->address, error) &&
           check_choices(feed->title, feed->tags, feed->n_tags, error);
}

static char *describe_subscribed(const LsEvent *event)
{
    const Ls__FeedSubscribed *feed = LS_PAYLOAD(FeedSubscribed, event);
    g_autofree char *host = ls_feed_host(feed->address);
    return g_strconcat(ls_text_or(feed->title, host), feed->save ? ", saving each new item" : "", NULL);
}

static bool check_edited(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__FeedEdited *edit = LS_PAYLOAD(FeedEdited, event);
    return (!*edit->address || check_url("address", edit->address, error)) &&
           check_choices(edit->set_title_case ? edit->title : "", edit->tags, edit->n_tags, error);
}

static GString *begin_clause(GString *line)
{
    return g_string_append(line, line->len > 0 ? ", " : "");
}

static char *describe_edited(const LsEvent *event)
{
    const Ls__FeedEdited *edit = LS_PAYLOAD(FeedEdited, event);
    GString *line = g_string_new(*edit->address ? "a new address" : "");
    if (edit->set_title_case)
        g_string_append_printf(begin_clause(line), *edit->title ? "named “%s”" : "its own title%s",
                               edit->title);
    if (edit->set_save_case)
        g_string_append(begin_clause(line), edit->save ? "saving each new item" : "new items wait");
    if (edit->sets_tags)
        g_string_append(begin_clause(line), edit->n_tags > 0 ? "tags" : "no tags");
    for (size_t i = 0; i < edit->n_tags; i++)
        g_string_append_printf(line, " #%s", edit->tags[i]);
    return g_string_free(line, FALSE);
}

static bool check_time(const char *field, const Google__Protobuf__Timestamp *time, GError **error)
{
    return !time || ls_time_in_range(ls_timestamp_to_time(time)) ||
           ls_fail(error, LS_ERROR_INVALID, "%s: not within the years 1 to 9999", field);
}

static bool check_polled(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__FeedPolled *poll = LS_PAYLOAD(FeedPolled, event);
    return ls_check_uuid("basis", poll->basis, error) && check_time("retry_at", poll->retry_at, error) &&
           (!*poll->address || check_url("address", poll->address, error));
}

static char *describe_polled(const LsEvent *event)
{
    const Ls__FeedPolled *poll = LS_PAYLOAD(FeedPolled, event);
    if (*poll->problem)
        return g_strdup(poll->problem);
    return g_strconcat(ls_text_or(poll->title, "The feed"), " was read",
                       *poll->address ? " at a new address" : "", NULL);
}

static const char *poll_failure(const LsEvent *event)
{
    return ls_text_or(LS_PAYLOAD(FeedPolled, event)->problem, NULL);
}

static const char *const secrets[] = { "address", NULL };

LS_DESCRIBE_AS(describe_feed_unsubscribed, "no longer followed")
LS_DESCRIBE_AS(describe_feed_item_saved, "saved to the library")
LS_DESCRIBE_AS(describe_feed_item_dismissed, "taken out of the inbox")
LS_DESCRIBE_AS(describe_feed_item_restored, "put back in the inbox")

const LsEventType ls_feed_subscribed = {
    LS_EVENT_TYPE("feed.subscribed", LS_FEED, feed_subscribed, OWNER),
    .check = check_subscribed,
    .secret_fields = secrets,
    .describe = describe_subscribed,
};

const LsEventType ls_feed_edited = {
    LS_EVENT_TYPE("feed.edited", LS_FEED, feed_edited, OWNER),
    .check = check_edited,
    .secret_fields = secrets,
    .describe = describe_edited,
};

const LsEventType ls_feed_unsubscribed = {
    LS_EVENT_TYPE("feed.unsubscribed", LS_FEED, event, OWNER),
    .describe = describe_feed_unsubscribed,
};

const LsEventType ls_feed_polled = {
    LS_EVENT_TYPE("feed.polled", LS_FEED, feed_polled, OWNER),
    .check = check_polled,
    .secret_fields = secrets,
    .describe = describe_polled,
    .failure = poll_failure,
};

/* Items */

static bool check_found(const LsEvent *event, char **subject_id, GError **error)
{
    static const char *const states[] = { LS_ITEM_WAITING, LS_ITEM_SAVING, LS_ITEM_EARLIER, NULL };
    const Ls__FeedItemFound *item = LS_PAYLOAD(FeedItemFound, event);
    if (item->n_keys == 0 || item->n_keys > MAX_ITEM_KEYS)
        return ls_fail(error, LS_ERROR_INVALID, "keys: there must be from 1 to %d", MAX_ITEM_KEYS);
    for (size_t i = 0; i < item->n_keys; i++)
        if (!ls_check_feed_key("keys", "", item->keys[i], error))
            return false;
    *subject_id = g_strconcat(LS_FEED_ITEM_PREFIX, item->keys[0], NULL);
    return ls_check_feed_key("feed_id", LS_FEED_PREFIX, item->feed_id, error) &&
           check_url("url", item->url, error) && ls_check_link_id("link_id", item->link_id, error) &&
           check_time("published", item->published, error) &&
           ls_check_choice("state", item->state, states, error) &&
           ls_check_tags("tags", item->tags, item->n_tags, error);
}

static char *describe_found(const LsEvent *event)
{
    const Ls__FeedItemFound *item = LS_PAYLOAD(FeedItemFound, event);
    return *item->title ? g_strdup(item->title) : ls_url_for_public(item->url);
}

const LsEventType ls_feed_item_found = {
    LS_EVENT_TYPE("feed_item.found", LS_FEED_ITEM, feed_item_found, OWNER),
    .check = check_found,
    .describe = describe_found,
};

const LsEventType ls_feed_item_saved = {
    LS_EVENT_TYPE("feed_item.saved", LS_FEED_ITEM, event, OWNER),
    .describe = describe_feed_item_saved,
};

const LsEventType ls_feed_item_dismissed = {
    LS_EVENT_TYPE("feed_item.dismissed", LS_FEED_ITEM, event, OWNER),
    .describe = describe_feed_item_dismissed,
};

const LsEventType ls_feed_item_restored = {
    LS_EVENT_TYPE("feed_item.restored", LS_FEED_ITEM, event, OWNER),
    .describe = describe_feed_item_restored,
};

LsEvent *ls_feed_item_link(LsDraft draft, const char *found_id, const char *feed_id, const char *url,
                           const char *title, char **tags, GError **error)
{
    Ls__LinkAdded added = LS__LINK_ADDED__INIT;
    added.url = (char *)url;
    added.source_context = (char *)feed_id;
    added.page_title = (char *)title;
    added.tags = tags;
    added.n_tags = g_strv_length(tags);
    draft.type = &ls_link_added;
    draft.causation_id = found_id;
    return ls_event_new(&draft, &added.base, error);
}

bool ls_outlives_cause(const LsEvent *event)
{
    return event->type == &ls_link_added &&
           ls_is_feed_key(LS_FEED_PREFIX, LS_PAYLOAD(LinkAdded, event)->source_context);
}

/* A feed: what the user chose, and what the polls of its present address have found out. */
#include "common/text.h"
#include "subjects/any/undo.h"
#include "subjects/feed/events.h"
#include "subjects/projection.h"
#include "subjects/tags/slug.h"

typedef struct {
    const LsEvent *basis; /* that gave the address */
    const char *given;
    const char *address; /* where that has led */
    const LsEvent *last_poll;
    const LsEvent *first_success;
    const LsEvent *last_success;
    const LsEvent *first_failure; /* since then */
} Polling;

typedef struct {
    const LsEvent *first_subscription; /* even if it was undone */
    const LsEvent *subscription;
    bool subscribed;
    const char *title;
    char **tags;
    size_t n_tags;
    gint64 tagged_at;
    bool save;
    Polling polling;
    gint64 changed_at;
} Feed;

static void apply_subscribed(Feed *feed, const LsEvent *event)
{
    const Ls__FeedSubscribed *chosen = LS_PAYLOAD(FeedSubscribed, event);
    *feed = (Feed){
        feed->first_subscription,
        event,
        true,
        chosen->title,
        chosen->tags,
        chosen->n_tags,
        event->received_at,
        chosen->save,
        { event, chosen->address, chosen->address },
    };
}

static void apply_edited(Feed *feed, const LsEvent *event)
{
    const Ls__FeedEdited *edit = LS_PAYLOAD(FeedEdited, event);
    if (*edit->address)
        feed->polling = (Polling){ event, edit->address, edit->address };
    if (edit->set_title_case)
        feed->title = edit->title;
    if (edit->set_save_case)
        feed->save = edit->save;
    if (edit->sets_tags) {
        feed->tags = edit->tags;
        feed->n_tags = edit->n_tags;
        feed->tagged_at = event->received_at;
    }
}

static void apply_polled(Polling *polling, const LsEvent *event)
{
    const Ls__FeedPolled *poll = LS_PAYLOAD(FeedPolled, event);
    if (!polling->basis || !g_str_equal(poll->basis, polling->basis->id))
        return;
    polling->last_poll = event;
    if (*poll->problem) {
        polling->first_failure = polling->first_failure ? polling->first_failure : event;
        return;
    }
    polling->address = ls_text_or(poll->address, polling->address);
    polling->first_success = polling->first_success ? polling->first_success : event;
    polling->last_success = event;
    polling->first_failure = NULL;
}

static void apply(Feed *feed, const LsEvent *event)
{
    if (event->type == &ls_feed_subscribed)
        apply_subscribed(feed, event);
    else if (event->type == &ls_feed_edited)
        apply_edited(feed, event);
    else if (event->type == &ls_feed_polled)
        apply_polled(&feed->polling, event);
    else if (event->type == &ls_feed_unsubscribed)
        feed->subscribed = false;
}

static void *fold(const GPtrArray *events, const LsTagRenames *renames)
{
    Feed *feed = g_new0(Feed, 1);
    g_autoptr(GHashTable) undone = ls_undone_changes(events);
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (event->type == &ls_feed_subscribed && !feed->first_subscription)
            feed->first_subscription = event;
        if (!event->save_only && !ls_is_undone(undone, event))
            apply(feed, event);
        feed->changed_at = event->received_at;
    }
    /* Its row stays, so that subscribing again finds the items that it had. */
    if (!feed->subscription && feed->first_subscription) {
        apply_subscribed(feed, feed->first_subscription);
        feed->subscribed = false;
    }
    return feed;
}

static gint64 time_of(const LsEvent *event)
{
    return event ? event->occurred_at : LS_TIME_NONE;
}

static const Ls__FeedPolled *findings_of(const LsEvent *event)
{
    static const Ls__FeedPolled none = LS__FEED_POLLED__INIT;
    return event ? LS_PAYLOAD(FeedPolled, event) : &none;
}

static void project_polling(const Polling *polling, LsRow row)
{
    const Ls__FeedPolled *read = findings_of(polling->last_success), *last = findings_of(polling->last_poll);
    g_autofree char *given_id = ls_feed_address_id(polling->given, NULL);
    g_autofree char *address_id = ls_feed_address_id(polling->address, NULL);
    ls_row_text(row, "address", polling->address);
    ls_row_text(row, "given_id", given_id);
    ls_row_text(row, "address_id", address_id);
    ls_row_uuid(row, "basis", polling->basis->id);
    ls_row_uuid(row, "basis_correlation", polling->basis->correlation_id);
    ls_row_uuid(row, "last_poll", polling->last_poll ? polling->last_poll->id : "");
    ls_row_text(row, "own_title", read->title);
    ls_row_text(row, "site_url", read->site_url);
    ls_row_text(row, "etag", read->etag);
    ls_row_text(row, "last_modified", read->last_modified);
    ls_row_time(row, "started_at", time_of(polling->first_success));
    ls_row_time(row, "described_at", time_of(polling->last_success));
    ls_row_text(row, "problem", ls_text_or(last->problem, NULL));
    ls_row_time(row, "failing_since", time_of(polling->first_failure));
    ls_row_time(row, "retry_at", last->retry_at ? ls_timestamp_to_time(last->retry_at) : LS_TIME_NONE);
}

static void project_tags(const Feed *feed, LsRow row)
{
    g_auto(GStrv) slugs = g_new0(char *, feed->n_tags + 1);
    for (size_t i = 0; i < feed->n_tags; i++)
        slugs[i] = ls_tag_slug(feed->tags[i]);
    ls_row_texts(row, "tags", (const char *const *)feed->tags, feed->n_tags);
    ls_row_texts(row, "tag_slugs", (const char *const *)slugs, feed->n_tags);
    ls_row_time(row, "tagged_at", feed->tagged_at);
}

static void project(const void *state, LsProjection *projection)
{
    const Feed *feed = state;
    if (!feed->subscription)
        return;
    g_autofree char *host = ls_feed_host(feed->polling.address);
    const char *own_title = findings_of(feed->polling.last_success)->title;
    projection->display_name = g_strdup(ls_text_or(feed->title, ls_text_or(own_title, host)));
    LsRow row = ls_projection_row(projection, "feeds");
    ls_row_bool(row, "subscribed", feed->subscribed);
    ls_row_time(row, "subscribed_at", feed->subscription->occurred_at);
    ls_row_time(row, "changed_at", feed->changed_at);
    ls_row_uuid(row, "salt", feed->first_subscription->id);
    ls_row_text(row, "host", host);
    ls_row_text(row, "title", projection->display_name);
    ls_row_text(row, "custom_title", ls_text_or(feed->title, NULL));
    project_tags(feed, row);
    ls_row_bool(row, "save", feed->save);
    project_polling(&feed->polling, row);
}

static bool check_id(const char *field, const char *subject_id, GError **error)
{
    return ls_check_feed_key(field, LS_FEED_PREFIX, subject_id, error);
}

const LsKind ls_feed_kind = {
    .subject = LS_FEED,
    .event_types =
        LS_EVENT_TYPES(&ls_feed_subscribed, &ls_feed_edited, &ls_feed_unsubscribed, &ls_feed_polled),
    .check_id = check_id,
    .fold = fold,
    .free = g_free,
    .project = project,
    .tables = LS_TABLES("feeds"),
};

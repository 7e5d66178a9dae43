#include "subjects/link/pictures.h"

#include "common/event-summary.h"
#include "subjects/link/internal.h"
#include "subjects/projection.h"
#include "subjects/task/events.h"

static guint count_pictures(const Ls__PicturesKept *kept)
{
    guint count = 0;
    for (size_t i = 0; i < kept->n_files; i++)
        count += g_str_equal(kept->files[i]->role, LS_ROLE_PICTURE);
    return count;
}

static guint count_missed(const Ls__PicturesKept *kept)
{
    guint count = 0;
    for (size_t i = 0; i < kept->n_missed; i++)
        count += g_str_equal(kept->missed[i]->role, LS_ROLE_PICTURE);
    return count;
}

static char *describe_kept(const LsEvent *event)
{
    const Ls__PicturesKept *kept = LS_PAYLOAD(PicturesKept, event);
    guint all = count_pictures(kept) + count_missed(kept);
    return all > 0 ? g_strdup_printf("%u of %u", count_pictures(kept), all) : g_strdup("the page has none");
}

LS_DESCRIBE_AS(describe_pictures_requested, "its pictures are to be kept")

const LsEventType ls_pictures_requested = {
    LS_EVENT_TYPE("pictures.requested", "link", event, FULL),
    .describe = describe_pictures_requested,
};

const LsEventType ls_pictures_kept = {
    LS_EVENT_TYPE("pictures.kept", "link", pictures_kept, OWNER),
    .describe = describe_kept,
};

const LsEvent *ls_link_pictures(const LsLink *link)
{
    const LsEvent *last = NULL;
    for (guint i = link->events->len; i-- > 0;) {
        const LsEvent *event = link->events->pdata[i];
        if (event->type != &ls_pictures_kept)
            continue;
        if (link->page && g_str_equal(LS_PAYLOAD(PicturesKept, event)->page_id, link->page->id))
            return event;
        last = last ? last : event;
    }
    return last;
}

static const Ls__PicturesKept *kept_of(const LsLink *link)
{
    const LsEvent *event = ls_link_pictures(link);
    return event ? LS_PAYLOAD(PicturesKept, event) : NULL;
}

static const char *file_in_role(const LsLink *link, const char *role)
{
    const Ls__PicturesKept *kept = kept_of(link);
    for (size_t i = 0; kept && i < kept->n_files; i++)
        if (g_str_equal(kept->files[i]->role, role))
            return kept->files[i]->sha256;
    return NULL;
}

const char *ls_link_icon(const LsLink *link)
{
    return file_in_role(link, LS_ROLE_ICON);
}

const char *ls_link_thumbnail(const LsLink *link)
{
    return file_in_role(link, LS_ROLE_THUMBNAIL);
}

const char *ls_link_pictures_outcome(const LsLink *link)
{
    const Ls__PicturesKept *kept = kept_of(link);
    return !kept ? NULL : count_missed(kept) > 0 ? "partial" : "whole";
}

json_t *ls_link_missed_pictures(const LsLink *link)
{
    const Ls__PicturesKept *kept = kept_of(link);
    json_t *list = json_array();
    for (size_t i = 0; kept && i < kept->n_missed; i++)
        if (g_str_equal(kept->missed[i]->role, LS_ROLE_PICTURE))
            json_array_append_new(list, json_pack("{s:s, s:s}", "url", kept->missed[i]->url, "reason",
                                                  kept->missed[i]->reason));
    return list;
}

/* A page from before pictures were kept does not ask for them, so no upgrade or recovery starts a download.
 */
static bool asks_for_pictures(const LsLink *link, const LsEvent *event, bool has_had_some)
{
    if (event->type == &ls_version_restored)
        return has_had_some;
    if (event->type == &ls_link_uploaded)
        return LS_PAYLOAD(LinkUploaded, event)->wants_pictures;
    if (event->type != &ls_content_fetched)
        return event->type == &ls_pictures_requested;
    return link->kind == LS_ENTRY_LINK && LS_PAYLOAD(ContentFetched, event)->wants_pictures;
}

static bool ends(const LsWork *work, const LsEvent *event)
{
    if (event->type == &ls_link_import_cancelled)
        return g_str_equal(LS_PAYLOAD(ImportWithdrawn, event)->import_id, work->cause->correlation_id);
    bool is_result = event->type == &ls_pictures_kept && !LS_PAYLOAD(PicturesKept, event)->unfinished;
    return (is_result || g_strcmp0(ls_work_task_of(event), "pictures") == 0) &&
           ls_work_is_answered(work, event);
}

LsWork ls_link_pictures_work(const void *state)
{
    const LsLink *link = state;
    LsWork work = { 0 };
    bool has_had_some = false;
    for (guint i = 0; link->content && i < link->events->len; i++) {
        const LsEvent *event = link->events->pdata[i];
        has_had_some |= event->type == &ls_pictures_kept;
        if (asks_for_pictures(link, event, has_had_some))
            work = ls_work_caused_by(event);
        else if (work.cause && ends(&work, event) && event->type == &ls_work_deferred)
            ls_work_defer(&work, event);
        else if (work.cause && ends(&work, event))
            work = (LsWork){ 0 };
    }
    return work;
}

static void add_row(LsProjection *projection, const LsEvent *event, size_t number, const char *url,
                    const char *role, const char *sha256, const char *reason)
{
    LsRow row = ls_projection_row(projection, "link_pictures");
    ls_row_int(row, "number", (gint32)number);
    ls_row_text(row, "url", url);
    ls_row_text(row, "role", role);
    ls_row_text(row, "sha256", sha256);
    ls_row_text(row, "reason", reason);
    ls_row_time(row, "tried_at", event->occurred_at);
}

void ls_link_project_pictures(const LsLink *link, LsProjection *projection)
{
    const LsEvent *event = ls_link_pictures(link);
    if (!event)
        return;
    const Ls__PicturesKept *kept = LS_PAYLOAD(PicturesKept, event);
    for (size_t i = 0; i < kept->n_files; i++)
        if (*kept->files[i]->url)
            add_row(projection, event, i, kept->files[i]->url, kept->files[i]->role, kept->files[i]->sha256,
                    NULL);
    for (size_t i = 0; i < kept->n_missed; i++)
        add_row(projection, event, kept->n_files + i, kept->missed[i]->url, kept->missed[i]->role, NULL,
                kept->missed[i]->reason);
}

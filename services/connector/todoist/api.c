#include "services/connector/todoist/api.h"

#include "common/clock.h"
#include "common/error.h"
#include "common/text.h"

#define PAGE_SIZE "100"
#define MAX_PAGES 2000
/* The list of completed tasks takes up to three months at a time. */
#define COMPLETED_WINDOW (80 * G_TIME_SPAN_DAY)

void ls_sync_state_clear(LsSyncState *state)
{
    g_clear_pointer(&state->token, g_free);
    g_clear_pointer(&state->projects, json_decref);
}

static bool fail_strange(GError **error)
{
    return ls_fail(error, LS_ERROR_FAILED, "the answer is not Todoist's; check LIFESTREAM_TODOIST_URL");
}

static void add_tasks(json_t *tasks, const json_t *list, bool replace)
{
    size_t i;
    json_t *task;
    json_array_foreach (list, i, task) {
        const char *id = ls_json_text(task, "id");
        if (!ls_is_empty(id) && (replace || !json_object_get(tasks, id)))
            json_object_set(tasks, id, task);
    }
}

/* True if a project that we knew has another name, or none now. */
static bool update_projects(json_t *names, const json_t *list)
{
    bool changed = false;
    size_t i;
    const json_t *project;
    json_array_foreach (list, i, project) {
        const char *id = ls_text_or(ls_json_text(project, "id"), "");
        bool gone = ls_json_flag(project, "is_deleted") || ls_json_flag(project, "is_archived");
        const char *name = gone ? NULL : ls_json_text(project, "name");
        changed |= json_object_get(names, id) && g_strcmp0(name, ls_json_text(names, id)) != 0;
        json_object_set_new(names, id, ls_json_from_text(name));
    }
    return changed;
}

typedef struct {
    LsSyncState *state;
    json_t *tasks;
    bool full;
    bool projects_changed;
} Sync;

/* Were an answer without tasks taken for a full sync, every todo would count as deleted. */
static bool sync_once(LsRemote *remote, Sync *sync, const char *token, GError **error)
{
    g_autoptr(json_t) answer =
        ls_remote_post(remote, "/api/v1/sync",
                       LS_FIELDS("sync_token", token, "resource_types", "[\"items\",\"projects\"]"), error);
    if (!answer)
        return false;
    const json_t *items = json_object_get(answer, "items");
    bool full = ls_json_flag(answer, "full_sync");
    if (!ls_json_text(answer, "sync_token") || (full && !json_is_array(items)))
        return fail_strange(error);

    if (full)
        json_object_clear(sync->tasks);
    sync->full |= full;
    add_tasks(sync->tasks, items, true);
    sync->projects_changed |= update_projects(sync->state->projects, json_object_get(answer, "projects"));
    g_free(sync->state->token);
    sync->state->token = g_strdup(ls_json_text(answer, "sync_token"));
    return true;
}

json_t *ls_todoist_sync(LsRemote *remote, const LsSyncState *from, LsSyncState *to, bool *full,
                        GError **error)
{
    g_autoptr(json_t) tasks = json_object();
    *to = (LsSyncState){ .projects = from->projects ? json_copy(from->projects) : json_object() };
    Sync sync = { to, tasks };
    if (!sync_once(remote, &sync, ls_text_or(from->token, "*"), error))
        return NULL;
    /* A project's tasks are not sent again when it changes. */
    if (sync.projects_changed && !sync.full && !sync_once(remote, &sync, "*", error))
        return NULL;
    /* The full sync of a large account may be an old snapshot. */
    if (sync.full && !sync_once(remote, &sync, to->token, error))
        return NULL;
    *full = sync.full;
    return g_steal_pointer(&tasks);
}

typedef struct {
    const char *path;
    const char *key; /* of the array in each page */
    const char *since, *until, *event_types;
    gint64 stop_at; /* a page that reaches back to this event_date is the last; or LS_TIME_NONE */
} Listing;

static json_t *get_pages(LsRemote *remote, const Listing *listing, GError **error)
{
    g_autoptr(json_t) all = json_array();
    g_autofree char *cursor = NULL;
    for (int pages = 0; pages < MAX_PAGES; pages++) {
        g_autoptr(json_t) page =
            ls_remote_get(remote, listing->path,
                          LS_FIELDS("since", listing->since, "until", listing->until, "object_event_types",
                                    listing->event_types, "limit", PAGE_SIZE, "cursor", cursor),
                          error);
        if (!page)
            return NULL;
        if (json_array_extend(all, json_object_get(page, listing->key)) != 0) {
            fail_strange(error);
            return NULL;
        }
        g_free(cursor);
        cursor = g_strdup(ls_json_text(page, "next_cursor"));
        gint64 oldest = ls_json_time(json_array_get(all, json_array_size(all) - 1), "event_date");
        if (ls_is_empty(cursor) || (oldest != LS_TIME_NONE && oldest <= listing->stop_at))
            return g_steal_pointer(&all);
    }
    ls_fail(error, LS_ERROR_TOO_LARGE, "%s has more than %d pages", listing->path, MAX_PAGES);
    return NULL;
}

bool ls_todoist_add_completed(LsRemote *remote, gint64 since, json_t *tasks, GError **error)
{
    for (gint64 start = since; start < g_get_real_time() + G_TIME_SPAN_HOUR; start += COMPLETED_WINDOW) {
        LsTimeText from = ls_time_format(start);
        LsTimeText until = ls_time_format(start + COMPLETED_WINDOW);
        const Listing listing = { "/api/v1/tasks/completed/by_completion_date", "items", from.text,
                                  until.text, .stop_at = LS_TIME_NONE };
        g_autoptr(json_t) completed = get_pages(remote, &listing, error);
        if (!completed)
            return false;
        add_tasks(tasks, completed, false);
    }
    return true;
}

/* The log is walked from its newest entry, because asking for a date beyond the plan's limit is refused. */
json_t *ls_todoist_occurrences(LsRemote *remote, gint64 since, GError **error)
{
    const Listing listing = { "/api/v1/activities", "results", .event_types = "[\"item:completed\"]",
                              .stop_at = since };
    g_autoptr(json_t) entries = get_pages(remote, &listing, error);
    if (!entries)
        return NULL;
    json_t *by_task = json_object();
    size_t i;
    json_t *entry;
    json_array_foreach (entries, i, entry) {
        const char *id = ls_json_text(entry, "object_id");
        if (ls_is_empty(id) || ls_json_time(entry, "event_date") <= since ||
            !ls_json_flag(json_object_get(entry, "extra_data"), "is_recurring"))
            continue;
        if (!json_object_get(by_task, id))
            json_object_set_new(by_task, id, json_array());
        json_array_append(json_object_get(by_task, id), entry);
    }
    return by_task;
}

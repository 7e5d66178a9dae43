/* Saving and changing bookmarks. Once a write's events are known, the request's argument is the subject id
 * that its answer shows. */
#include "commands/edit.h"
#include "commands/save.h"
#include "common/error.h"
#include "common/text.h"
#include "services/ingest/commit.h"
#include "services/ingest/linkding/answers.h"
#include "services/ingest/linkding/bookmark.h"
#include "services/ingest/linkding/fields.h"
#include "services/ingest/linkding/handlers.h"
#include "services/ingest/linkding/shown.h"
#include "services/ingest/linkding/wire.h"
#include "subjects/link/events.h"

/* @answer is one of answers.h, or NULL. */
static bool commit(LsRequest *request, const char *subject_id, LsHandler answer)
{
    g_free(request->argument);
    request->argument = g_strdup(subject_id);
    return ls_request_commit_and_hand_on(request, answer);
}

/* Editing */

/* Clients send back all that they were shown. What the page or the machine said does not become the user's
 * own by that, or it could never get better. */
static void change_text(json_t *changes, const char *key, json_t *given, const char *shown)
{
    if (given && !g_str_equal(json_string_value(given), shown))
        json_object_set(changes, key, given);
}

static void change_state(json_t *changes, const json_t *entry, const json_t *fields)
{
    if (json_object_get(fields, "unread"))
        json_object_set_new(changes, "read", json_boolean(!ls_json_flag(fields, "unread")));
    json_object_set(changes, "archived", json_object_get(fields, "is_archived"));

    bool shared = ls_json_flag(fields, "shared");
    if (ls_linkding_shares() && json_object_get(fields, "shared") &&
        shared != g_str_equal(ls_json_text(entry, "visibility"), "public"))
        json_object_set_new(changes, "visibility", json_string(shared ? "public" : "private"));
}

/* For a link that was saved by other means while the form was open, and has no title yet. */
static bool lend_title(LsWrite *write, const json_t *entry, const json_t *fields, GError **error)
{
    json_t *title = json_object_get(fields, "page_title");
    if (!title || *ls_json_text(entry, "title"))
        return true;
    g_autoptr(json_t) payload = json_pack("{s:O, s:O, s:b}", "url", json_object_get(entry, "url"),
                                          "page_title", title, "skip_fetch", true);
    return ls_command_save(write, &(LsSave){ payload }, error);
}

static bool edit(LsRequest *request, const json_t *entry, const json_t *fields, LsHandler answer,
                 GError **error)
{
    g_autoptr(json_t) changes = json_object();
    change_text(changes, "title", json_object_get(fields, "title"), ls_json_text(entry, "title"));
    change_text(changes, "description", json_object_get(fields, "description"),
                ls_bookmark_description(entry));
    change_text(changes, "note", json_object_get(fields, "notes"), ls_json_text(entry, "note"));
    change_state(changes, entry, fields);
    json_object_set(changes, "tags", json_object_get(fields, "tag_names"));

    LsWrite *write = ls_request_write(request);
    return lend_title(write, entry, fields, error) &&
           ls_command_change_entry(write, entry, &ls_link_edited, changes, error) &&
           commit(request, ls_json_text(entry, "subject_id"), answer);
}

static bool check_same_page(const json_t *entry, const char *url, GError **error)
{
    g_autofree char *subject_id = ls_bookmark_link_id(url, error);
    if (!subject_id)
        return false;
    const json_t *members = json_object_get(entry, "members");
    for (size_t i = 0; i < json_array_size(members); i++)
        if (g_str_equal(ls_json_text(json_array_get(members, i), "subject_id"), subject_id))
            return true;
    return ls_fail(error, LS_ERROR_INVALID,
                   "url: cannot be changed to another page; save that as a new link");
}

static bool update(LsRequest *request, bool needs_url, GError **error)
{
    g_autoptr(json_t) entry = ls_bookmark_entry_by_id(request, error);
    g_autoptr(json_t) fields = entry ? ls_linkding_fields(request, error) : NULL;
    const char *url = ls_json_text(fields, "url");
    return fields && ((!url && !needs_url) || check_same_page(entry, url, error)) &&
           edit(request, entry, fields, ls_linkding_answer_changed, error);
}

bool ls_linkding_put(LsRequest *request, GError **error)
{
    return update(request, true, error);
}

bool ls_linkding_patch(LsRequest *request, GError **error)
{
    return update(request, false, error);
}

static bool set_archived(LsRequest *request, bool archived, GError **error)
{
    g_autoptr(json_t) entry = ls_bookmark_entry_by_id(request, error);
    g_autoptr(json_t) fields = json_pack("{s:b}", "is_archived", archived);
    return entry && edit(request, entry, fields, NULL, error);
}

bool ls_linkding_archive(LsRequest *request, GError **error)
{
    return set_archived(request, true, error);
}

bool ls_linkding_unarchive(LsRequest *request, GError **error)
{
    return set_archived(request, false, error);
}

bool ls_linkding_delete(LsRequest *request, GError **error)
{
    g_autoptr(json_t) entry = ls_bookmark_entry_by_id(request, error);
    LsWrite *write = ls_request_write(request);
    return entry && ls_command_change_entry(write, entry, &ls_link_trashed, NULL, error) &&
           commit(request, NULL, NULL);
}

/* Saving */

/* The payload of a link.added, whose keys are also an entry's. */
static json_t *added_payload(const LsRequest *request, const json_t *fields)
{
    bool shares = ls_json_flag(fields, "shared") && ls_linkding_shares() && request->caller.may_read;
    return json_pack(/* clang-format off */
        "{s:O, s:O*, s:O*, s:O*, s:O*, s:O*, s:b, s:b, s:s*}",
        "url", json_object_get(fields, "url"),
        "title", json_object_get(fields, "title"),
        "page_title", json_object_get(fields, "page_title"),
        "description", json_object_get(fields, "description"),
        "note", json_object_get(fields, "notes"),
        "tags", json_object_get(fields, "tag_names"),
        "read", !ls_json_flag(fields, "unread"),
        "archived", ls_json_flag(fields, "is_archived"),
        "visibility", shares ? "public" : NULL); /* clang-format on */
}

/* A token that may only save is shown what it sent, so it cannot tell a new link from one that was there. */
static bool answer_with_echo(LsRequest *request, GError **error)
{
    g_autoptr(json_t) fields = ls_linkding_fields(request, error);
    g_autoptr(json_t) entry = added_payload(request, fields);
    LsTimeText now = ls_time_format(g_get_real_time());
    json_object_set_new(entry, "subject_id", json_string(request->argument));
    json_object_set_new(entry, "saved_at",
                        json_string(ls_text_or(ls_json_text(fields, "date_added"), now.text)));
    json_object_set_new(entry, "modified_at", json_string(now.text));
    return ls_linkding_reply_entry(request, entry, error);
}

static bool hand_on_to_echo(LsRequest *request, GError **error)
{
    ls_request_continue(request, answer_with_echo);
    return true;
}

static bool add_link(LsWrite *write, const LsRequest *request, const json_t *fields, GError **error)
{
    g_autoptr(json_t) payload = added_payload(request, fields);
    LsSave save = { payload };
    const char *date_added = ls_json_text(fields, "date_added");
    gint64 occurred_at;
    if (date_added && ls_time_parse(date_added, &occurred_at, NULL))
        save.occurred_at = &occurred_at;
    return ls_command_save(write, &save, error);
}

/* A link comes out of the trash with its notes and tags, but to the client it is new: it must be in the list
 * that the client put it in. */
static bool reset_state(LsWrite *write, const json_t *entry, json_t *fields, GError **error)
{
    g_autoptr(json_t) fresh = json_pack("{s:b, s:b}", "is_archived", false, "shared", false);
    g_autoptr(json_t) changes = json_object();
    json_object_update(fresh, fields);
    change_state(changes, entry, fresh);
    return ls_command_change_entry(write, entry, &ls_link_edited, changes, error);
}

/* Takes out of @fields what the client only sends back from `check`. The title becomes "page_title", which
 * stands until a fetch finds one. To replace words of the user's own in @entry is an edit, whatever with. */
static void set_aside_shown(json_t *fields, const char *subject_id, const json_t *entry)
{
    if (ls_is_empty(ls_json_text(entry, "user_title")) &&
        ls_shown_as_title(subject_id, ls_json_text(fields, "title"))) {
        json_object_set(fields, "page_title", json_object_get(fields, "title"));
        json_object_del(fields, "title");
    }
    if (ls_is_empty(ls_json_text(entry, "description")) &&
        ls_shown_as_description(subject_id, ls_json_text(fields, "description")))
        json_object_del(fields, "description");
}

/* @entry is what the library has of the link that the request's argument names, or NULL. */
static bool save(LsRequest *request, json_t *fields, const json_t *entry, GError **error)
{
    g_autofree char *subject_id = g_strdup(request->argument);
    bool stands = entry && !ls_json_flag(entry, "trashed");
    set_aside_shown(fields, subject_id, stands ? entry : NULL);
    if (stands) {
        json_object_del(fields, "is_archived");
        return edit(request, entry, fields, ls_linkding_answer_changed, error);
    }
    LsWrite *write = ls_request_write(request);
    return add_link(write, request, fields, error) && (!entry || reset_state(write, entry, fields, error)) &&
           commit(request, subject_id, request->caller.may_read ? ls_linkding_answer_saved : hand_on_to_echo);
}

static void serve_saves(const LsAsker *askers, guint count, LsDb *db)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(json_t) entries = ls_linkding_entries_of(askers, count, db, &failure);
    for (guint i = 0; i < count; i++) {
        g_autoptr(json_t) fields = askers[i].data;
        const json_t *entry = json_array_get(entries, i);
        g_autoptr(GError) error = NULL;
        if (failure || !save(askers[i].request, fields, json_is_object(entry) ? entry : NULL, &error))
            ls_reply_error(askers[i].request, failure ? failure : error);
    }
}

bool ls_linkding_save(LsRequest *request, GError **error)
{
    static LsGathering saves;
    g_autoptr(json_t) fields = ls_linkding_fields(request, error);
    /* Its key goes by the request as it came, which has no argument. */
    ls_request_write(request);
    request->argument = fields ? ls_bookmark_link_id(ls_json_text(fields, "url"), error) : NULL;
    if (!request->argument)
        return false;
    return request->caller.may_read
               ? ls_gathering_join(&saves, serve_saves, request, g_steal_pointer(&fields))
               : save(request, fields, NULL, error);
}

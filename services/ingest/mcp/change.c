/* The tools that write. A page that the model has read may be steering it, so none of them changes what
 * visitors see, and `lifestream undo` takes back all that each does. */
#include "commands/edit.h"
#include "commands/save.h"
#include "common/error.h"
#include "common/ledger.h"
#include "common/text.h"
#include "common/url.h"
#include "query/entry.h"
#include "services/ingest/mcp/answer.h"
#include "services/ingest/mcp/call.h"
#include "subjects/link/events.h"
#include "subjects/link/link.h"
#include "subjects/link/named.h"

#include <string.h>

#define TITLE_BYTES 120
#define TAGS_BYTES 600
/* After this, an edit that the ledger still lacks is taken for lost. */
#define PATIENCE (5 * G_TIME_SPAN_MINUTE)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsWrite, ls_write_free)

typedef struct {
    GError *error;
    bool in_ledger;
} Outcome;

static void on_committed(const GError *error, bool in_ledger, void *outcomes)
{
    Outcome outcome = { error ? g_error_copy(error) : NULL, in_ledger };
    g_async_queue_push(outcomes, g_memdup2(&outcome, sizeof outcome));
    g_async_queue_unref(outcomes);
}

static bool commit(LsWrite *write, bool *in_ledger, GError **error)
{
    g_autoptr(GAsyncQueue) outcomes = g_async_queue_new();
    ls_write_commit(write, true, on_committed, g_async_queue_ref(outcomes));
    g_autofree Outcome *outcome = g_async_queue_pop(outcomes);
    *in_ledger = outcome->in_ledger;
    if (outcome->error)
        g_propagate_error(error, outcome->error);
    return !outcome->error;
}

static void tell_entry(const LsToolCall *call, const json_t *entry)
{
    ls_answer_title(call->out, ls_json_text(entry, "title"), TITLE_BYTES);
    ls_call_tell_states(call, entry);
    ls_answer_tags(call->out, json_object_get(entry, "tags"), TAGS_BYTES);
}

/* Commits @write, and tells what its entry is like now. */
static bool finish(const LsToolCall *call, LsWrite *write, const char *done, GError **error)
{
    bool in_ledger;
    if (!commit(write, &in_ledger, error))
        return false;
    const char *id = ls_json_text(ls_write_receipt(write), "subject_id");
    g_string_append_printf(call->out, "%s %s", done, id);
    bool shows = in_ledger && call->assistant->caller->may_read;
    g_autoptr(json_t) entry = shows ? ls_entry_load(call->assistant->db, id, LS_DETAIL_CARD, NULL) : NULL;
    tell_entry(call, entry);
    if (!in_ledger)
        g_string_append(call->out, "\nIt is stored, but may take a moment to show. Do not repeat it.");
    g_string_append_printf(call->out, "\nThe user can take this back with: lifestream undo %s",
                           ls_write_correlation_id(write));
    return true;
}

static LsWrite *new_write(const LsToolCall *call, const LsCaller *caller)
{
    return ls_write_new(
        &(LsWriteOrigin){ .service = call->assistant->service, .caller = caller, .lane = LS_LANE_LIVE });
}

/* The fold lets such a caller change nothing that visitors see, even if the ledger is behind and does not yet
 * show that an entry is shared. Nor does its save replace a title. */
static LsCaller as_saver(const LsToolCall *call)
{
    LsCaller saver = *call->assistant->caller;
    saver.access = LS_ACCESS_SAVE;
    return saver;
}

/* Answers show tags with a #, and models copy that. */
static json_t *bare_tags(const json_t *tags)
{
    json_t *names = json_array();
    for (size_t i = 0; i < json_array_size(tags); i++) {
        const char *name = json_string_value(json_array_get(tags, i));
        json_array_append_new(names, json_string(name + (*name == '#')));
    }
    return names;
}

/* Those of the arguments @names that say something. */
static json_t *take(const LsToolCall *call, const char *const *names)
{
    json_t *taken = json_object();
    for (const char *const *name = names; *name; name++) {
        json_t *value = json_object_get(call->arguments, *name);
        if (json_array_size(value) > 0)
            json_object_set_new(taken, *name, bare_tags(value));
        else if (json_is_boolean(value) || json_string_length(value) > 0)
            json_object_set(taken, *name, value);
    }
    return taken;
}

static bool check_private(const json_t *entry, GError **error)
{
    const char *visibility = ls_json_text(entry, "visibility");
    return g_str_equal(visibility, "private") ||
           ls_fail(
               error, LS_ERROR_FORBIDDEN,
               "%s is %s, and others can see it, so only the user can change its words or tags, in the app. "
               "Nothing was changed",
               ls_json_text(entry, "subject_id"), visibility);
}

/* Finds the entry that a save would add to. A token that may only save is not to learn of it. */
static bool find_saved(const LsToolCall *call, json_t **entry, GError **error)
{
    g_autofree char *url = ls_url_from_text(ls_call_text(call, "url"), error);
    g_prefix_error(error, "url: ");
    if (!url || !call->assistant->caller->may_read)
        return url != NULL;
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(ids, ls_link_id_named(url, NULL));
    g_autoptr(json_t) found = ls_entries_load(call->assistant->db, ids, LS_DETAIL_CARD, error);
    *entry = json_incref(json_array_get(found, 0));
    return found != NULL;
}

bool ls_tool_save(const LsToolCall *call, GError **error)
{
    g_autoptr(json_t) payload = take(call, (const char *const[]){ "url", "title", "note", "tags", NULL });
    g_autoptr(json_t) entry = NULL;
    if (!find_saved(call, &entry, error))
        return false;
    bool stands = entry && !ls_json_flag(entry, "trashed");
    if (stands && !json_object_get(payload, "note") && !json_object_get(payload, "tags")) {
        g_string_append_printf(call->out, "Nothing changed. It was saved already, as %s",
                               ls_json_text(entry, "subject_id"));
        tell_entry(call, entry);
        return true;
    }
    if (stands && !check_private(entry, error))
        return false;

    const LsCaller saver = as_saver(call);
    g_autoptr(LsWrite) write = new_write(call, &saver);
    return ls_command_save_object(write, payload, error) && finish(call, write,
                                                                   stands  ? "It was saved already. Added to"
                                                                   : entry ? "Took out of the trash"
                                                                           : "Saved",
                                                                   error);
}

bool ls_tool_note(const LsToolCall *call, GError **error)
{
    g_autoptr(json_t) payload = take(call, (const char *const[]){ "text", "title", "tags", NULL });
    g_autoptr(LsWrite) write = new_write(call, call->assistant->caller);
    return ls_command_write_note(write, payload, error) && finish(call, write, "Wrote the note", error);
}

static bool replace_passage(const LsToolCall *call, GString *words, GError **error)
{
    const char *old = ls_call_text(call, "old_text"), *new = ls_json_text(call->arguments, "new_text");
    if (!old && ls_is_empty(new))
        return true;
    if (!old || !new)
        return ls_fail(error, LS_ERROR_INVALID, "old_text and new_text go together; to add text, use append");
    const char *found = strstr(words->str, old);
    if (!found)
        return ls_fail(error, LS_ERROR_INVALID,
                       "old_text: not in the note. Copy it from read, without the > that begins each line. A "
                       "page's own text cannot be changed");
    if (strstr(found + 1, old))
        return ls_fail(error, LS_ERROR_INVALID,
                       "old_text: occurs more than once; give more of the words around it");
    g_string_replace(words, old, new, 1);
    return true;
}

/* The user's own words are changed by the passage, since the model may not have seen them all. */
static bool change_words(const LsToolCall *call, const json_t *entry, json_t *changes, GError **error)
{
    bool is_note = g_str_equal(ls_json_text(entry, "kind"), "note");
    const char *before = ls_json_text(entry, is_note ? "text_content" : "note");
    g_autoptr(GString) words = g_string_new(before);
    if (!replace_passage(call, words, error))
        return false;
    const char *more = ls_call_text(call, "append");
    if (more && !ls_note_is_in(words->str, more)) {
        while (words->len > 0 && words->str[words->len - 1] == '\n')
            g_string_truncate(words, words->len - 1);
        g_string_append_printf(words, "%s%s", words->len > 0 ? "\n\n" : "", more);
    }
    if (more || ls_call_text(call, "old_text"))
        json_object_set_new(changes, is_note ? "text" : "note", json_string(words->str));
    return true;
}

/* A model makes several calls at once, and each must build on the words that the last one left. */
static struct {
    GMutex turn;
    LsUuid id;
    gint64 awaited_until;
} last_edit;

static bool check_last_edit_shows(LsDb *db, GError **error)
{
    if (g_get_monotonic_time() >= last_edit.awaited_until)
        return true;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_ptr_array_add(ids, last_edit.id.text);
    g_autofree LsArrival *arrival = ls_ledger_arrivals(db, ids, error);
    return arrival &&
           (*arrival != LS_ARRIVAL_UNKNOWN ||
            ls_fail(error, LS_ERROR_TRANSIENT, "the last edit does not show yet, so nothing was changed"));
}

static void note_last_edit(const LsWrite *write)
{
    g_strlcpy(last_edit.id.text, ls_write_correlation_id(write), sizeof last_edit.id.text);
    last_edit.awaited_until = g_get_monotonic_time() + PATIENCE;
}

bool ls_tool_edit(const LsToolCall *call, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&last_edit.turn);
    if (!check_last_edit_shows(call->assistant->db, error))
        return false;

    g_autofree char *id = ls_call_entry_id(call, error);
    g_autoptr(json_t) entry = id ? ls_entry_load(call->assistant->db, id, LS_DETAIL_TEXT, error) : NULL;
    g_autoptr(json_t) changes = take(call, (const char *const[]){ "title", "add_tags", "remove_tags", NULL });
    if (!entry || !change_words(call, entry, changes, error))
        return false;
    bool could_show = json_object_size(changes) > 0;
    if (could_show && !check_private(entry, error))
        return false;
    json_object_update_new(changes, take(call, (const char *const[]){ "read", "archived", "pinned", NULL }));
    if (json_object_size(changes) == 0)
        return ls_fail(error, LS_ERROR_INVALID, "nothing to change: give at least one argument besides id");
    const LsCaller caller = could_show ? as_saver(call) : *call->assistant->caller;
    g_autoptr(LsWrite) write = new_write(call, &caller);
    if (!ls_command_change_entry(write, entry, &ls_link_edited, changes, error) ||
        !finish(call, write, "Changed", error))
        return false;
    note_last_edit(write);
    return true;
}

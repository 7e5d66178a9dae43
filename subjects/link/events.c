#include "subjects/link/events.h"

#include "common/error.h"
#include "common/event-checks.h"
#include "common/event-json.h"
#include "common/event-summary.h"
#include "common/id.h"
#include "common/text.h"
#include "common/url.h"
#include "subjects/link/edit-words.h"
#include "subjects/link/id.h"
#include "subjects/link/link.h"
#include "subjects/link/saves.h"
#include "subjects/tags/slug.h"

#include <string.h>

#define MAX_PLACE_BYTES 1000
#define MAX_MODEL_BYTES 200
#define MAX_RULE_ID_BYTES 100
#define MAX_VECTOR_BYTES 32768

static bool check_visibility(const char *visibility, GError **error)
{
    return ls_check_choice("visibility", visibility,
                           (const char *const[]){ "private", "unlisted", "public", NULL }, error);
}

bool ls_check_tags(const char *field, char *const *tags, size_t count, GError **error)
{
    if (count > LS_MAX_TAGS)
        return ls_fail(error, LS_ERROR_INVALID, "%s: more than %d", field, LS_MAX_TAGS);
    for (size_t i = 0; i < count; i++)
        if (strlen(tags[i]) > LS_TAG_MAX_BYTES)
            return ls_fail(error, LS_ERROR_INVALID, "%s: one is longer than %d bytes", field,
                           LS_TAG_MAX_BYTES);
    return true;
}

static bool check_save(const LsEvent *event, GError **error)
{
    const Ls__LinkAdded save = ls_save_of(event);
    return ls_check_tags("tags", save.tags, save.n_tags, error) &&
           (ls_is_empty(save.visibility) || check_visibility(save.visibility, error));
}

static bool check_link_added(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__LinkAdded *added = LS_PAYLOAD(LinkAdded, event);
    if (ls_is_empty(added->url))
        return ls_fail(error, LS_ERROR_INVALID, "url: missing");
    g_autofree char *url_norm = ls_url_normalize(added->url, error);
    if (!url_norm) {
        g_prefix_error(error, "url: ");
        return false;
    }
    *subject_id = g_strdup(ls_link_id(url_norm).text);
    return check_save(event, error);
}

static bool check_own_save(const LsEvent *event, char **subject_id, GError **error)
{
    g_autofree char *urn = ls_save_urn(event);
    *subject_id = g_strdup(ls_link_id(urn).text);
    return check_save(event, error);
}

static bool check_link_written(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__LinkWritten *written = LS_PAYLOAD(LinkWritten, event);
    return ls_check_uuid("note_id", written->note_id, error) && ls_note_check(written->text, error) &&
           check_own_save(event, subject_id, error);
}

static bool check_link_uploaded(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__StoredFile *file = LS_PAYLOAD(LinkUploaded, event)->file;
    if (!file || !g_str_equal(file->role, "upload"))
        return ls_fail(error, LS_ERROR_INVALID, "file: must be one with the role upload");
    return ls_check_text("name", file->name, LS_FILE_NAME_MAX_BYTES, error) &&
           check_own_save(event, subject_id, error);
}

static bool check_link_edited(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__LinkEdited *edit = LS_PAYLOAD(LinkEdited, event);
    return ls_check_tags("add_tags", edit->add_tags, edit->n_add_tags, error) &&
           ls_check_tags("remove_tags", edit->remove_tags, edit->n_remove_tags, error) &&
           (!*edit->rule_id || ls_check_text("rule_id", edit->rule_id, MAX_RULE_ID_BYTES, error)) &&
           (!edit->set_text_case || ls_note_check(edit->text, error)) &&
           (!edit->set_visibility_case || check_visibility(edit->visibility, error));
}

static bool check_progress(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__LinkProgressed *place = LS_PAYLOAD(LinkProgressed, event);
    if (!(place->progress >= 0 && place->progress <= 1))
        return ls_fail(error, LS_ERROR_INVALID, "progress: must be from 0 to 1");
    return !*place->text || ls_check_text("text", place->text, MAX_PLACE_BYTES, error);
}

static bool check_content(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__ContentFetched *content = LS_PAYLOAD(ContentFetched, event);
    static const char *const outcomes[] = { "ok", "partial", "blocked", "gone", "failed", NULL };
    for (size_t i = 0; i < content->n_sources; i++)
        if (!content->sources[i]->file)
            return ls_fail(error, LS_ERROR_INVALID, "sources: one has no file");
    return (ls_is_empty(content->outcome) || ls_check_choice("outcome", content->outcome, outcomes, error)) &&
           (ls_is_empty(content->alias_of) || ls_check_link_id("alias_of", content->alias_of, error));
}

static bool check_restoring(const LsEvent *event, char **subject_id, GError **error)
{
    return ls_check_uuid("version_id", LS_PAYLOAD(VersionRestored, event)->version_id, error);
}

static bool check_life(const LsEvent *event, char **subject_id, GError **error)
{
    return ls_check_choice("state", LS_PAYLOAD(LinkChecked, event)->state, ls_life_names, error);
}

static bool check_withdrawal(const LsEvent *event, char **subject_id, GError **error)
{
    return ls_check_uuid("import_id", LS_PAYLOAD(ImportWithdrawn, event)->import_id, error);
}

static bool check_enrichment(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__EnrichmentCompleted *enrichment = LS_PAYLOAD(EnrichmentCompleted, event);
    return ls_check_tags("tags", enrichment->tags, enrichment->n_tags, error) &&
           ls_check_tags("personal_tags", enrichment->personal_tags, enrichment->n_personal_tags, error);
}

static bool check_embedding(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__EmbeddingComputed *computed = LS_PAYLOAD(EmbeddingComputed, event);
    return ls_check_text("model", computed->model, MAX_MODEL_BYTES, error) &&
           ls_check_text("vector", computed->vector, MAX_VECTOR_BYTES, error);
}

static json_t *mark_sharing(const char *visibility, bool describes)
{
    if (!describes && (!*visibility || g_str_equal(visibility, "private")))
        return NULL;
    /* An unlisted link's address is a hash of the event that made it so, and must not be guessable. */
    g_autofree char *nonce = g_str_equal(visibility, "unlisted") ? ls_secret_new() : NULL;
    return json_pack("{s:s, s:s*}", LS_SHARES_KEY, "description", "nonce", nonce);
}

static json_t *mark_save(const LsEvent *event)
{
    return mark_sharing(ls_save_of(event).visibility, false);
}

static json_t *mark_edit(const LsEvent *event)
{
    const Ls__LinkEdited *edit = LS_PAYLOAD(LinkEdited, event);
    return *edit->rule_id ? NULL : mark_sharing(edit->visibility, edit->set_description_case != 0);
}

/* The text and the reading copy each get half the room, and whatever the other leaves of its half. */
static void cut_page(ProtobufCMessage *payload, size_t excess, GPtrArray *kept)
{
    const size_t room_for_the_flag = 2;
    Ls__ContentFetched *page = (Ls__ContentFetched *)payload;
    size_t text_length = strlen(page->text_content);
    size_t html_length = strlen(page->reading_html);
    size_t room = text_length + html_length - MIN(excess + room_for_the_flag, text_length + html_length);

    text_length = ls_text_fit(page->text_content, room - MIN(html_length, room / 2));
    size_t html_room = ls_text_fit(page->reading_html, room - text_length);
    const char *last_tag = html_room < html_length ? memrchr(page->reading_html, '<', html_room) : NULL;
    if (last_tag && !memchr(last_tag, '>', (size_t)(page->reading_html + html_room - last_tag)))
        html_room = (size_t)(last_tag - page->reading_html);

    page->text_content = g_strndup(page->text_content, text_length);
    page->reading_html = g_strndup(page->reading_html, html_room);
    g_ptr_array_add(kept, page->text_content);
    g_ptr_array_add(kept, page->reading_html);
    page->truncated = true;
}

static char *describe_save(const LsEvent *event)
{
    return ls_url_for_public(LS_PAYLOAD(LinkAdded, event)->url);
}

static char *describe_note(const LsEvent *event)
{
    const Ls__LinkWritten *written = LS_PAYLOAD(LinkWritten, event);
    return *written->title ? g_strdup(written->title) : ls_note_heading(written->text, NULL);
}

static char *describe_upload(const LsEvent *event)
{
    return g_strdup(LS_PAYLOAD(LinkUploaded, event)->file->name);
}

static char *describe_edit(const LsEvent *event)
{
    g_autoptr(json_t) edit = ls_event_payload_json(event);
    g_autofree char *words = ls_edit_words(edit);
    const char *rule = LS_PAYLOAD(LinkEdited, event)->rule_name;
    return *rule ? g_strdup_printf("%s, by the rule “%s”", words, rule) : g_steal_pointer(&words);
}

static char *describe_progress(const LsEvent *event)
{
    return g_strdup_printf("%.0f%%", 100 * LS_PAYLOAD(LinkProgressed, event)->progress);
}

static char *describe_content(const LsEvent *event)
{
    const Ls__ContentFetched *content = LS_PAYLOAD(ContentFetched, event);
    return g_strdup(ls_text_or(content->title, content->outcome));
}

static char *describe_extraction(const LsEvent *event)
{
    return g_strdup(LS_PAYLOAD(ExtractionCompleted, event)->outcome);
}

static const char *extraction_problem(const LsEvent *event)
{
    return ls_text_or(LS_PAYLOAD(ExtractionCompleted, event)->problem, NULL);
}

static char *describe_life(const LsEvent *event)
{
    return g_strdup(LS_PAYLOAD(LinkChecked, event)->state);
}

static const char *reason_for_life(const LsEvent *event)
{
    return ls_text_or(LS_PAYLOAD(LinkChecked, event)->reason, NULL);
}

static char *describe_enrichment(const LsEvent *event)
{
    const Ls__EnrichmentCompleted *enrichment = LS_PAYLOAD(EnrichmentCompleted, event);
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < enrichment->n_tags; i++)
        g_string_append_printf(list, i == 0 ? "#%s" : " #%s", enrichment->tags[i]);
    return g_string_free(list, FALSE);
}

static char *describe_embedding(const LsEvent *event)
{
    return g_strdup(LS_PAYLOAD(EmbeddingComputed, event)->model);
}

static const char *fetch_error(const LsEvent *event)
{
    const Ls__ContentFetched *content = LS_PAYLOAD(ContentFetched, event);
    return ls_text_or(content->fetch_error, ls_hold_reason(ls_hold_of(content)));
}

LS_DESCRIBE_AS(describe_link_trashed, "moved to the trash")
LS_DESCRIBE_AS(describe_link_restored, "taken out of the trash")
LS_DESCRIBE_AS(describe_link_split, "made an entry of its own")
LS_DESCRIBE_AS(describe_link_import_cancelled, "dropped the work that its import had left")
LS_DESCRIBE_AS(describe_link_import_undone, "took back what the import added")
LS_DESCRIBE_AS(describe_fetch_requested, "to be fetched again")
LS_DESCRIBE_AS(describe_version_restored, "chose the version that shows")
LS_DESCRIBE_AS(describe_enrichment_requested, "to be tagged and summarised again")
LS_DESCRIBE_AS(describe_extraction_requested, "its source is to be read again")

const LsEventType ls_link_added = {
    LS_EVENT_TYPE("link.added", "link", link_added, SAVE),
    .always_declared = true,
    .check = check_link_added,
    .payload_names_subject = true,
    .metadata = mark_save,
    .describe = describe_save,
};

const LsEventType ls_link_written = {
    LS_EVENT_TYPE("link.written", "link", link_written, SAVE),
    .check = check_link_written,
    .payload_names_subject = true,
    .metadata = mark_save,
    .describe = describe_note,
};

/* Only the owner may post one: whoever could name any stored file could then publish it. */
const LsEventType ls_link_uploaded = {
    LS_EVENT_TYPE("link.uploaded", "link", link_uploaded, OWNER),
    .check = check_link_uploaded,
    .payload_names_subject = true,
    .metadata = mark_save,
    .describe = describe_upload,
};

const LsEventType ls_link_edited = {
    LS_EVENT_TYPE("link.edited", "link", link_edited, FULL),
    .always_declared = true,
    .check = check_link_edited,
    .metadata = mark_edit,
    .describe = describe_edit,
};

const LsEventType ls_link_trashed = {
    LS_EVENT_TYPE("link.trashed", "link", event, FULL),
    .always_declared = true,
    .describe = describe_link_trashed,
};

const LsEventType ls_link_restored = {
    LS_EVENT_TYPE("link.restored", "link", event, FULL),
    .always_declared = true,
    .describe = describe_link_restored,
};

const LsEventType ls_link_split = {
    LS_EVENT_TYPE("link.split", "link", event, FULL),
    .always_declared = true,
    .describe = describe_link_split,
};

const LsEventType ls_link_progressed = {
    LS_EVENT_TYPE("link.progressed", "link", link_progressed, FULL),
    .check = check_progress,
    .describe = describe_progress,
};

const LsEventType ls_link_import_cancelled = {
    LS_EVENT_TYPE("link.import_cancelled", "link", import_withdrawn, FULL),
    .always_declared = true,
    .check = check_withdrawal,
    .describe = describe_link_import_cancelled,
};

const LsEventType ls_link_import_undone = {
    LS_EVENT_TYPE("link.import_undone", "link", import_withdrawn, FULL),
    .always_declared = true,
    .check = check_withdrawal,
    .describe = describe_link_import_undone,
};

const LsEventType ls_fetch_requested = {
    LS_EVENT_TYPE("fetch.requested", "link", event, FULL),
    .always_declared = true,
    .describe = describe_fetch_requested,
};

const LsEventType ls_content_fetched = {
    LS_EVENT_TYPE("content.fetched", "link", content_fetched, OWNER),
    .always_declared = true,
    .check = check_content,
    .long_fields = (const char *const[]){ "text_content", "reading_html", NULL },
    .shorten = cut_page,
    .describe = describe_content,
    .failure = fetch_error,
};

const LsEventType ls_extraction_requested = {
    LS_EVENT_TYPE("extraction.requested", "link", event, FULL),
    .describe = describe_extraction_requested,
};

const LsEventType ls_extraction_completed = {
    LS_EVENT_TYPE("extraction.completed", "link", extraction_completed, OWNER),
    .describe = describe_extraction,
    .failure = extraction_problem,
};

const LsEventType ls_version_restored = {
    LS_EVENT_TYPE("version.restored", "link", version_restored, FULL),
    .check = check_restoring,
    .describe = describe_version_restored,
};

const LsEventType ls_link_checked = {
    LS_EVENT_TYPE("link.checked", "link", link_checked, OWNER),
    .check = check_life,
    .describe = describe_life,
    .failure = reason_for_life,
};

const LsEventType ls_enrichment_requested = {
    LS_EVENT_TYPE("enrichment.requested", "link", event, FULL),
    .always_declared = true,
    .describe = describe_enrichment_requested,
};

const LsEventType ls_enrichment_completed = {
    LS_EVENT_TYPE("enrichment.completed", "link", enrichment_completed, OWNER),
    .always_declared = true,
    .check = check_enrichment,
    .describe = describe_enrichment,
};

const LsEventType ls_embedding_computed = {
    LS_EVENT_TYPE("embedding.computed", "link", embedding_computed, OWNER),
    .check = check_embedding,
    .describe = describe_embedding,
};

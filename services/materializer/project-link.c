#include "common/text.h"
#include "common/url.h"
#include "services/materializer/projection.h"

/* A longer name is no host, and would not fit in an index. */
#define MAX_HOST_BYTES 255

static void add_optional_text(LsRow row, const char *text)
{
    ls_row_text(row, ls_text_or(text, NULL));
}

static void add_tags(LsRow row, const LsLink *link)
{
    g_autofree const char **names = g_new(const char *, link->tags->len);
    g_autofree const char **slugs = g_new(const char *, link->tags->len);
    size_t users = 0;
    for (guint i = 0; i < link->tags->len; i++) {
        const LsLinkTag *tag = &g_array_index(link->tags, LsLinkTag, i);
        names[i] = tag->name;
        slugs[i] = tag->identity;
        users += tag->origin == LS_TAG_USER;
    }
    ls_row_texts(row, names, link->tags->len);
    ls_row_texts(row, slugs, link->tags->len);
    ls_row_texts(row, names, users);
}

static void add_link(GString *out, const LsLink *link, const char *host)
{
    LsRow row = ls_row_begin(out);
    ls_row_text(row, link->subject_id);
    ls_row_text(row, link->url);
    ls_row_text(row, link->url_norm);
    ls_row_text(row, host);
    ls_row_text(row, ls_link_status(link));
    ls_row_text(row, ls_outcome_name(link->outcome));
    ls_row_text(row, ls_link_title(link));
    ls_row_text(row, link->title);
    ls_row_text(row, link->note);
    ls_row_text(row, link->description);
    add_tags(row, link);
    ls_row_text(row, link->visibility);
    ls_row_bool(row, link->read);
    ls_row_bool(row, link->archived);
    ls_row_bool(row, link->pinned);
    ls_row_bool(row, link->trashed);
    ls_row_time(row, link->saved_at);
    ls_row_time(row, link->modified_at);
    ls_row_text(row, link->alias_of);
    ls_row_text(row, ls_link_fetch_error(link));
    ls_row_text(row, link->enrich_error);
    g_autofree char *share_key = ls_link_share_key(link);
    ls_row_text(row, share_key);
    ls_row_bool(row, ls_link_needs_approval(link));
    ls_row_double(row, link->place ? link->place->link_progressed->progress : 0);
    ls_row_text(row, link->place ? link->place->link_progressed->text : NULL);
    ls_row_time(row, link->place ? ls_event_time(link->place) : LS_TIME_NONE);
}

static void add_content(GString *out, const LsLink *link)
{
    static const Ls__ContentFetched nothing = LS__CONTENT_FETCHED__INIT;
    const Ls__ContentFetched *content = link->content ? link->content : &nothing;
    LsRow row = ls_row_begin(out);
    ls_row_text(row, link->subject_id);
    add_optional_text(row, content->final_url);
    add_optional_text(row, content->title);
    add_optional_text(row, content->text_content);
    add_optional_text(row, link->fetch_error);
    add_optional_text(row, content->reading_html);
    add_optional_text(row, content->author);
    add_optional_text(row, content->published);
    add_optional_text(row, content->site_name);
    add_optional_text(row, content->description);
    add_optional_text(row, content->canonical_url);
    add_optional_text(row, content->image_url);
    add_optional_text(row, content->media_type);
    ls_row_bigint(row, content->word_count);
    ls_row_bool(row, content->truncated);
    ls_row_bool(row, content->supplied);
}

static void add_metadata(GString *out, const LsLink *link)
{
    const Ls__EnrichmentCompleted *enrichment = link->enrichment;
    LsRow row = ls_row_begin(out);
    ls_row_text(row, link->subject_id);
    ls_row_texts(row, (const char *const *)enrichment->tags, enrichment->n_tags);
    add_optional_text(row, enrichment->summary_short);
    add_optional_text(row, enrichment->summary_long);
    add_optional_text(row, enrichment->language);
    add_optional_text(row, enrichment->model_version);
    add_optional_text(row, enrichment->input_hash);
}

static void add_work(GString *out, const LsLink *link, LsTask task, const char *host)
{
    const LsWork *work = &link->work[task];
    LsRow row = ls_row_begin(out);
    ls_row_text(row, link->subject_id);
    ls_row_text(row, ls_task_name(task));
    ls_row_text(row, ls_lane_name(work->cause->lane));
    ls_row_text(row, task == LS_TASK_FETCH ? host : "");
    ls_row_time(row, work->due_at);
    ls_row_uuid(row, work->cause->id);
    ls_row_uuid(row, work->cause->correlation_id);
    ls_row_bigint(row, work->attempts);
    ls_row_text(row, work->reason);
    ls_row_time(row, work->attempts > 0 ? work->deferred_at : LS_TIME_NONE);
}

static void add_shown_time(LsRow row, const json_t *view, const char *key)
{
    gint64 time = LS_TIME_NONE;
    ls_time_parse(ls_json_text(view, key), &time, NULL);
    ls_row_time(row, time);
}

static void add_shown_texts(LsRow row, const json_t *view, const char *key)
{
    const json_t *array = json_object_get(view, key);
    g_autofree const char **texts = g_new(const char *, json_array_size(array));
    for (size_t i = 0; i < json_array_size(array); i++)
        texts[i] = json_string_value(json_array_get(array, i));
    ls_row_texts(row, texts, json_array_size(array));
}

static void add_shared(GString *out, const LsLink *link)
{
    g_autoptr(json_t) view = ls_link_visitor_view(link);
    if (!view)
        return;
    LsRow row = ls_row_begin(out);
    ls_row_text(row, link->subject_id);
    ls_row_text(row, ls_text_or(link->alias_of, link->subject_id));
    ls_row_bool(row, ls_json_flag(view, "listed"));
    ls_row_text(row, ls_json_text(view, "share_key"));
    add_shown_time(row, view, "shared_at");
    add_shown_time(row, view, "saved_at");
    ls_row_text(row, ls_json_text(view, "url"));
    ls_row_text(row, ls_json_text(view, "title"));
    ls_row_text(row, ls_json_text(view, "summary"));
    ls_row_text(row, ls_json_text(view, "description"));
    add_shown_texts(row, view, "tags");
    add_shown_texts(row, view, "tag_identities");
}

static void add_former_saves(GString *out, const LsLink *link)
{
    g_autoptr(GArray) dates = ls_link_former_dates(link);
    for (guint i = 0; dates && i < dates->len; i++) {
        LsRow row = ls_row_begin(out);
        ls_row_text(row, link->subject_id);
        ls_row_time(row, g_array_index(dates, gint64, i));
    }
}

static void count_tags(LsState *state, const LsLink *link)
{
    for (guint i = 0; i < link->tags->len; i++) {
        const LsLinkTag *tag = &g_array_index(link->tags, LsLinkTag, i);
        g_autofree char *key = g_strconcat(tag->identity, "\n", tag->name, NULL);
        LsTagCount *count = g_hash_table_lookup(state->tag_counts, key);
        if (!count) {
            count = g_new0(LsTagCount, 1);
            g_hash_table_insert(state->tag_counts, g_steal_pointer(&key), count);
        }
        count->links[tag->origin] += state->tag_weight;
    }
}

void ls_project_link(const GPtrArray *events, LsState *state)
{
    g_autoptr(LsLink) link = ls_link_fold_renamed(events, state->renames);
    ls_state_add_subject(state, events, ls_text_or(ls_link_title(link), link->url_norm), link->visibility);
    add_former_saves(state->rows[LS_TABLE_FORMER_SAVES], link);
    if (!link->url)
        return;

    g_autofree char *host = ls_url_host(link->url_norm);
    host[ls_text_fit(host, MAX_HOST_BYTES)] = '\0';
    add_link(state->rows[LS_TABLE_LINKS], link, host);
    add_shared(state->rows[LS_TABLE_SHARED_LINKS], link);
    ls_state_add_link_words(state, link);
    if (link->outcome != LS_OUTCOME_NONE)
        add_content(state->rows[LS_TABLE_LINK_CONTENT], link);
    if (link->enrichment)
        add_metadata(state->rows[LS_TABLE_LINK_METADATA], link);
    for (LsTask task = 0; task < LS_TASKS; task++)
        if (link->work[task].cause)
            add_work(state->rows[LS_TABLE_WORK], link, task, host);
    if (!link->trashed)
        count_tags(state, link);
}

/* A link's rows. */
#include "subjects/words/rows.h"
#include "common/text.h"
#include "subjects/link/internal.h"

G_STATIC_ASSERT(G_N_ELEMENTS((LsTagCount){ 0 }.links) == LS_TAG_BUILTIN + 1);

static void add_optional_text(LsRow row, const char *column, const char *text)
{
    ls_row_text(row, column, ls_text_or(text, NULL));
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
    ls_row_texts(row, "tags", names, link->tags->len);
    ls_row_texts(row, "tag_slugs", slugs, link->tags->len);
    ls_row_texts(row, "user_tags", names, users);
}

static void add_link(LsProjection *projection, const LsLink *link)
{
    g_autofree char *host = ls_link_host(link);
    LsRow row = ls_projection_row(projection, "links");
    ls_row_text(row, "url", link->url);
    ls_row_text(row, "url_norm", link->url_norm);
    ls_row_text(row, "host", host);
    ls_row_text(row, "status", ls_link_status(link));
    ls_row_text(row, "outcome", ls_outcome_name(link->outcome));
    ls_row_text(row, "title", ls_link_title(link));
    ls_row_text(row, "user_title", link->title);
    ls_row_text(row, "note", link->note);
    ls_row_text(row, "description", link->description);
    add_tags(row, link);
    ls_row_text(row, "visibility", link->visibility);
    ls_row_bool(row, "read", link->read);
    ls_row_bool(row, "archived", link->archived);
    ls_row_bool(row, "pinned", link->pinned);
    ls_row_bool(row, "trashed", link->trashed);
    ls_row_time(row, "saved_at", link->saved_at);
    ls_row_time(row, "modified_at", link->modified_at);
    ls_row_text(row, "alias_of", link->alias_of);
    ls_row_text(row, "fetch_error", ls_link_fetch_error(link));
    ls_row_text(row, "enrich_error", link->enrich_error);
    g_autofree char *share_key = ls_link_share_key(link);
    ls_row_text(row, "share_key", share_key);
    ls_row_bool(row, "needs_approval", ls_link_needs_approval(link));
    ls_row_double(row, "progress", link->place ? LS_PAYLOAD(LinkProgressed, link->place)->progress : 0);
    ls_row_text(row, "place", link->place ? LS_PAYLOAD(LinkProgressed, link->place)->text : NULL);
    ls_row_time(row, "place_at", link->place ? ls_event_time(link->place) : LS_TIME_NONE);
}

static void add_content(LsProjection *projection, const LsLink *link)
{
    static const Ls__ContentFetched nothing = LS__CONTENT_FETCHED__INIT;
    const Ls__ContentFetched *content = link->content ? link->content : &nothing;
    LsRow row = ls_projection_row(projection, "link_content");
    add_optional_text(row, "final_url", content->final_url);
    add_optional_text(row, "title", content->title);
    ls_row_long_text(row, "text_content", link->page, content->text_content);
    add_optional_text(row, "fetch_error", link->fetch_error);
    ls_row_long_text(row, "reading_html", link->page, content->reading_html);
    add_optional_text(row, "author", content->author);
    add_optional_text(row, "published", content->published);
    add_optional_text(row, "site_name", content->site_name);
    add_optional_text(row, "description", content->description);
    add_optional_text(row, "canonical_url", content->canonical_url);
    add_optional_text(row, "image_url", content->image_url);
    add_optional_text(row, "media_type", content->media_type);
    ls_row_bigint(row, "word_count", content->word_count);
    ls_row_bool(row, "truncated", content->truncated);
    ls_row_bool(row, "supplied", content->supplied);
}

static void add_metadata(LsProjection *projection, const LsLink *link)
{
    const Ls__EnrichmentCompleted *enrichment = link->enrichment;
    LsRow row = ls_projection_row(projection, "link_metadata");
    ls_row_texts(row, "tags", (const char *const *)enrichment->tags, enrichment->n_tags);
    add_optional_text(row, "summary_short", enrichment->summary_short);
    add_optional_text(row, "summary_long", enrichment->summary_long);
    add_optional_text(row, "language", enrichment->language);
    add_optional_text(row, "model_version", enrichment->model_version);
    add_optional_text(row, "input_hash", enrichment->input_hash);
}

static void add_shown_time(LsRow row, const json_t *view, const char *key)
{
    gint64 time = LS_TIME_NONE;
    ls_time_parse(ls_json_text(view, key), &time, NULL);
    ls_row_time(row, key, time);
}

static void add_shown_texts(LsRow row, const json_t *view, const char *key)
{
    const json_t *array = json_object_get(view, key);
    g_autofree const char **texts = g_new(const char *, json_array_size(array));
    for (size_t i = 0; i < json_array_size(array); i++)
        texts[i] = json_string_value(json_array_get(array, i));
    ls_row_texts(row, key, texts, json_array_size(array));
}

static void add_shared(LsProjection *projection, const LsLink *link)
{
    g_autoptr(json_t) view = ls_link_visitor_view(link);
    if (!view)
        return;
    LsRow row = ls_projection_row(projection, "shared_links");
    ls_row_text(row, "page", ls_text_or(link->alias_of, link->subject_id));
    ls_row_bool(row, "listed", ls_json_flag(view, "listed"));
    ls_row_text(row, "share_key", ls_json_text(view, "share_key"));
    add_shown_time(row, view, "shared_at");
    add_shown_time(row, view, "saved_at");
    ls_row_text(row, "url", ls_json_text(view, "url"));
    ls_row_text(row, "title", ls_json_text(view, "title"));
    ls_row_text(row, "summary", ls_json_text(view, "summary"));
    ls_row_text(row, "description", ls_json_text(view, "description"));
    add_shown_texts(row, view, "tags");
    add_shown_texts(row, view, "tag_identities");
}

static void add_former_saves(LsProjection *projection, const LsLink *link)
{
    g_autoptr(GArray) dates = ls_link_former_dates(link);
    for (guint i = 0; dates && i < dates->len; i++) {
        LsRow row = ls_projection_row(projection, "former_saves");
        ls_row_time(row, "saved_at", g_array_index(dates, gint64, i));
    }
}

static void count_tags(LsProjection *projection, const LsLink *link)
{
    for (guint i = 0; i < link->tags->len; i++) {
        const LsLinkTag *tag = &g_array_index(link->tags, LsLinkTag, i);
        g_autofree char *key = g_strconcat(tag->identity, "\n", tag->name, NULL);
        LsTagCount *count = g_hash_table_lookup(projection->tag_counts, key);
        if (!count) {
            count = g_new0(LsTagCount, 1);
            g_hash_table_insert(projection->tag_counts, g_steal_pointer(&key), count);
        }
        count->links[tag->origin] += projection->tag_weight;
    }
}

void ls_link_project(const void *state, LsProjection *projection)
{
    const LsLink *link = state;
    projection->display_name = g_strdup(ls_text_or(ls_link_title(link), link->url_norm));
    projection->visibility = link->visibility;
    add_former_saves(projection, link);
    if (!link->url)
        return;
    add_link(projection, link);
    add_shared(projection, link);
    ls_project_link_words(link, projection);
    if (link->outcome != LS_OUTCOME_NONE)
        add_content(projection, link);
    if (link->enrichment)
        add_metadata(projection, link);
    if (!link->trashed && projection->tag_counts)
        count_tags(projection, link);
}

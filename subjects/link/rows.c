/* A link's rows. */
#include "common/text.h"
#include "subjects/link/fields.h"
#include "subjects/link/internal.h"
#include "subjects/projection.h"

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
    g_autoptr(GPtrArray) removed = ls_link_refused_tags(link);
    ls_row_texts(row, "removed_tags", (const char *const *)removed->pdata, removed->len);
}

static void add_field(LsRow row, const LsLink *link, const LsLinkField *field)
{
    const char *column = field->column ? field->column : field->key;
    g_auto(LsLinkValue) value = ls_link_value(link, field);
    switch (field->type) {
    case LS_VALUE_TEXT:
        ls_row_text(row, column, value.text);
        break;
    case LS_VALUE_LONG_TEXT:
        ls_row_long_text(row, column, link->page, value.text);
        break;
    case LS_VALUE_FLAG:
        ls_row_bool(row, column, value.flag);
        break;
    case LS_VALUE_COUNT:
        ls_row_bigint(row, column, value.number);
        break;
    case LS_VALUE_FRACTION:
        ls_row_double(row, column, value.fraction);
        break;
    case LS_VALUE_TIME:
        ls_row_time(row, column, value.number);
        break;
    }
}

/* The caller adds the columns that no card shows as they are. */
static LsRow add_part(LsProjection *projection, const char *table, const LsLink *link, LsLinkPart part)
{
    LsRow row = ls_projection_row(projection, table);
    for (const LsLinkField *field = ls_link_fields; field->key; field++)
        if (field->part == part)
            add_field(row, link, field);
    return row;
}

static void add_link(LsProjection *projection, const LsLink *link)
{
    g_autofree char *host = ls_link_host(link);
    LsRow row = add_part(projection, "links", link, LS_PART_LINK);
    ls_row_text(row, "host", host);
    ls_row_text(row, "alias_of", link->alias_of);
    add_tags(row, link);
}

static void add_content(LsProjection *projection, const LsLink *link)
{
    LsRow row = add_part(projection, "link_content", link, LS_PART_CONTENT);
    add_optional_text(row, "title", link->content ? link->content->title : NULL);
    add_optional_text(row, "fetch_error", link->fetch_error);
}

static void add_metadata(LsProjection *projection, const LsLink *link)
{
    const Ls__EnrichmentCompleted *enrichment = link->enrichment;
    LsRow row = add_part(projection, "link_metadata", link, LS_PART_ENRICHMENT);
    ls_row_texts(row, "tags", (const char *const *)enrichment->tags, enrichment->n_tags);
    ls_row_texts(row, "personal_tags", (const char *const *)enrichment->personal_tags,
                 enrichment->n_personal_tags);
    add_optional_text(row, "input_hash", enrichment->input_hash);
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
    ls_row_text(row, "page", ls_link_page(link));
    ls_row_bool(row, "listed", ls_json_flag(view, "listed"));
    ls_row_text(row, "share_key", ls_json_text(view, "share_key"));
    ls_row_time(row, "shared_at", ls_json_time(view, "shared_at"));
    ls_row_time(row, "saved_at", ls_json_time(view, "saved_at"));
    ls_row_text(row, "url", ls_json_text(view, "url"));
    ls_row_text(row, "kind", ls_json_text(view, "kind"));
    ls_row_text(row, "text", ls_json_text(view, "text"));
    ls_row_text(row, "media_type", ls_json_text(view, "media_type"));
    ls_row_text(row, "title", ls_json_text(view, "title"));
    ls_row_text(row, "summary", ls_json_text(view, "summary"));
    ls_row_text(row, "description", ls_json_text(view, "description"));
    add_shown_texts(row, view, "tags");
    add_shown_texts(row, view, "tag_identities");
    add_shown_texts(row, view, "files");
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
    ls_link_project_pictures(link, projection);
    ls_link_project_findings(link, projection);
    if (link->outcome != LS_OUTCOME_NONE)
        add_content(projection, link);
    if (link->enrichment)
        add_metadata(projection, link);
    if (!link->trashed && projection->tag_counts)
        count_tags(projection, link);
}

#include "subjects/link/numbers.h"

#include "common/event.h"
#include "subjects/link/events.h"
#include "subjects/tags/events.h"
#include "subjects/tags/slug.h"

typedef struct {
    GPtrArray *subject_ids; /* in the order of their first mention */
    GPtrArray *times;
    GPtrArray *stamps;
    GHashTable *seen;      /* a set of those ids */
    GHashTable *tag_names; /* a set; an import repeats a few names, and a slug is not free */
} Mentions;

/* Takes @subject_id. */
static void mention(Mentions *mentions, char *subject_id, const LsEvent *event)
{
    if (g_hash_table_contains(mentions->seen, subject_id)) {
        g_free(subject_id);
        return;
    }
    g_hash_table_add(mentions->seen, subject_id);
    g_ptr_array_add(mentions->subject_ids, subject_id);
    g_ptr_array_add(mentions->times, ls_db_time_text(event->occurred_at));
    g_ptr_array_add(mentions->stamps, ls_db_time_text(event->received_at));
}

static void mention_tags(Mentions *mentions, char *const *names, size_t count, const LsEvent *event)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *slug =
            g_hash_table_add(mentions->tag_names, names[i]) ? ls_tag_slug(names[i]) : NULL;
        if (slug)
            mention(mentions, g_strconcat("tag:", slug, NULL), event);
    }
}

static void find_mentions(Mentions *mentions, const LsEvent *event)
{
    if (event->type == &ls_link_added) {
        const Ls__LinkAdded *added = LS_PAYLOAD(LinkAdded, event);
        mention(mentions, g_strdup(event->subject_id), event);
        mention_tags(mentions, added->tags, added->n_tags, event);
    } else if (event->type == &ls_link_edited) {
        const Ls__LinkEdited *edit = LS_PAYLOAD(LinkEdited, event);
        mention_tags(mentions, edit->add_tags, edit->n_add_tags, event);
    } else if (event->type == &ls_enrichment_completed) {
        const Ls__EnrichmentCompleted *enrichment = LS_PAYLOAD(EnrichmentCompleted, event);
        mention_tags(mentions, enrichment->tags, enrichment->n_tags, event);
    } else if (event->type == &ls_tag_renamed) {
        mention_tags(mentions, &LS_PAYLOAD(TagRenamed, event)->to, 1, event);
    } else if (event->type == &ls_tag_created) {
        mention(mentions, g_strdup(event->subject_id), event);
    }
}

static Mentions mentions_in(const GPtrArray *events)
{
    Mentions mentions = { g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
                          g_ptr_array_new_with_free_func(g_free), g_hash_table_new(g_str_hash, g_str_equal),
                          g_hash_table_new(g_str_hash, g_str_equal) };
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, (GPtrArray *)events, NULL, NULL);
    ls_events_sort(sorted);
    for (guint i = 0; i < sorted->len; i++)
        find_mentions(&mentions, sorted->pdata[i]);
    return mentions;
}

static void clear_mentions(Mentions *mentions)
{
    g_ptr_array_unref(mentions->subject_ids);
    g_ptr_array_unref(mentions->times);
    g_ptr_array_unref(mentions->stamps);
    g_hash_table_unref(mentions->seen);
    g_hash_table_unref(mentions->tag_names);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mentions, clear_mentions)

bool ls_numbers_assign(LsDb *db, const GPtrArray *events, GError **error)
{
    g_auto(Mentions) mentions = mentions_in(events);
    if (mentions.subject_ids->len == 0)
        return true;
    g_autofree char *id_array = ls_db_list(mentions.subject_ids);
    g_autofree char *time_array = ls_db_list(mentions.times);
    g_autofree char *stamp_array = ls_db_list(mentions.stamps);
    return ls_db_do(db, "subjects/link/sql/assign-numbers", LS_PARAMS(id_array, time_array, stamp_array),
                    error);
}

bool ls_numbers_release(LsDb *db, const GPtrArray *events, const GPtrArray *subject_ids, GError **error)
{
    g_auto(Mentions) mentions = mentions_in(events);
    g_autofree char *mentioned = ls_db_list(mentions.subject_ids);
    g_autofree char *others = ls_db_list(subject_ids);
    return ls_db_do(db, "subjects/link/sql/release-numbers", LS_PARAMS(mentioned, others), error);
}

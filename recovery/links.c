/* Folds each link that a backup touches, as it is and as it would be. */
#include "common/ledger.h"
#include "recovery/internal.h"
#include "subjects/link/link.h"
#include "subjects/tags/events.h"

#include <string.h>

/* A few at a time, since small events in the backup may touch links with long pages here. */
#define FOLD_LINKS 200

/* The renamed tags, before the load or after it. */
typedef struct {
    LsTagRenames *renames;
    GTree *aliases;
} Naming;

static Naming fold_naming(const GPtrArray *events)
{
    LsTagRenames *renames = ls_tag_renames_fold(events);
    return (Naming){ renames, ls_tag_renames_aliases(renames) };
}

static void clear_naming(Naming *naming)
{
    g_tree_unref(naming->aliases);
    ls_tag_renames_free(naming->renames);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Naming, clear_naming)

/* What a visitor reads of @link, or NULL. */
static json_t *read_as_visitor(const LsLink *link, const Naming *naming)
{
    json_t *view = ls_link_visitor_view(link);
    size_t i;
    const json_t *identity;
    json_array_foreach (json_object_get(view, "tag_identities"), i, identity) {
        const LsTagAlias *alias = g_tree_lookup(naming->aliases, json_string_value(identity));
        if (alias && alias->to_name)
            json_array_set_new(json_object_get(view, "tags"), i, json_string(alias->to_name));
    }
    json_object_del(view, "tag_identities");
    return view;
}

static void judge_link(LsTrial *trial, const GPtrArray *here, const GPtrArray *arriving, const Naming *now,
                       const Naming *then)
{
    g_autoptr(GPtrArray) history = g_ptr_array_new();
    g_autoptr(LsLink) before = ls_link_fold_renamed(here ? here : history, now->renames);
    ls_trial_add_lasting(trial, here, history);
    bool told_as_erased = here && history->len < here->len;
    ls_trial_add_lasting(trial, arriving, history);
    g_autoptr(LsLink) after = ls_link_fold_renamed(history, then->renames);

    g_autoptr(json_t) seen = read_as_visitor(before, now);
    g_autoptr(json_t) visible = read_as_visitor(after, then);
    if (visible && !json_equal(seen, visible))
        ls_trial_report(trial, "published", after->subject_id, after->url,
                        json_pack("{s:s, s:O}", "visibility", after->visibility, "visible", visible));
    if (before->url && !told_as_erased && !strstr(after->note, before->note))
        ls_trial_report(trial, "overwritten", before->subject_id, before->url,
                        json_pack("{s:s}", "note", before->note));
}

static bool judge_touched(LsTrial *trial, const Naming *now, const Naming *then, GError **error)
{
    g_autoptr(GHashTable) arriving = ls_trial_arriving(trial, ls_link_added.subject);
    g_autoptr(GList) arriving_ids = g_hash_table_get_keys(arriving);
    for (const GList *id = arriving_ids; id; id = id->next)
        g_hash_table_add(trial->touched, g_strdup(id->data));

    g_autoptr(GPtrArray) touched = ls_histories_ids(trial->touched);
    for (guint from = 0; from < touched->len; from += FOLD_LINKS) {
        g_autoptr(GPtrArray) ids = g_ptr_array_new();
        for (guint i = from; i < MIN(from + FOLD_LINKS, touched->len); i++)
            g_ptr_array_add(ids, touched->pdata[i]);
        g_autoptr(GHashTable) here =
            ls_ledger_histories_of(trial->db, ids, ls_link_added.subject, LS_TIME_NONE, error);
        if (!here)
            return false;
        for (guint i = 0; i < ids->len; i++)
            judge_link(trial, g_hash_table_lookup(here, ids->pdata[i]),
                       g_hash_table_lookup(arriving, ids->pdata[i]), now, then);
    }
    return true;
}

static bool touch_shared(LsTrial *trial, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(trial->db, "recovery/sql/list-shared", LS_NO_PARAMS, error);
    for (int row = 0; row < PQntuples(rows); row++)
        g_hash_table_add(trial->touched, g_strdup(ls_db_text(rows, row, 0)));
    return rows != NULL;
}

bool ls_trial_judge_links(LsTrial *trial, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_ptr_array_add(ids, (char *)LS_TAGS_SUBJECT_ID);
    g_autoptr(GHashTable) tags =
        ls_ledger_histories_of(trial->db, ids, ls_tag_renamed.subject, LS_TIME_NONE, error);
    if (!tags)
        return false;
    g_autoptr(GHashTable) arriving = ls_trial_arriving(trial, ls_tag_renamed.subject);
    const GPtrArray *here = g_hash_table_lookup(tags, LS_TAGS_SUBJECT_ID);
    g_autoptr(GPtrArray) renames = g_ptr_array_new();
    ls_trial_add_lasting(trial, here, renames);
    bool loses_renames = here && renames->len < here->len;
    ls_trial_add_lasting(trial, g_hash_table_lookup(arriving, LS_TAGS_SUBJECT_ID), renames);
    g_auto(Naming) now = fold_naming(here);
    g_auto(Naming) then = fold_naming(renames);

    /* A rename may put a name on any link that is shared here. */
    bool names_change = loses_renames || g_hash_table_size(arriving) > 0;
    return (!names_change || touch_shared(trial, error)) && judge_touched(trial, &now, &then, error);
}

#include "services/enricher/library.h"

#include "subjects/tags/doubles.h"
#include "subjects/tags/slug.h"

#define SQL(name) "services/enricher/sql/" name

/* Whoever takes `ev` off a link that has `electric-vehicles` has nothing against that. */
static void bar_removed(LsVocabulary *vocabulary, const LsLink *link, const char *removed)
{
    for (guint i = 0; i < link->tags->len; i++) {
        if (ls_tags_are_doubles(g_array_index(link->tags, LsLinkTag, i).name, removed)) {
            ls_vocabulary_bar(vocabulary, removed);
            return;
        }
    }
    ls_vocabulary_bar_doubles(vocabulary, removed);
}

LsVocabulary *ls_library_vocabulary(LsDb *db, const LsLink *link, const GPtrArray *keys, GError **error)
{
    g_autoptr(GPtrArray) wanted = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < keys->len; i++)
        g_ptr_array_add(wanted, g_strdup(keys->pdata[i]));
    for (guint i = 0; i < link->removed_tags->len; i++)
        g_ptr_array_add(wanted, ls_tag_key(link->removed_tags->pdata[i]));
    g_autofree char *array = ls_db_list(wanted);
    g_autoptr(PGresult) rows = ls_db_run(db, SQL("find-tags"), LS_PARAMS(array, link->subject_id), error);
    if (!rows)
        return NULL;

    LsVocabulary *vocabulary = ls_vocabulary_new();
    for (int row = 0; row < PQntuples(rows); row++) {
        const char *key = ls_db_text(rows, row, 0), *name = ls_db_text(rows, row, 1);
        if (key)
            ls_vocabulary_add(vocabulary, key, name, ls_db_int(rows, row, 2));
        else
            bar_removed(vocabulary, link, name);
    }
    for (guint i = 0; i < link->removed_tags->len; i++)
        bar_removed(vocabulary, link, link->removed_tags->pdata[i]);
    return vocabulary;
}

static void offer_matches(const LsVocabulary *vocabulary, const GPtrArray *keys, LsTagOrigin origin,
                          GPtrArray *offer)
{
    for (guint i = 0; i < keys->len; i++) {
        const LsKnownTag *known = ls_vocabulary_find(vocabulary, keys->pdata[i]);
        if (known && known->origin == origin)
            ls_vocabulary_take(vocabulary, known->name, offer);
    }
}

GPtrArray *ls_library_offer(LsDb *db, const LsLink *link, const GPtrArray *nearest, const GPtrArray *keys,
                            GError **error)
{
    g_autoptr(LsVocabulary) vocabulary = ls_library_vocabulary(db, link, keys, error);
    g_autoptr(PGresult) favourites =
        vocabulary ? ls_db_run(db, SQL("favourite-tags"), LS_NO_PARAMS, error) : NULL;
    if (!favourites)
        return NULL;
    GPtrArray *offer = g_ptr_array_new_with_free_func(g_free);
    offer_matches(vocabulary, keys, LS_TAG_USER, offer);
    for (guint i = 0; i < nearest->len; i++)
        ls_vocabulary_take(vocabulary, nearest->pdata[i], offer);
    offer_matches(vocabulary, keys, LS_TAG_MODEL, offer);
    for (int row = 0; row < PQntuples(favourites); row++)
        ls_vocabulary_take(vocabulary, ls_db_text(favourites, row, 0), offer);
    return offer;
}

bool ls_library_find_answer(LsDb *db, const char *input_hash, const char *model, LsAnswer **answer,
                            GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, SQL("find-answer"), LS_PARAMS(input_hash, model), error);
    if (!rows || PQntuples(rows) == 0)
        return rows != NULL;
    *answer = ls_answer_new();
    g_auto(GStrv) tags = ls_db_strings(rows, 0, 0);
    for (char **tag = tags; *tag; tag++)
        g_ptr_array_add((*answer)->tags, g_strdup(*tag));
    (*answer)->summary_short = g_strdup(ls_db_text(rows, 0, 1));
    (*answer)->summary_long = g_strdup(ls_db_text(rows, 0, 2));
    (*answer)->language = ls_language_parse(ls_db_text(rows, 0, 3));
    return true;
}

bool ls_library_has_backlog(LsDb *db, const LsLink *link, bool *has_backlog, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, SQL("live-backlog"), LS_PARAMS(link->subject_id), error);
    *has_backlog = rows && ls_db_bool(rows, 0, 0);
    return rows != NULL;
}

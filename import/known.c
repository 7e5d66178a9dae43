#include "import/known.h"

#include "common/text.h"

/* The keys point into the results. */
struct LsKnown {
    PGresult *link_rows;
    PGresult *save_rows;
    GHashTable *links;
    GHashTable *tombstones; /* the id of each link's last */
    GHashTable *standing;   /* ids of saves, to ls_known_other_import() */
    GHashTable *withdrawn;
    GHashTable *of_this_file;
};

static void free_link(void *data)
{
    g_autofree LsKnownLink *link = data;
    g_clear_pointer(&link->annotations, g_hash_table_unref);
}

/* No UTF-8 text holds the separator. */
static char *annotation_key(const char *quote, const char *note)
{
    return g_strconcat(quote, "\xFF", note, NULL);
}

static GHashTable *index_annotations(const PGresult *rows, int row)
{
    g_auto(GStrv) quotes = ls_db_strings(rows, row, 3);
    g_auto(GStrv) notes = ls_db_strings(rows, row, 4);
    g_auto(GStrv) ids = ls_db_strings(rows, row, 5);
    GHashTable *keys = *quotes ? g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free) : NULL;
    for (size_t i = 0; quotes[i]; i++)
        g_hash_table_insert(keys, annotation_key(quotes[i], notes[i]), g_strdup(ids[i]));
    return keys;
}

static void index_rows(LsKnown *known)
{
    const PGresult *rows = known->link_rows;
    for (int row = 0; row < PQntuples(rows); row++) {
        LsKnownLink link = { ls_db_time(rows, row, 1), ls_db_bool(rows, row, 2), index_annotations(rows, row),
                             ls_db_text(rows, row, 6) };
        g_hash_table_insert(known->links, (char *)ls_db_text(rows, row, 0), g_memdup2(&link, sizeof link));
    }
    rows = known->save_rows;
    for (int row = 0; row < PQntuples(rows); row++) {
        char *id = (char *)ls_db_text(rows, row, 1);
        if (ls_db_bool(rows, row, 5))
            g_hash_table_add(known->of_this_file, id);
        if (ls_db_bool(rows, row, 2))
            g_hash_table_insert(known->tombstones, (char *)ls_db_text(rows, row, 0), id);
        else
            g_hash_table_insert(ls_db_bool(rows, row, 3) ? known->withdrawn : known->standing, id,
                                (char *)ls_db_text(rows, row, 4));
    }
}

LsKnown *ls_known_load(LsDb *db, const GPtrArray *subject_ids, const char *digest, GError **error)
{
    g_autoptr(LsKnown) known = g_new0(LsKnown, 1);
    known->links = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_link);
    known->tombstones = g_hash_table_new(g_str_hash, g_str_equal);
    known->standing = g_hash_table_new(g_str_hash, g_str_equal);
    known->withdrawn = g_hash_table_new(g_str_hash, g_str_equal);
    known->of_this_file = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *ids = ls_db_list(subject_ids);
    if (!(known->link_rows = ls_db_run(db, "import/sql/find-links", LS_PARAMS(ids), error)) ||
        !(known->save_rows = ls_db_run(db, "import/sql/find-saves", LS_PARAMS(ids, digest), error)))
        return NULL;
    index_rows(known);
    return g_steal_pointer(&known);
}

void ls_known_free(LsKnown *known)
{
    if (!known)
        return;
    g_hash_table_unref(known->links);
    g_hash_table_unref(known->tombstones);
    g_hash_table_unref(known->standing);
    g_hash_table_unref(known->withdrawn);
    g_hash_table_unref(known->of_this_file);
    PQclear(known->link_rows);
    PQclear(known->save_rows);
    g_free(known);
}

const LsKnownLink *ls_known_link(const LsKnown *known, const char *subject_id)
{
    return g_hash_table_lookup(known->links, subject_id);
}

const char *ls_known_annotation(const LsKnownLink *link, const char *quote, const char *note)
{
    g_autofree char *key = link && link->annotations ? annotation_key(quote, note) : NULL;
    return key ? g_hash_table_lookup(link->annotations, key) : NULL;
}

bool ls_known_save_id(const LsKnown *known, const char *subject_id, const char *content, LsUuid *id)
{
    const char *tombstone = ls_text_or(g_hash_table_lookup(known->tombstones, subject_id), "");
    *id = ls_uuid_derive("import", tombstone, content, NULL);
    while (g_hash_table_contains(known->withdrawn, id->text))
        *id = ls_uuid_derive(id->text, "again", NULL);
    return g_hash_table_contains(known->standing, id->text);
}

bool ls_known_is_of_this_file(const LsKnown *known, const char *id)
{
    return g_hash_table_contains(known->of_this_file, id);
}

const char *ls_known_other_import(const LsKnown *known, const char *id)
{
    return g_hash_table_lookup(known->standing, id);
}

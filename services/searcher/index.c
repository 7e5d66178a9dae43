#include "services/searcher/index.h"

#include "subjects/link/meaning.h"
#include "subjects/words/stem.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>
#include <xxhash.h>

#define FORMAT 1
#define FEW_TOKENS 100000

static void create(LsStore *store, const char *model, gint64 born_at)
{
    g_autoptr(GBytes) sql =
        g_resources_lookup_data("/lifestream/services/searcher/sql/create-index.sql", 0, NULL);
    ls_store_run(store, "begin");
    ls_store_run(store, g_bytes_get_data(sql, NULL));
    ls_store_set_number(store, "format", FORMAT);
    ls_store_set(store, "release", LS_VERSION);
    ls_store_set(store, "model", model);
    ls_store_set_number(store, "born_at", born_at);
    ls_store_run(store, "commit");
}

LsIndex *ls_index_open(const char *path, const char *model, gint64 born_at)
{
    LsStore *store = ls_store_open(path);
    LsIndex *index = g_new(LsIndex, 1);
    *index = (LsIndex){ g_strdup(path), store, ls_postings_attach(store) };
    if (ls_store_get_number(store, "format") == 0)
        create(store, model, born_at);
    if (ls_store_get_number(store, "format") != FORMAT && !store->failure) {
        store->failure = g_strdup("it has another format");
        store->is_damaged = true;
    }
    g_autofree char *release = ls_store_get(store, "release");
    index->is_of_another_release = g_strcmp0(release, LS_VERSION) != 0;
    index->model = ls_store_get(store, "model");
    index->last_event = ls_store_get(store, "last_event");
    index->position = ls_store_get_number(store, "position");
    index->ledger_created_at = ls_store_get_number(store, "ledger_created_at");
    index->born_at = ls_store_get_number(store, "born_at");
    index->has_forgotten = ls_store_get_number(store, "has_forgotten");
    index->live_tokens = ls_store_get_number(store, "live_tokens");
    index->dead_tokens = ls_store_get_number(store, "dead_tokens");
    index->unembedded = ls_store_get_number(store, "unembedded");
    return index;
}

static void unload(LsIndex *index)
{
    g_clear_pointer(&index->items, ls_items_free);
    g_clear_pointer(&index->vocabulary, ls_vocabulary_free);
    g_clear_pointer(&index->vectors, ls_vectors_free);
}

void ls_index_close(LsIndex *index)
{
    unload(index);
    ls_store_close(index->store);
    g_free(index->postings);
    g_free(index->path);
    g_free(index->model);
    g_free(index->last_event);
    g_free(index);
}

void ls_index_remove(const char *path)
{
    static const char *const endings[] = { "-wal", "-journal", "" };
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *file = g_strconcat(path, endings[i], NULL);
        g_remove(file);
    }
}

void ls_index_wake(LsIndex *index)
{
    if (index->items)
        return;
    index->items = ls_items_load(index->store);
    index->vocabulary = ls_vocabulary_load(index->store);
}

LsVectors *ls_index_vectors(LsIndex *index)
{
    if (!index->vectors)
        index->vectors = ls_vectors_load(index->store);
    return index->vectors;
}

void ls_index_rest(LsIndex *index)
{
    unload(index);
    ls_store_run(index->store,
                 "pragma incremental_vacuum; pragma wal_checkpoint(truncate); pragma shrink_memory");
}

void ls_index_begin(LsIndex *index)
{
    ls_store_run(index->store, "begin");
}

void ls_index_commit(LsIndex *index)
{
    LsStore *store = index->store;
    if (index->items) {
        ls_vocabulary_save(index->vocabulary, store);
        ls_store_set_number(store, "rows", index->items->next_row);
    }
    ls_store_set(store, "last_event", index->last_event);
    ls_store_set_number(store, "ledger_created_at", index->ledger_created_at);
    ls_store_set_number(store, "position", index->position);
    ls_store_set_number(store, "has_forgotten", index->has_forgotten);
    ls_store_set_number(store, "live_tokens", index->live_tokens);
    ls_store_set_number(store, "dead_tokens", index->dead_tokens);
    ls_store_set_number(store, "unembedded", index->unembedded);
    ls_store_run(store, "commit");
}

static guint64 add_to_digest(guint64 digest, const char *text)
{
    return XXH3_64bits_withSeed(text, strlen(text), digest) | 1;
}

/* These are 0 for a part that is not there. */
static guint64 digest_of_head(const LsSearchable *searchable)
{
    guint64 digest = 0;
    for (guint i = 0; searchable && i < searchable->texts->len; i++) {
        const LsFieldText *part = &g_array_index(searchable->texts, LsFieldText, i);
        if (part->field != LS_FIELD_TEXT)
            digest = add_to_digest(digest + part->field, part->text);
    }
    for (guint i = 0; searchable && i < searchable->facets->len; i++)
        digest = add_to_digest(digest, searchable->facets->pdata[i]);
    return digest;
}

static guint64 digest_of_page(const LsSearchable *searchable)
{
    return searchable && searchable->page ? add_to_digest(0, searchable->page->id) : 0;
}

bool ls_index_lacks_page(const LsIndex *index, guint32 number, const LsSearchable *searchable)
{
    guint64 digest = digest_of_page(searchable);
    return digest != 0 && digest != ls_item(index->items, number)->page.digest;
}

static void put_part(LsIndex *index, guint32 number, const LsSearchable *searchable, bool is_page)
{
    LsItem *item = ls_item(index->items, number);
    LsItemPart *part = is_page ? &item->page : &item->head;
    guint64 digest = is_page ? digest_of_page(searchable) : digest_of_head(searchable);
    if (digest == part->digest)
        return;
    index->dead_tokens += part->tokens;
    index->live_tokens -= part->tokens;
    *part = (LsItemPart){ digest };
    if (digest == 0)
        return;
    part->row = index->items->next_row++;
    part->tokens = ls_postings_add(index->postings, index->vocabulary, part->row, searchable, is_page);
    index->live_tokens += part->tokens;
}

static void put_vector(LsIndex *index, guint32 number, const LsSearchable *searchable)
{
    LsItem *item = ls_item(index->items, number);
    const LsMeaning *meaning = searchable ? searchable->meaning : NULL;
    bool is_current = false;
    g_autoptr(GBytes) vector = meaning ? ls_meaning_find(meaning, index->model, &is_current) : NULL;
    if (vector || item->vector != LS_VECTOR_UNWANTED)
        ls_vectors_set(index->vectors, index->store, number, vector);
    index->unembedded -= item->vector == LS_VECTOR_WANTED;
    item->vector = !meaning ? LS_VECTOR_UNWANTED : is_current ? LS_VECTOR_CURRENT : LS_VECTOR_WANTED;
    index->unembedded += item->vector == LS_VECTOR_WANTED;
}

void ls_index_put(LsIndex *index, guint32 number, const LsSearchable *searchable, gint64 seen)
{
    guint32 belongs_to = searchable && searchable->belongs_to
                             ? ls_items_claim(index->items, index->store, "link", searchable->belongs_to)
                             : 0;
    put_part(index, number, searchable, false);
    put_part(index, number, searchable, true);
    if (index->model)
        put_vector(index, number, searchable);

    LsItem *item = ls_item(index->items, number);
    item->exists = searchable != NULL;
    item->belongs_to = belongs_to;
    item->seen = seen;
    if (searchable) {
        item->states = searchable->states;
        item->language = (guint8)(searchable->language - ls_stem_languages);
        item->saved_at = searchable->saved_at;
        item->modified_at = searchable->modified_at;
    }
    ls_items_save(index->items, index->store, number);
}

bool ls_index_is_bloated(const LsIndex *index)
{
    return index->dead_tokens > MAX(index->live_tokens / 2, FEW_TOKENS);
}

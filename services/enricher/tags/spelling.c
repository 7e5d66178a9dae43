#include "services/enricher/tags/spelling.h"

#include "common/text.h"
#include "subjects/tags/doubles.h"
#include "subjects/tags/slug.h"

#include <string.h>

#define SEARCHED_BYTES 20000

/* Whether the page has both, as in "Customer relationship management (CRM)". */
static bool page_abbreviates(const LsLink *link, const char *phrase, const char *abbreviation)
{
    g_autofree char *initials = ls_tag_initials(phrase);
    g_autofree char *letters = ls_tag_letters(abbreviation);
    if (!link->content || g_strcmp0(initials, letters) != 0)
        return false;
    const char *text = link->content->text_content;
    g_autofree char *page =
        g_strdup_printf("%s %.*s", link->content->title, (int)ls_text_fit(text, SEARCHED_BYTES), text);
    g_autofree char *capitals = g_utf8_strup(initials, -1);
    g_autofree char *escaped = g_regex_escape_string(capitals, -1);
    g_autofree char *as_word = g_strconcat("\\b", escaped, "s?\\b", NULL);
    g_autofree char *slugged = ls_tag_slug(page);
    g_autofree char *key = ls_tag_key(phrase);
    return strstr(slugged, key) && g_regex_match_simple(as_word, page, 0, 0);
}

static bool are_one(const LsLink *link, const char *one, const char *other)
{
    return ls_tags_are_doubles(one, other) || page_abbreviates(link, one, other) ||
           page_abbreviates(link, other, one);
}

static PGresult *find_doubles(LsDb *db, const GPtrArray *names, GError **error)
{
    g_autoptr(GPtrArray) letters = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) short_names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < names->len; i++) {
        g_ptr_array_extend_and_steal(letters, ls_tag_doubles(names->pdata[i]));
        char *initials = ls_tag_initials(names->pdata[i]);
        g_ptr_array_add(initials ? letters : short_names,
                        initials ? initials : ls_tag_letters(names->pdata[i]));
    }
    g_autofree char *letters_array = ls_db_list(letters);
    g_autofree char *initials_array = ls_db_list(short_names);
    return ls_db_run(db, "services/enricher/tags/sql/find-doubles", LS_PARAMS(letters_array, initials_array),
                     error);
}

static void respell(const LsLink *link, const GPtrArray *names, guint index, const PGresult *rows,
                    LsVocabulary *vocabulary)
{
    const char *name = names->pdata[index];
    g_autofree char *key = ls_tag_key(name);
    const LsKnownTag *known = ls_vocabulary_find(vocabulary, key);
    if (known && known->origin == LS_TAG_USER) /* who may well keep two such tags apart */
        return;
    for (int row = 0; row < PQntuples(rows); row++) {
        if (are_one(link, name, ls_db_text(rows, row, 0))) {
            ls_vocabulary_respell(vocabulary, key, ls_db_text(rows, row, 1), ls_db_int(rows, row, 2));
            return;
        }
    }
    for (guint i = 0; i < index; i++) {
        if (are_one(link, name, names->pdata[i])) {
            ls_vocabulary_respell(vocabulary, key, names->pdata[i], LS_TAG_BUILTIN);
            return;
        }
    }
}

bool ls_respell_doubles(LsDb *db, const LsLink *link, const GPtrArray *names, LsVocabulary *vocabulary,
                        GError **error)
{
    g_autoptr(PGresult) rows = find_doubles(db, names, error);
    for (guint i = 0; rows && i < names->len; i++)
        respell(link, names, i, rows, vocabulary);
    return rows != NULL;
}

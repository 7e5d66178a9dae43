#include "query/pictures.h"

#include "subjects/link/pictures.h"

enum {
    USUAL_PICTURE_BYTES = 50 * 1000, /* until the library has enough of its own to go by */
    ENOUGH_PICTURES = 200,
    THUMBNAIL_BYTES = 5 * 1000,
};

json_t *ls_entry_pictures(const json_t *entry)
{
    json_t *pictures = json_object();
    size_t i;
    json_t *file;
    json_array_foreach (json_object_get(entry, "files"), i, file)
        if (g_strcmp0(ls_json_text(file, "role"), LS_ROLE_PICTURE) == 0 && ls_json_text(file, "url"))
            json_object_set(pictures, ls_json_text(file, "url"), file);
    return pictures;
}

PGresult *ls_pictures_lacking(LsDb *db, GError **error)
{
    return ls_db_run(db, "query/sql/lacking-pictures", LS_NO_PARAMS, error);
}

json_t *ls_pictures_estimate(LsDb *db, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, "query/sql/estimate-pictures",
                                         LS_PARAMS(ls_db_number(LS_PAGE_MAX_PICTURES).text), error);
    if (!rows)
        return NULL;
    g_autoptr(json_t) found = ls_db_row_json(rows, 0);
    double links = (double)ls_json_int(found, "links");
    double pictures = links * ls_json_number(found, "pictures_each");
    double size = ls_json_int(found, "kept") >= ENOUGH_PICTURES ? ls_json_number(found, "kept_size")
                                                                : USUAL_PICTURE_BYTES;
    return json_pack("{s:I, s:I, s:I}", "links", (json_int_t)links, "pictures", (json_int_t)(pictures + 0.5),
                     "bytes", (json_int_t)(pictures * size + MIN(links, pictures) * THUMBNAIL_BYTES));
}

#include "query/listens/list.h"

#include "subjects/listen/listen.h"

json_t *ls_listens_list(LsDb *db, const LsListenFilter *filter, const LsPaging *paging, GError **error)
{
    g_autofree char *artist_id = filter->artist ? ls_artist_id(filter->artist) : NULL;
    g_autofree char *since = ls_db_time_text(filter->since);
    g_autofree char *until = ls_db_time_text(filter->until);
    return ls_page_query(db, "query/listens/sql/list", LS_PARAMS(filter->subject_id, artist_id, since, until),
                         paging, error);
}

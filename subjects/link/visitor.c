/* What visitors see of a link. */
#include "common/id.h"
#include "common/json.h"
#include "common/text.h"
#include "common/url.h"
#include "subjects/files.h"
#include "subjects/link/internal.h"
#include "subjects/link/public-title.h"

#define SHARE_KEY_DIGITS 32

char *ls_link_share_key(const LsLink *link)
{
    const LsEvent *event = link->shared_by;
    return event ? g_strndup(ls_digest(event->bytes, event->length).text, SHARE_KEY_DIGITS) : NULL;
}

static bool page_is_withheld(const LsLink *link)
{
    return link->content && link->content->supplied && !link->approved;
}

bool ls_link_needs_approval(const LsLink *link)
{
    for (guint i = 0; i < link->tags->len; i++)
        if (g_array_index(link->tags, LsLinkTag, i).withheld)
            return true;
    return page_is_withheld(link);
}

static char *title_for(const LsLink *link, const char *url)
{
    if (link->kind != LS_ENTRY_LINK)
        return g_strdup(ls_link_title(link));
    const char *title = page_is_withheld(link) ? link->title : ls_link_title(link);
    return ls_title_for_public(ls_text_or(title, url));
}

/* Visitors see nothing of a page's copy, so none of its pictures either. NULL if there are none. */
static json_t *shared_files(const LsLink *link)
{
    g_autoptr(GPtrArray) files = ls_subject_files(link->events);
    g_autoptr(json_t) names = json_array();
    for (guint i = 0; i < files->len; i++) {
        const LsFile *file = files->pdata[i];
        if (g_str_equal(file->role, "upload"))
            json_array_append_new(names, json_string(file->sha256));
    }
    return json_array_size(names) > 0 ? g_steal_pointer(&names) : NULL;
}

/* Sharing a note is showing its text, which also stands in for the summary: that may be of an earlier one. */
static const char *summary_for(const LsLink *link)
{
    if (link->kind == LS_ENTRY_NOTE)
        return link->content->description;
    return link->enrichment && !page_is_withheld(link) ? link->enrichment->summary_short : "";
}

json_t *ls_link_visitor_view(const LsLink *link)
{
    if (!link->url || link->trashed || !link->shared_by)
        return NULL;
    json_t *names = json_array();
    json_t *identities = json_array();
    for (guint i = 0; i < link->tags->len; i++) {
        const LsLinkTag *tag = &g_array_index(link->tags, LsLinkTag, i);
        if (tag->withheld || tag->personal || tag->findings ||
            (tag->origin != LS_TAG_USER && page_is_withheld(link)))
            continue;
        json_array_append_new(names, json_string(tag->name));
        json_array_append_new(identities, json_string(tag->identity));
    }
    g_autofree char *key = ls_link_share_key(link);
    g_autofree char *url =
        link->kind == LS_ENTRY_LINK ? ls_url_for_public(link->url) : g_strconcat(LS_SHARED_PATH, key, NULL);
    g_autofree char *title = title_for(link, url);
    return json_pack(
        "{s:s, s:s*, s:s*, s:b, s:s, s:o, s:o, s:s, s:s, s:s, s:s, s:o, s:o, s:o*}", /* clang-format off */
        "kind", ls_entry_kind_name(link->kind),
        "text", link->kind == LS_ENTRY_NOTE ? link->content->text_content : NULL,
        "media_type", link->upload ? link->upload->media_type : NULL,
        "listed", g_str_equal(link->visibility, "public"),
        "share_key", key,
        "shared_at", ls_json_from_time(ls_event_time(link->shared_by)),
        "saved_at", ls_json_from_time(link->saved_at),
        "url", url,
        "title", title,
        "summary", summary_for(link),
        "description", link->shares_description ? link->description : "",
        "tags", names,
        "tag_identities", identities,
        "files", shared_files(link)); /* clang-format on */
}

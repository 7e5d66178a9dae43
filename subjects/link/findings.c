#include "subjects/link/findings.h"

#include "common/error.h"
#include "common/event-checks.h"
#include "common/text.h"
#include "common/url.h"
#include "subjects/link/internal.h"
#include "subjects/projection.h"

#include <string.h>

#define MAX_AGENT_BYTES 100
#define MAX_TITLE_BYTES 500
#define MAX_TEXT_BYTES 50000

static bool check_findings(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__FindingsReported *found = LS_PAYLOAD(FindingsReported, event);
    g_autofree char *url_norm = *found->url ? ls_url_normalize(found->url, NULL) : NULL;
    if (*found->url && !url_norm)
        return ls_fail(error, LS_ERROR_INVALID, "url: must be an http or https address");
    return ls_check_text("agent", found->agent, MAX_AGENT_BYTES, error) &&
           (!*found->title || ls_check_text("title", found->title, MAX_TITLE_BYTES, error)) &&
           (!*found->text || ls_check_text("text", found->text, MAX_TEXT_BYTES, error)) &&
           ls_check_tags("tags", found->tags, found->n_tags, error);
}

static char *describe_findings(const LsEvent *event)
{
    const Ls__FindingsReported *found = LS_PAYLOAD(FindingsReported, event);
    return g_strconcat(found->agent, *found->title ? ": " : "", found->title, NULL);
}

const LsEventType ls_findings_reported = {
    LS_EVENT_TYPE("findings.reported", "link", findings_reported, FULL),
    .check = check_findings,
    .describe = describe_findings,
};

void ls_link_apply_findings(LsLink *link, const LsEvent *event)
{
    const Ls__FindingsReported *found = LS_PAYLOAD(FindingsReported, event);
    if (!link->findings)
        link->findings = g_tree_new((GCompareFunc)strcmp);
    if (*found->title || *found->text || *found->url || found->n_tags > 0)
        g_tree_insert(link->findings, found->agent, (LsEvent *)event);
    else
        g_tree_remove(link->findings, found->agent);
}

GPtrArray *ls_link_findings(const LsLink *link)
{
    GPtrArray *events = g_ptr_array_new();
    for (GTreeNode *node = link->findings ? g_tree_node_first(link->findings) : NULL; node;
         node = g_tree_node_next(node))
        g_ptr_array_add(events, g_tree_node_value(node));
    return events;
}

json_t *ls_link_findings_json(const LsLink *link)
{
    g_autoptr(GPtrArray) events = ls_link_findings(link);
    json_t *items = json_array();
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        const Ls__FindingsReported *found = LS_PAYLOAD(FindingsReported, event);
        json_array_append_new(
            items, json_pack("{s:s, s:s, s:s, s:s?, s:o, s:o}", /* clang-format off */
            "agent", found->agent,
            "title", found->title,
            "text", found->text,
            "url", ls_text_or(found->url, NULL),
            "tags", ls_json_from_strings((const char *const *)found->tags, found->n_tags),
            "reported_at", ls_json_from_time(ls_event_time(event)))); /* clang-format on */
    }
    return items;
}

/* Findings' tags come last, and in the order of the findings, so one pass over them serves all rows. */
void ls_link_project_findings(const LsLink *link, LsProjection *projection)
{
    g_autoptr(GPtrArray) events = ls_link_findings(link);
    guint tag = 0;
    while (tag < link->tags->len && !g_array_index(link->tags, LsLinkTag, tag).findings)
        tag++;
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        const Ls__FindingsReported *found = LS_PAYLOAD(FindingsReported, event);
        guint first_tag = tag;
        while (tag < link->tags->len && g_array_index(link->tags, LsLinkTag, tag).findings == event)
            tag++;
        LsRow row = ls_projection_row(projection, "link_findings");
        ls_row_text(row, "agent", found->agent);
        ls_row_text(row, "title", found->title);
        ls_row_text(row, "text", found->text);
        ls_row_text(row, "url", ls_text_or(found->url, NULL));
        ls_row_texts(row, "tags", (const char *const *)found->tags, found->n_tags);
        ls_row_int(row, "tags_shown", (gint32)(tag - first_tag));
        ls_row_time(row, "reported_at", ls_event_time(event));
    }
}

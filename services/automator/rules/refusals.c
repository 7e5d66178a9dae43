#include "services/automator/rules/refusals.h"

#include "common/id.h"
#include "subjects/link/ruled.h"
#include "subjects/tags/slug.h"

static bool is_refused(const LsFoldedEntry *entry, const char *slug)
{
    for (guint i = 0; i < entry->links->len; i++)
        if (ls_link_refuses_tag(entry->links->pdata[i], slug))
            return true;
    return false;
}

/* The link that refuses a tag is offered it all the same, so that the rule's turn is on record. */
GPtrArray *ls_refusals_filter(const LsFoldedEntry *entry, const LsLink *link, const Ls__LinkEdited *edit)
{
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < edit->n_add_tags; i++) {
        g_autofree char *slug = entry->links->len > 1 ? ls_tag_slug(edit->add_tags[i]) : NULL;
        if (!slug || !is_refused(entry, slug) || ls_link_refuses_tag(link, slug))
            g_ptr_array_add(names, edit->add_tags[i]);
    }
    return names;
}

/* It is an effect of the edit that gave the tag, and so is undone with that. */
static LsEvent *take_back(const LsLink *link, const LsEvent *given, const char *slug, gint64 stamp)
{
    const Ls__LinkEdited *gift = LS_PAYLOAD(LinkEdited, given);
    Ls__LinkEdited edit = LS__LINK_EDITED__INIT;
    edit.rule_id = gift->rule_id;
    edit.rule_name = gift->rule_name;
    edit.remove_tags = (char **)&slug;
    edit.n_remove_tags = 1;
    const LsEvent *latest = link->events->pdata[link->events->len - 1];
    LsUuid id = ls_uuid_derive(given->id, "taken back", slug, NULL);
    const LsDraft draft = {
        .type = &ls_link_edited,
        .id = id.text,
        .subject_id = link->subject_id,
        .source = given->source,
        .correlation_id = given->correlation_id,
        .causation_id = given->id,
        .received_at = MAX(stamp, latest->received_at + 1),
        .lane = given->lane,
    };
    return ls_event_new(&draft, &edit.base, NULL);
}

void ls_refusals_enforce(const LsFoldedEntry *entry, gint64 stamp, GPtrArray *edits)
{
    for (guint i = 0; entry->links->len > 1 && i < entry->links->len; i++) {
        const LsLink *link = entry->links->pdata[i];
        for (guint j = 0; j < link->tags->len; j++) {
            const LsLinkTag *tag = &g_array_index(link->tags, LsLinkTag, j);
            const LsEvent *given = ls_link_tag_rule_edit(link, tag);
            const char *slug = ls_tag_identity_at(entry->renames, tag->identity, G_MAXINT64);
            LsEvent *edit = given && is_refused(entry, slug) ? take_back(link, given, slug, stamp) : NULL;
            if (edit)
                g_ptr_array_add(edits, edit);
        }
    }
}

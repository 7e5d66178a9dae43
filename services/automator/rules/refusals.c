#include "services/automator/rules/refusals.h"

#include "common/id.h"
#include "subjects/link/ruled.h"
#include "subjects/tags/slug.h"

static const LsEvent *find_refusal(const LsFoldedEntry *entry, const char *slug)
{
    for (guint i = 0; i < entry->links->len; i++) {
        const LsEvent *refusal = ls_link_tag_refusal(entry->links->pdata[i], slug);
        if (refusal)
            return refusal;
    }
    return NULL;
}

/* The link that refuses a tag is offered it all the same, so that the rule's turn is on record. */
GPtrArray *ls_refusals_filter(const LsFoldedEntry *entry, const LsLink *link, const Ls__LinkEdited *edit)
{
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < edit->n_add_tags; i++) {
        g_autofree char *slug = entry->links->len > 1 ? ls_tag_slug(edit->add_tags[i]) : NULL;
        if (!slug || !find_refusal(entry, slug) || ls_link_tag_refusal(link, slug))
            g_ptr_array_add(names, edit->add_tags[i]);
    }
    return names;
}

/* @cause is the edit of the rule that gave the tag, or else the user's refusal. This joins that change, under
 * its source and time, and so is undone with it and adds nothing to today. */
static LsEvent *take_back(const LsLink *link, const LsEvent *cause, const char *slug, gint64 stamp)
{
    Ls__LinkEdited edit = LS__LINK_EDITED__INIT;
    edit.rule_id = LS_PAYLOAD(LinkEdited, cause)->rule_id;
    edit.rule_name = LS_PAYLOAD(LinkEdited, cause)->rule_name;
    edit.remove_tags = (char **)&slug;
    edit.n_remove_tags = 1;
    const LsEvent *latest = link->events->pdata[link->events->len - 1];
    LsUuid id = ls_uuid_derive(cause->id, "taken back", link->subject_id, slug, NULL);
    const LsDraft draft = {
        .type = &ls_link_edited,
        .id = id.text,
        .subject_id = link->subject_id,
        .source = cause->source,
        .occurred_at = &cause->occurred_at,
        .correlation_id = cause->correlation_id,
        .causation_id = cause->id,
        .received_at = MAX(stamp, MAX(latest->received_at, cause->received_at) + 1),
        .lane = cause->lane,
    };
    return ls_event_new(&draft, &edit.base, NULL);
}

void ls_refusals_enforce(const LsFoldedEntry *entry, gint64 stamp, GPtrArray *edits)
{
    for (guint i = 0; entry->links->len > 1 && i < entry->links->len; i++) {
        const LsLink *link = entry->links->pdata[i];
        for (guint j = 0; j < link->tags->len; j++) {
            const LsLinkTag *tag = &g_array_index(link->tags, LsLinkTag, j);
            const char *slug = ls_tag_identity_at(entry->renames, tag->identity, G_MAXINT64);
            const LsEvent *refusal = find_refusal(entry, slug);
            const LsEvent *cause = tag->origin == LS_TAG_USER ? ls_link_tag_rule_edit(link, tag) : refusal;
            LsEvent *edit = refusal && cause ? take_back(link, cause, slug, stamp) : NULL;
            if (edit)
                g_ptr_array_add(edits, edit);
        }
    }
}

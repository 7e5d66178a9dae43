#include "subjects/link/fields.h"

#include "common/json.h"
#include "common/text.h"
#include "subjects/link/internal.h"
#include "subjects/link/pictures.h"

static LsLinkValue title(const LsLink *link)
{
    return (LsLinkValue){ ls_link_title(link) };
}

static LsLinkValue kind(const LsLink *link)
{
    return (LsLinkValue){ ls_entry_kind_name(link->kind) };
}

static LsLinkValue file_name(const LsLink *link)
{
    return (LsLinkValue){ link->upload ? link->upload->name : NULL };
}

static LsLinkValue file_size(const LsLink *link)
{
    return (LsLinkValue){ .number = link->upload ? link->upload->size : 0 };
}

static LsLinkValue status(const LsLink *link)
{
    return (LsLinkValue){ ls_link_status(link) };
}

static LsLinkValue outcome(const LsLink *link)
{
    return (LsLinkValue){ ls_outcome_name(link->outcome) };
}

static LsLinkValue fetch_error(const LsLink *link)
{
    return (LsLinkValue){ ls_link_fetch_error(link) };
}

static LsLinkValue share_key(const LsLink *link)
{
    char *key = ls_link_share_key(link);
    return (LsLinkValue){ key, .made = key };
}

static LsLinkValue needs_approval(const LsLink *link)
{
    return (LsLinkValue){ .flag = ls_link_needs_approval(link) };
}

static LsLinkValue progress(const LsLink *link)
{
    return (LsLinkValue){ .fraction = link->place ? LS_PAYLOAD(LinkProgressed, link->place)->progress : 0 };
}

static LsLinkValue place(const LsLink *link)
{
    return (LsLinkValue){ link->place ? LS_PAYLOAD(LinkProgressed, link->place)->text : NULL };
}

static LsLinkValue place_at(const LsLink *link)
{
    return (LsLinkValue){ .number = link->place ? ls_event_time(link->place) : LS_TIME_NONE };
}

static LsLinkValue icon(const LsLink *link)
{
    return (LsLinkValue){ ls_link_icon(link) };
}

static LsLinkValue thumbnail(const LsLink *link)
{
    return (LsLinkValue){ ls_link_thumbnail(link) };
}

static LsLinkValue pictures_outcome(const LsLink *link)
{
    return (LsLinkValue){ ls_link_pictures_outcome(link) };
}

static LsLinkValue version(const LsLink *link)
{
    return (LsLinkValue){ link->page && link->page->type == &ls_content_fetched ? link->page->id : NULL };
}

static LsLinkValue held_version(const LsLink *link)
{
    return (LsLinkValue){ link->held ? link->held->id : NULL };
}

static LsLinkValue held_back(const LsLink *link)
{
    return (LsLinkValue){ link->held ? ls_hold_reason(ls_hold_of(LS_PAYLOAD(ContentFetched, link->held)))
                                     : NULL };
}

static LsLinkValue has_source(const LsLink *link)
{
    return (LsLinkValue){ .flag = link->upload ? ls_upload_may_hold_text(link->upload)
                                               : ls_link_sourced(link) != NULL };
}

static LsLinkValue dead_since(const LsLink *link)
{
    return (LsLinkValue){ .number = link->life == LS_LIFE_DEAD ? link->life_since : LS_TIME_NONE };
}

static LsLinkValue dead_reason(const LsLink *link)
{
    return (LsLinkValue){ link->life == LS_LIFE_DEAD ? link->life_reason : NULL };
}

#define OWN(member) LS_PART_LINK, offsetof(LsLink, member)
#define CONTENT(member) LS_PART_CONTENT, offsetof(Ls__ContentFetched, member), .merge = LS_MERGE_BEST_FOUND
#define ENRICHMENT(member) \
    LS_PART_ENRICHMENT, offsetof(Ls__EnrichmentCompleted, member), .merge = LS_MERGE_BEST_FOUND

/* clang-format off */
const LsLinkField ls_link_fields[] = {
    { "kind",        LS_VALUE_TEXT, .derive = kind },
    { "url",         LS_VALUE_TEXT, OWN(url) },
    { "url_norm",    LS_VALUE_TEXT, OWN(url_norm) },
    { "saved_at",    LS_VALUE_TIME, OWN(saved_at) },
    { "modified_at", LS_VALUE_TIME, OWN(modified_at), .merge = LS_MERGE_LATEST },

    { "file_name", LS_VALUE_TEXT,  .derive = file_name },
    { "file_size", LS_VALUE_COUNT, .derive = file_size },

    { "user_title",  LS_VALUE_TEXT, OWN(title),       .merge = LS_MERGE_FIRST_GIVEN, .edit_key = "title" },
    { "note",        LS_VALUE_TEXT, OWN(note),        .merge = LS_MERGE_PARAGRAPHS,  .edit_key = "note" },
    { "description", LS_VALUE_TEXT, OWN(description), .merge = LS_MERGE_FIRST_GIVEN, .edit_key = "description" },

    { "read", LS_VALUE_FLAG, OWN(read), .edit_key = "read",
      .set_by = LS_SET_BY_FIRST_OR_LIVE_SAVE, .is_mark = true,
      .on = { "read", "Mark as read" }, .off = { "unread", "Mark as unread" } },
    { "archived", LS_VALUE_FLAG, OWN(archived), .edit_key = "archived",
      .set_by = LS_SET_BY_FIRST_OR_LIVE_SAVE, .is_mark = true,
      .on = { "archive", "Put in the archive" }, .off = { "unarchive", "Take out of the archive" } },
    { "pinned", LS_VALUE_FLAG, OWN(pinned), .merge = LS_MERGE_ANY, .edit_key = "pinned",
      .set_by = LS_SET_BY_ANY_SAVE, .is_mark = true,
      .on = { "pin", "Pin" }, .off = { "unpin", "Unpin" } },
    { "trashed", LS_VALUE_FLAG, OWN(trashed), .is_mark = true },

    { "visibility",     LS_VALUE_TEXT, OWN(visibility), .merge = LS_MERGE_MOST_SHARED, .edit_key = "visibility" },
    { "share_key",      LS_VALUE_TEXT, .derive = share_key,      .merge = LS_MERGE_MOST_SHARED },
    { "needs_approval", LS_VALUE_FLAG, .derive = needs_approval, .merge = LS_MERGE_ANY },
    { "approved",       LS_VALUE_FLAG, LS_PART_FOLD, offsetof(LsLink, approved), .edit_key = "approved",
      .on = { "approve", "Let the summary and tags of supplied HTML be public" } },

    { "progress", LS_VALUE_FRACTION, .derive = progress, .merge = LS_MERGE_LAST_READ },
    { "place",    LS_VALUE_TEXT,     .derive = place,    .merge = LS_MERGE_LAST_READ },
    { "place_at", LS_VALUE_TIME,     .derive = place_at, .merge = LS_MERGE_LAST_READ },

    { "title",        LS_VALUE_TEXT, .derive = title,       .merge = LS_MERGE_BEST_FOUND },
    { "status",       LS_VALUE_TEXT, .derive = status,      .merge = LS_MERGE_BEST_FOUND },
    { "outcome",      LS_VALUE_TEXT, .derive = outcome,     .merge = LS_MERGE_BEST_FOUND },
    { "fetch_error",  LS_VALUE_TEXT, .derive = fetch_error, .merge = LS_MERGE_BEST_FOUND },
    { "enrich_error", LS_VALUE_TEXT, OWN(enrich_error),     .merge = LS_MERGE_BEST_FOUND },

    { "icon",             LS_VALUE_TEXT, .derive = icon,             .merge = LS_MERGE_FIRST_GIVEN },
    { "thumbnail",        LS_VALUE_TEXT, .derive = thumbnail,        .merge = LS_MERGE_FIRST_GIVEN },
    { "pictures_outcome", LS_VALUE_TEXT, .derive = pictures_outcome, .merge = LS_MERGE_BEST_FOUND },

    { "version",      LS_VALUE_TEXT, .derive = version,      .merge = LS_MERGE_BEST_FOUND },
    { "restored_at",  LS_VALUE_TIME, OWN(restored_at),       .merge = LS_MERGE_BEST_FOUND },
    { "has_source",   LS_VALUE_FLAG, .derive = has_source,   .merge = LS_MERGE_BEST_FOUND },
    { "held_version", LS_VALUE_TEXT, .derive = held_version, .merge = LS_MERGE_FIRST_GIVEN },
    { "held_back",    LS_VALUE_TEXT, .derive = held_back,    .merge = LS_MERGE_FIRST_GIVEN },
    { "dead_since",   LS_VALUE_TIME, .derive = dead_since },
    { "dead_reason",  LS_VALUE_TEXT, .derive = dead_reason },

    { "summary_short", LS_VALUE_TEXT, ENRICHMENT(summary_short) },
    { "summary_long",  LS_VALUE_TEXT, ENRICHMENT(summary_long) },
    { "language",      LS_VALUE_TEXT, ENRICHMENT(language) },
    { "model_version", LS_VALUE_TEXT, ENRICHMENT(model_version) },

    { "final_url",        LS_VALUE_TEXT,      CONTENT(final_url) },
    { "author",           LS_VALUE_TEXT,      CONTENT(author) },
    { "published",        LS_VALUE_TEXT,      CONTENT(published) },
    { "site_name",        LS_VALUE_TEXT,      CONTENT(site_name) },
    { "page_description", LS_VALUE_TEXT,      CONTENT(description), .column = "description" },
    { "canonical_url",    LS_VALUE_TEXT,      CONTENT(canonical_url) },
    { "image_url",        LS_VALUE_TEXT,      CONTENT(image_url) },
    { "media_type",       LS_VALUE_TEXT,      CONTENT(media_type) },
    { "word_count",       LS_VALUE_COUNT,     CONTENT(word_count) },
    { "truncated",        LS_VALUE_FLAG,      CONTENT(truncated) },
    { "supplied",         LS_VALUE_FLAG,      CONTENT(supplied) },
    { "text_content",     LS_VALUE_LONG_TEXT, CONTENT(text_content) },
    { "reading_html",     LS_VALUE_LONG_TEXT, CONTENT(reading_html) },
    { 0 },
};
/* clang-format on */

static LsLinkValue value_in_link(const LsLink *link, const LsLinkField *field)
{
    if (field->type == LS_VALUE_FLAG)
        return (LsLinkValue){ .flag = G_STRUCT_MEMBER(bool, link, field->offset) };
    if (field->type == LS_VALUE_TIME)
        return (LsLinkValue){ .number = G_STRUCT_MEMBER(gint64, link, field->offset) };
    return (LsLinkValue){ G_STRUCT_MEMBER(const char *, link, field->offset) };
}

static LsLinkValue value_in_message(const void *message, const LsLinkField *field)
{
    if (!message)
        return (LsLinkValue){ 0 };
    if (field->type == LS_VALUE_FLAG)
        return (LsLinkValue){ .flag = G_STRUCT_MEMBER(protobuf_c_boolean, message, field->offset) };
    if (field->type == LS_VALUE_COUNT)
        return (LsLinkValue){ .number = G_STRUCT_MEMBER(uint32_t, message, field->offset) };
    return (LsLinkValue){ ls_text_or(G_STRUCT_MEMBER(const char *, message, field->offset), NULL) };
}

LsLinkValue ls_link_value(const LsLink *link, const LsLinkField *field)
{
    if (field->part == LS_PART_CONTENT)
        return value_in_message(link->content, field);
    if (field->part == LS_PART_ENRICHMENT)
        return value_in_message(link->enrichment, field);
    return field->derive ? field->derive(link) : value_in_link(link, field);
}

bool ls_link_is_editable(const char *key)
{
    for (const LsLinkField *field = ls_link_fields; field->key; field++)
        if (g_strcmp0(field->edit_key, key) == 0)
            return true;
    return false;
}

static const ProtobufCFieldDescriptor *declared_in(const ProtobufCMessage *message, const char *key)
{
    const ProtobufCFieldDescriptor *declared =
        protobuf_c_message_descriptor_get_field_by_name(message->descriptor, key);
    g_assert(declared);
    return declared;
}

void ls_link_take_edited_fields(LsLink *link, const Ls__LinkEdited *edit)
{
    for (const LsLinkField *field = ls_link_fields; field->key; field++) {
        const ProtobufCFieldDescriptor *given =
            field->edit_key ? declared_in(&edit->base, field->edit_key) : NULL;
        /* Each is alone in a oneof, whose case is 0 if the edit leaves it be. */
        if (!given || G_STRUCT_MEMBER(uint32_t, edit, given->quantifier_offset) == 0)
            continue;
        if (field->type == LS_VALUE_FLAG)
            G_STRUCT_MEMBER(bool, link, field->offset) =
                G_STRUCT_MEMBER(protobuf_c_boolean, edit, given->offset);
        else
            G_STRUCT_MEMBER(const char *, link, field->offset) = G_STRUCT_MEMBER(char *, edit, given->offset);
    }
}

void ls_link_take_saved_flags(LsLink *link, const Ls__LinkAdded *added, bool first_or_live)
{
    for (const LsLinkField *field = ls_link_fields; field->key; field++) {
        bool counts = field->set_by == LS_SET_BY_ANY_SAVE ||
                      (field->set_by == LS_SET_BY_FIRST_OR_LIVE_SAVE && first_or_live);
        if (counts &&
            G_STRUCT_MEMBER(protobuf_c_boolean, added, declared_in(&added->base, field->key)->offset))
            G_STRUCT_MEMBER(bool, link, field->offset) = true;
    }
}

void ls_link_restore_flags(Ls__LinkAdded *added, const json_t *line)
{
    for (const LsLinkField *field = ls_link_fields; field->key; field++)
        if (field->set_by != LS_SET_BY_NO_SAVE && ls_json_flag(line, field->key))
            G_STRUCT_MEMBER(protobuf_c_boolean, added, declared_in(&added->base, field->key)->offset) = true;
}

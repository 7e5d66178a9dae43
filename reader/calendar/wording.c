#include "reader/calendar/wording.h"

#include "common/text.h"
#include "reader/calendar/answer.h"

#include <string.h>

#define MAILTO "mailto:"

const char *ls_ical_extension(icalcomponent *component, const char *name)
{
    for (icalproperty *property = icalcomponent_get_first_property(component, ICAL_X_PROPERTY); property;
         property = icalcomponent_get_next_property(component, ICAL_X_PROPERTY))
        if (g_ascii_strcasecmp(ls_text_or(icalproperty_get_x_name(property), ""), name) == 0)
            return icalproperty_get_x(property);
    return NULL;
}

char *ls_ical_text(const char *text, size_t limit)
{
    char *valid = g_strchug(g_utf8_make_valid(ls_text_or(text, ""), -1));
    valid[ls_text_fit(valid, limit)] = '\0';
    return g_strchomp(valid);
}

/* Google's descriptions are HTML once they have been edited in its app. */
static char *without_markup(const char *text)
{
    static GRegex *breaks, *tags;
    if (!breaks) {
        breaks = g_regex_new("<(br ?/?|/p|/li|/div)>", G_REGEX_CASELESS, 0, NULL);
        tags = g_regex_new("</?(a|b|i|u|p|ul|ol|li|div|span|strong|em|html-blob)( [^<>]*)?>",
                           G_REGEX_CASELESS, 0, NULL);
    }
    g_autofree char *lines = g_regex_replace_literal(breaks, text, -1, 0, "\n", 0, NULL);
    g_autofree char *bare = lines ? g_regex_replace_literal(tags, lines, -1, 0, "", 0, NULL) : NULL;
    if (!bare || g_str_equal(bare, text))
        return g_strdup(text);
    static const char *const entities[][2] = { { "&nbsp;", " " },  { "&lt;", "<" },  { "&gt;", ">" },
                                               { "&quot;", "\"" }, { "&#39;", "'" }, { "&amp;", "&" } };
    GString *plain = g_string_new(bare);
    for (size_t i = 0; i < G_N_ELEMENTS(entities); i++)
        g_string_replace(plain, entities[i][0], entities[i][1], 0);
    return g_strstrip(g_string_free(plain, false));
}

static bool is_declined(icalcomponent *event, const char *owner)
{
    for (icalproperty *attendee = icalcomponent_get_first_property(event, ICAL_ATTENDEE_PROPERTY); attendee;
         attendee = icalcomponent_get_next_property(event, ICAL_ATTENDEE_PROPERTY)) {
        const char *address = ls_text_or(icalproperty_get_attendee(attendee), "");
        icalparameter *answer = icalproperty_get_first_parameter(attendee, ICAL_PARTSTAT_PARAMETER);
        if (answer && g_ascii_strncasecmp(address, MAILTO, strlen(MAILTO)) == 0 &&
            g_ascii_strcasecmp(address + strlen(MAILTO), owner) == 0)
            return icalparameter_get_partstat(answer) == ICAL_PARTSTAT_DECLINED;
    }
    return false;
}

static bool is_cancelled(icalcomponent *event)
{
    return icalcomponent_get_status(event) == ICAL_STATUS_CANCELLED ||
           icalcomponent_get_method(icalcomponent_get_parent(event)) == ICAL_METHOD_CANCEL;
}

static const char *status_of(icalcomponent *event, icalcomponent *master, const char *title,
                             const char *owner)
{
    /* Outlook keeps a meeting that was called off as confirmed, under another title. */
    const char *busy = ls_text_or(ls_ical_extension(event, "X-MICROSOFT-CDO-BUSYSTATUS"), "");
    bool renamed = *busy && (g_str_has_prefix(title, "Canceled: ") || g_str_has_prefix(title, "Cancelled: "));
    if (renamed || is_cancelled(event) || (master && is_cancelled(master)))
        return "cancelled";
    if (is_declined(event, owner))
        return "declined";
    return icalcomponent_get_status(event) == ICAL_STATUS_TENTATIVE || g_str_equal(busy, "TENTATIVE")
               ? "tentative"
               : "confirmed";
}

/* Not icalcomponent_get_summary() and its like, which give nothing if the property is there twice. */
static char *text_of(icalcomponent *event, icalproperty_kind kind, size_t limit)
{
    icalproperty *property = icalcomponent_get_first_property(event, kind);
    icalvalue *value = property ? icalproperty_get_value(property) : NULL;
    return ls_ical_text(value && icalvalue_isa(value) == ICAL_TEXT_VALUE ? icalvalue_get_text(value) : NULL,
                        limit);
}

void ls_ical_wording_add(GVariantBuilder *builder, icalcomponent *event, icalcomponent *master,
                         const char *owner)
{
    bool is_bare = master && !icalcomponent_get_first_property(event, ICAL_SUMMARY_PROPERTY);
    g_autofree char *title = text_of(is_bare ? master : event, ICAL_SUMMARY_PROPERTY, LS_CALENDAR_MAX_LINE);
    g_autofree char *location = text_of(event, ICAL_LOCATION_PROPERTY, LS_CALENDAR_MAX_LINE);
    g_autofree char *marked = text_of(event, ICAL_DESCRIPTION_PROPERTY, LS_CALENDAR_MAX_DESCRIPTION);
    g_autofree char *description = without_markup(marked);
    g_variant_builder_open(builder, G_VARIANT_TYPE(LS_CALENDAR_WORDING));
    g_variant_builder_add(builder, "s", title);
    g_variant_builder_add(builder, "s", location);
    g_variant_builder_add(builder, "s", description);
    g_variant_builder_add(builder, "s", status_of(event, master, title, owner));
}

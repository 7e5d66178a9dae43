#include "subjects/kind.h"

/* Each is defined in the folder of its name. */
#define KINDS(ROW)    \
    ROW(link)         \
    ROW(annotation)   \
    ROW(tags)         \
    ROW(todo)         \
    ROW(temperature)  \
    ROW(measurement)  \
    ROW(listen)       \
    ROW(location)     \
    ROW(place)        \
    ROW(appointment)  \
    ROW(feed)         \
    ROW(feed_item)    \
    ROW(rule)         \
    ROW(webhook)      \
    ROW(delivery)     \
    ROW(saved_search) \
    ROW(task)         \
    ROW(check)        \
    ROW(import)       \
    ROW(token)        \
    ROW(any)

#define DECLARE(name) extern const LsKind ls_##name##_kind;
#define LIST(name) &ls_##name##_kind,

KINDS(DECLARE)
const LsKind *const ls_kinds[] = { KINDS(LIST) NULL };

GPtrArray *ls_declared_types(void)
{
    GPtrArray *types = g_ptr_array_new();
    for (const LsKind *const *kind = ls_kinds; *kind; kind++)
        for (const LsEventType *const *type = (*kind)->event_types; *type; type++)
            g_ptr_array_add(types, (LsEventType *)*type);
    return types;
}

const LsKind *ls_kind_find(const char *subject)
{
    for (const LsKind *const *kind = ls_kinds; *kind; kind++)
        if (g_strcmp0((*kind)->subject, subject) == 0)
            return *kind;
    return NULL;
}

bool ls_subject_is_folded(const char *subject)
{
    const LsKind *kind = ls_kind_find(subject);
    return kind && kind->fold;
}

bool ls_subject_check_id(const char *subject, const char *subject_id, GError **error)
{
    const LsKind *kind = ls_kind_find(subject);
    return !kind || !kind->check_id || kind->check_id("subject_id", subject_id, error);
}

const LsEventType *ls_event_type_find(const char *name)
{
    for (const LsKind *const *kind = ls_kinds; *kind; kind++)
        for (const LsEventType *const *type = (*kind)->event_types; *type; type++)
            if (g_str_equal((*type)->name, name))
                return *type;
    return &ls_undeclared;
}

/* Saving a link or a note. */
#pragma once

#include "commands/write.h"

typedef struct {
    json_t *payload; /* of a link.added */

    /* The rest is optional. */

    const gint64 *occurred_at;
    const char *source;
    /* A string with the page. If it is of no use, the receipt has a "warning" and the link is fetched as any
     * other. */
    json_t *html;
} LsSave;

bool ls_command_save(LsWrite *write, const LsSave *save, GError **error);

/* The same from one object, which it changes: the payload, with the rest under their names. Its "url" may be
 * any text with an address in it. */
bool ls_command_save_object(LsWrite *write, json_t *object, GError **error);

/* Likewise for a new note. The payload is that of a link.written, but for its note_id. */
bool ls_command_write_note(LsWrite *write, json_t *object, GError **error);

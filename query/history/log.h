/* The ledger as a whole, in the order that events reached it. */
#pragma once

#include "common/db.h"
#include "query/events.h"

/* The position of the event @id, 0 if there is no such event; or, if @id is NULL, the last position. */
bool ls_log_position(LsDb *db, const char *id, gint64 *position, GError **error);

/* Up to @limit events that match @filter, above the position @above and up to @up_to, in rows for
 * ls_events_row_json(). The filter's times are not used. */
PGresult *ls_log_read(LsDb *db, const LsEventFilter *filter, gint64 above, gint64 up_to, guint limit,
                      GError **error);
gint64 ls_log_row_position(const PGresult *rows, int row);

/* What forgetting @subject_id would erase: {"subjects": [{"subject", "subject_id", "display_name", "events",
 * "whole"}], "events", "more", "dead_letters"}. With "more", the counting stopped early. Subjects that are
 * not "whole" lose only what the others led to. */
json_t *ls_log_plan_forgetting(LsDb *db, const char *subject_id, GError **error);

/* How far the forget with @correlation_id has come: {"erasing", "large", "scrubbing", "obstacle"}. */
json_t *ls_log_follow_forgetting(LsDb *db, const char *correlation_id, GError **error);

/* Fails while the ledger may lack part of the log. */
bool ls_log_check_whole(LsDb *db, GError **error);

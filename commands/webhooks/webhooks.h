/* Setting up webhooks, which is for the owner alone. */
#pragma once

#include "commands/write.h"

/* The receipts of these two have the `secret`. */
bool ls_command_add_webhook(LsWrite *write, LsDb *db, json_t *asked, GError **error);
bool ls_command_rotate_webhook(LsWrite *write, LsDb *db, const char *subject_id, GError **error);

/* Once such a write is in the ledger. If it repeated an earlier one, its secret was never stored, and is
 * taken out of the receipt. */
bool ls_webhook_check_receipt(LsWrite *write, LsDb *db, GError **error);

/* What @asked leaves out stays as it is. */
bool ls_command_edit_webhook(LsWrite *write, LsDb *db, const char *subject_id, json_t *asked, GError **error);
bool ls_command_remove_webhook(LsWrite *write, LsDb *db, const char *subject_id, GError **error);

/* Has the receiver sent a `webhook.tested`, once. */
bool ls_command_test_webhook(LsWrite *write, LsDb *db, const char *subject_id, GError **error);

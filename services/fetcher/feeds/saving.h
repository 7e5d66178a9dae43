/* Makes the links of the items that were found for a feed which saves them all. It goes by the ledger and not
 * by the poll, so a crash between finding and saving loses nothing. */
#pragma once

#include "common/db.h"
#include "common/service.h"

/* Does nothing while it is still at work. */
void ls_feeds_save_due(LsService *service, LsDb *db);

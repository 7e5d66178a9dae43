/* Asking the fetcher to poll a feed now. */
#pragma once

/* Takes {"subject_id"}, and answers {"found"} once what the poll wrote is in the ledger. */
#define LS_FEED_REFRESH_SUBJECT "lifestream.feeds.refresh"

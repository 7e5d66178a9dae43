/* Asking the fetcher for a page's title without recording anything. */
#pragma once

/* Takes {"url"}, and answers {"title", "description"}, either of which may be empty or absent. */
#define LS_PEEK_SUBJECT "lifestream.peek"

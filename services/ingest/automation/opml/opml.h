/* Between OPML and the API's own form of feeds. */
#pragma once

#include "common/json.h"
#include "reader/feed/client.h"

/* What ls_command_subscribe_all() takes: each feed once, with the tags of every place that lists it. Adds
 * {"line", "url", "reason"} to @skipped for each outline that cannot be followed. */
json_t *ls_opml_to_feeds(const LsOpml *opml, json_t *skipped);

/* @feeds are the items of ls_feeds_list(). */
GString *ls_opml_from_feeds(json_t *feeds);

/* What the user's own agents found out about a link. Visitors see none of it. */
#pragma once

#include "subjects/link/link.h"

extern const LsEventType ls_findings_reported;

/* Each agent's last findings.reported, unless that was empty, in the order of their names. Borrowed. */
GPtrArray *ls_link_findings(const LsLink *link);

/* The same as an entry has them. */
json_t *ls_link_findings_json(const LsLink *link);

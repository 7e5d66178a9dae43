/* What answers linkding's routes. A token that may only save sees an empty library, so that a client's
 * connection test passes and yet learns nothing. */
#pragma once

#include "services/ingest/request.h"

/* lists.c */
bool ls_linkding_list_active(LsRequest *request, GError **error);
bool ls_linkding_list_archived(LsRequest *request, GError **error);
bool ls_linkding_list_shared(LsRequest *request, GError **error);
bool ls_linkding_get(LsRequest *request, GError **error);

/* writes.c */
bool ls_linkding_save(LsRequest *request, GError **error);
bool ls_linkding_put(LsRequest *request, GError **error);
bool ls_linkding_patch(LsRequest *request, GError **error);
bool ls_linkding_delete(LsRequest *request, GError **error);
bool ls_linkding_archive(LsRequest *request, GError **error);
bool ls_linkding_unarchive(LsRequest *request, GError **error);

/* bundles.c */
bool ls_linkding_list_bundles(LsRequest *request, GError **error);
bool ls_linkding_get_bundle(LsRequest *request, GError **error);
bool ls_linkding_set_bundle(LsRequest *request, GError **error);
bool ls_linkding_delete_bundle(LsRequest *request, GError **error);

/* The search that the parameter `bundle` asks for. As in linkding, an unknown id filters nothing. */
char *ls_linkding_bundle_term(const LsRequest *request, GError **error);

/* check.c */
bool ls_linkding_check(LsRequest *request, GError **error);

/* singlefile.c */
bool ls_linkding_singlefile(LsRequest *request, GError **error);

/* tags.c */
bool ls_linkding_list_tags(LsRequest *request, GError **error);
bool ls_linkding_get_tag(LsRequest *request, GError **error);
bool ls_linkding_create_tag(LsRequest *request, GError **error);
bool ls_linkding_delete_tag(LsRequest *request, GError **error);

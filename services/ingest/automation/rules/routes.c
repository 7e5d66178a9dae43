#include "services/ingest/routes.h"

#include "commands/asked.h"
#include "commands/rules/apply.h"
#include "commands/rules/rules.h"
#include "services/ingest/commit.h"

#define MAX_RULE_BODY (128 * LS_KIB)

static bool list_rules(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_rules_list(request->db, error));
}

static bool get_rule(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_rules_get(request->db, request->argument, error));
}

static bool reply_with_rule(LsRequest *request, GError **error)
{
    json_t *receipt = ls_write_receipt(request->write);
    json_t *rule = ls_rules_get(request->db, ls_json_text(receipt, "subject_id"), error);
    return rule && json_object_update(rule, receipt) == 0 &&
           ls_reply_json(request, request->argument ? MHD_HTTP_OK : MHD_HTTP_CREATED, rule);
}

static bool set_rule(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    return body &&
           ls_command_set_rule(ls_request_write(request), request->db, request->argument, body, error) &&
           ls_request_commit(request, MHD_HTTP_OK, reply_with_rule);
}

static bool remove_rule(LsRequest *request, GError **error)
{
    return ls_command_remove_rule(ls_request_write(request), request->db, request->argument, error) &&
           ls_request_commit(request, MHD_HTTP_NO_CONTENT, NULL);
}

static bool apply_rule(LsRequest *request, GError **error)
{
    static const char *const keys[] = { "expect", "dry_run", NULL };
    g_autoptr(json_t) body = request->body->len > 0 ? ls_request_object(request, error) : json_object();
    g_auto(LsRuleApplication) plan = { 0 };
    if (!body || !ls_asked_check_keys(body, keys, error) ||
        !ls_rule_application_plan(&plan, request->db, request->argument, error))
        return false;
    if (ls_json_flag(body, "dry_run"))
        return ls_reply_found(request, json_pack("{s:i, s:i}", "links", (int)plan.subject_ids->len, "matches",
                                                 (int)plan.matches));
    return ls_command_apply_rule(ls_request_write(request), request->db, &plan,
                                 json_object_get(body, "expect"), error) &&
           ls_request_commit(request, MHD_HTTP_OK, NULL);
}

const LsRoute ls_rule_routes[] = {
    { "GET", "/v1/rules", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_rules },
    { "POST", "/v1/rules", LS_NEEDS_FULL, LS_RUNS_WITH_DB, MAX_RULE_BODY, set_rule },
    { "GET", "/v1/rules/{subject_id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_rule },
    { "PATCH", "/v1/rules/{subject_id}", LS_NEEDS_FULL, LS_RUNS_WITH_DB, MAX_RULE_BODY, set_rule },
    { "DELETE", "/v1/rules/{subject_id}", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, remove_rule },
    { "POST", "/v1/rules/{subject_id}/apply", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, apply_rule },
    { 0 },
};

#include "subjects/token/events.h"

#include "common/event-summary.h"
#include "subjects/kind.h"

static char *describe_token(const LsEvent *event)
{
    const Ls__TokenCreated *token = LS_PAYLOAD(TokenCreated, event);
    return g_strdup_printf("%s (%s)", token->name, token->scope);
}

LS_DESCRIBE_AS(describe_token_revoked, "it no longer works")
LS_DESCRIBE_AS(describe_session_opened, "signed in by a link")

const LsEventType ls_token_created = {
    LS_EVENT_TYPE("token.created", "token", token_created, NOBODY),
    .always_declared = true,
    .describe = describe_token,
};

const LsEventType ls_token_revoked = {
    LS_EVENT_TYPE("token.revoked", "token", event, NOBODY),
    .always_declared = true,
    .describe = describe_token_revoked,
};

const LsEventType ls_session_opened = {
    LS_EVENT_TYPE("session.opened", "session", event, NOBODY),
    .always_declared = true,
    .describe = describe_session_opened,
};

const LsKind ls_token_kind = {
    .subject = "token",
    .event_types = LS_EVENT_TYPES(&ls_token_created, &ls_token_revoked, &ls_session_opened),
};

#include "services/automator/webhooks/webhooks.h"

bool ls_webhooks_start(LsService *service, GError **error)
{
    return true;
}

/* lifestream-automator: applies the owner's rules to links, and announces events to their webhooks. */
#include "services/automator/rules/rules.h"
#include "services/automator/webhooks/webhooks.h"

static bool start(LsService *service, GError **error)
{
    return ls_rules_start(service, error) && ls_webhooks_start(service, error);
}

int main(int argc, char **argv)
{
    const LsServiceSpec spec = { .name = "automator",
                                 .summary = "Applies rules and delivers webhooks.",
                                 .start = start };
    return ls_service_main(&spec, argc, argv);
}

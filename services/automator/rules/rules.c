#include "services/automator/rules/rules.h"

bool ls_rules_start(LsService *service, GError **error)
{
    return true;
}

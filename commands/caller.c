#include "commands/caller.h"

LsCaller ls_caller_for(const LsToken *token)
{
    static const LsCaller rights[LS_SCOPES] = {
        [LS_SCOPE_SAVE] = { .access = LS_ACCESS_SAVE, .may_write = true },
        [LS_SCOPE_READ] = { .access = LS_ACCESS_SAVE, .may_read = true },
        [LS_SCOPE_FULL] = { .access = LS_ACCESS_FULL, .may_read = true, .may_write = true },
        [LS_SCOPE_OWNER] = { .access = LS_ACCESS_OWNER, .may_read = true, .may_write = true },
    };
    LsCaller caller = rights[token->scope];
    caller.name = token->name;
    caller.token = token;
    return caller;
}

bool ls_caller_may(const LsCaller *caller, LsNeeds needs)
{
    switch (needs) {
    case LS_NEEDS_NOTHING:
    case LS_NEEDS_TOKEN:
        return true;
    case LS_NEEDS_SAVE:
        return caller->may_write;
    case LS_NEEDS_READ:
        return caller->may_read;
    case LS_NEEDS_FULL:
        return caller->access >= LS_ACCESS_FULL;
    case LS_NEEDS_OWNER:
        return caller->access == LS_ACCESS_OWNER;
    }
    return false;
}

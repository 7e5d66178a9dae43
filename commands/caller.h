/* Who asks for a command, and what they may ask for. */
#pragma once

#include "common/event-type.h"
#include "subjects/token/keyring.h"

/* What a token must allow. */
typedef enum {
    LS_NEEDS_NOTHING,
    LS_NEEDS_TOKEN, /* any that is in force; the handler minds what it may see */
    LS_NEEDS_SAVE,
    LS_NEEDS_READ,
    LS_NEEDS_FULL,
    LS_NEEDS_OWNER,
} LsNeeds;

typedef struct {
    const char *name; /* of the token */
    LsAccess access;
    bool may_read;
    bool may_write;
    bool held_back;       /* it may only save for now, so a refusal is not final */
    const LsToken *token; /* lasts as long as the process; NULL for a service */
} LsCaller;

LsCaller ls_caller_for(const LsToken *token);

bool ls_caller_may(const LsCaller *caller, LsNeeds needs);

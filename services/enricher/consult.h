/* The two agents that share a configured model. */
#pragma once

#include "agent/agent.h"

/* Starts the agent that replaces stand-ins with the model's results. */
void ls_consult_start(LsService *service);

/* Handles a first enrichment: with the model if it can be had at once, and otherwise with a stand-in. */
void ls_consult_or_stand_in(LsJob *job);

/* The "model" of `lifestream status`. */
json_t *ls_consult_report(void);

/* The task `check`: visits links to find the dead ones, when asked and on a schedule. */
#pragma once

#include "common/service.h"

void ls_check_start(LsService *service);

/* check-schedule.c */
void ls_check_schedule_start(LsService *service);

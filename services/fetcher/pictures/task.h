/* The task `pictures`: it follows each page's text with its pictures, its site's icon and a thumbnail. */
#pragma once

#include "common/service.h"

void ls_pictures_start(LsService *service);

/* Adds "pictures": {"waiting"}, which says why none are being kept, or is null. */
void ls_pictures_report(json_t *status);

/* The server and the token that `lifestream login` keeps. */
#pragma once

#include "common/json.h"

/* The folder that holds it. */
char *ls_login_dir(void);

/* Sets @login to {"url", "token"}, or leaves it NULL if the user has not logged in. */
bool ls_login_load(json_t **login, GError **error);

bool ls_login_store(const json_t *login, GError **error);

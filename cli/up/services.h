/* Whether each service is run, and what it is told. */
#pragma once

#include "cli/up/child.h"
#include "common/programs.h"

#define LS_READER_URL "LIFESTREAM_READER_DATABASE_URL"

LsRank ls_service_rank(const LsServiceProgram *service);
bool ls_service_is_wanted(const LsServiceProgram *service);

/* Services are installed beside the running program. */
char *ls_service_path(const LsServiceProgram *service, GError **error);

/* The folder that @setting names, or else its usual place in @data_dir; as an absolute path. */
char *ls_service_folder(const char *setting, const char *data_dir);

/* Our environment with the settings in force, and of the secrets only those that @service needs.
 * @overrides, in the form of an environment, replaces settings; it may be NULL. */
char **ls_service_environment(const LsServiceProgram *service, const char *data_dir, char **overrides);

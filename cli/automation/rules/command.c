#include "cli/command.h"

int ls_command_rules(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    return LS_EXIT_FAILED;
}

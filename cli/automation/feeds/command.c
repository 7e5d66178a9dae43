#include "cli/command.h"

int ls_command_feeds(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    return LS_EXIT_FAILED;
}

int ls_command_inbox(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    return LS_EXIT_FAILED;
}

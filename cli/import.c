#include "cli/command.h"

int ls_command_import(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    return ls_command_misuse("not built yet");
}

#include "cli/command.h"

int ls_command_edit(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    return ls_command_misuse("not built yet");
}

int ls_command_rm(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    return ls_command_misuse("not built yet");
}

int ls_command_restore(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    return ls_command_misuse("not built yet");
}

int ls_command_split(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    return ls_command_misuse("not built yet");
}

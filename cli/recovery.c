#include "cli/command.h"

int ls_command_forget(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    return ls_command_misuse("not built yet");
}

int ls_command_rebuild(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    return ls_command_misuse("not built yet");
}

int ls_command_backup(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    return ls_command_misuse("not built yet");
}

int ls_command_recover(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    return ls_command_misuse("not built yet");
}

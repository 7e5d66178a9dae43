#include "cli/command.h"

int ls_command_emit(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    return ls_command_misuse("not built yet");
}

int ls_command_timeline(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    return ls_command_misuse("not built yet");
}

int ls_command_tail(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    return ls_command_misuse("not built yet");
}

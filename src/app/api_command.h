/* `itemlab api [--format markdown|luals|luacheck]`: writes the script API to stdout. */
#pragma once

/* `argv` holds the arguments after "api". Gives the exit status. */
int command_api(int argc, char **argv);

/* `itemlab test`: runs Lua specs against headless worlds. The specs' own language (describe, assert, lab) and
   the reports are Lua, in scripts/testing. */
#pragma once

/* `argv` starts at "test". Gives the exit status. */
int command_test(int argc, char **argv);

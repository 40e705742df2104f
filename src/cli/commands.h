// The commands. Each takes its arguments with argv[0] passed over, and returns the exit status.
#pragma once

// `invoked_as` is how the user named the command, for its help and its errors.
typedef int Command(const char *invoked_as, int argc, char **argv);

Command opt_command;
Command compile_command;
Command translate_command;
Command prove_command;
Command run_command;
Command check_command;
Command hunt_command;

// pleat-opt: `pleat opt` under a name that can stand wherever mlir-opt does.
#include "cli/commands.h"

int main(int argc, char **argv) { return opt_command("pleat-opt", argc, argv); }

// pleat-translate: `pleat translate` under a name that can stand wherever mlir-translate does.
#include "cli/commands.h"

int main(int argc, char **argv) { return translate_command("pleat-translate", argc, argv); }

// The `{-# ... #-}` section of a file, which holds the data of dense_resource attributes and of other tools.
#pragma once
#include "text/print/printer.h"

// Starts after the `{-#`, and adds to the module's resources.
void parse_resource_section(Parser *parser);
// The hex digits of the data in the builtin dialect's blob of this name. False if there is no such blob.
bool find_blob(const Module *module, Slice name, Slice *digits);
// Whether the builtin dialect's blob of this name is the same in both modules, or in neither.
bool same_blobs(const Module *a, const Module *b, Slice name);
// Of the builtin dialect's blobs, writes only those that the dense_resource attributes in `used` name, in that order.
void print_resource_section(Printer *printer, const TermList *used);

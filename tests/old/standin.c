/* A libibverbs.so.1 for old binaries to be linked against. It is never loaded. */
#define VERB(result, name, ...) void name(void) { __builtin_trap(); }
#include "verbs.inc"

# Builds the example against an installed ofverbs, which PKG_CONFIG_PATH leads to.
CPPFLAGS += $(shell pkg-config --cflags ofverbs-legacy)
LDLIBS += $(shell pkg-config --libs ofverbs-legacy)

shared_receive: shared_receive.c

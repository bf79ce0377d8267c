# Builds C test programs in the current directory, as BUILD/DIRECTORY/NAME, with a BUILD of compile.sh.
# programs.sh runs this, and gives it TESTS, which is this directory, and STAGE, the installed tree.

export PATH := $(STAGE)/bin:$(PATH)
export XDG_CACHE_HOME := $(CURDIR)/cache
vpath %.c $(TESTS) $(TESTS)/..

.SECONDARY:
.DELETE_ON_ERROR:
.SUFFIXES:

# $(call suiting,BUILDS,DIRECTORIES,REMARK) leaves out the files that have the remark in their first line.
suiting = $(foreach build,$(1),$(patsubst $(TESTS)/%.c,$(build)/%,$(shell \
	awk "FNR == 1 && !/$(3)/ { print FILENAME }" $(2:%=$(TESTS)/%/*.c))))

.PHONY: names
names:
	@printf '%s\n' $(call suiting,rebuilt,behaviour mlnx kernel/xrc,for binaries only) \
		$(call suiting,layout_a layout_early layout_b,behaviour kernel/xrc,needs today's headers) \
		$(call suiting,mlnx_31 mlnx_49,mlnx,needs today's headers)

standin.so: $(TESTS)/old/standin.sh $(TESTS)/../symbols.map
	$< $@

SUPPORT := $(patsubst $(TESTS)/%.c,%.o,$(wildcard $(TESTS)/support/*.c))
rebuilt/behaviour/device rebuilt/behaviour/device_atomics: LDLIBS := -lmlx5
rebuilt/kernel/soft_roce/%: LDLIBS := -lrdmacm

# $(call rules,BUILD,WHAT ELSE ITS OBJECTS DEPEND ON). The archive's main() is for the programs that have none.
define rules
$(1)/%.o: %.c $(TESTS)/compile.sh $(2)
	mkdir -p $$(@D)
	$(TESTS)/compile.sh $(1) -MMD -MP -c -o $$@ $$<

$(1)/support.a: $(SUPPORT:%=$(1)/%)
	rm -f $$@ && ar rc $$@ $$^

$(1)/%: $(1)/%.o $(1)/support.a
	$(TESTS)/compile.sh $(1) -o $$@ $$^ $$(LDLIBS)
endef
$(eval $(call rules,rebuilt,$(STAGE)/bin/ofv))
$(foreach build,layout_a layout_early layout_b mlnx_31 mlnx_49,$(eval $(call rules,$(build),standin.so)))
include $(shell find . -name '*.d')

# These use neither the shim nor the support code.
plain/%: %.c
	mkdir -p $(@D)
	gcc -D_GNU_SOURCE -O1 -Wall -Wextra -Werror -o $@ $< -libverbs

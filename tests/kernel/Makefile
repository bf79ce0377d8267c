# Builds, on the host, what the guests need besides the test programs. run.sh names the targets, and BUILD.

WORK := $(BUILD)/kernel
OFV := $(BUILD)/stage/bin/ofv

.SECONDARY:
.DELETE_ON_ERROR:
.SUFFIXES:

# QEMU, the kernels and the driver. They need nothing of ofverbs, so CI makes them while cargo works.

.PHONY: guests
guests: $(foreach series,6.1 6.12,$(WORK)/initramfs-$(series) $(WORK)/driver-$(series)/testhca.ko)

$(WORK)/qemu/unpacked: unpack.sh
	./unpack.sh $(BUILD)/apt qemu $(@D)

$(WORK)/linux-%/unpacked: unpack.sh
	./unpack.sh $(BUILD)/apt $* $(@D)

$(WORK)/initramfs-%: init.sh $(WORK)/qemu/unpacked $(WORK)/linux-%/unpacked
	rm -rf $@.d && mkdir -p $@.d/host
	cp init.sh $@.d/init
	cp -r $(WORK)/qemu/bin/busybox $(WORK)/linux-$*/modules $@.d
	cd $@.d && find . | cpio --quiet -o -H newc >$@
	rm -rf $@.d

# Kbuild writes beside the sources, so it gets a copy. BTF would need the kernel's own vmlinux.
$(WORK)/driver-%/testhca.ko: $(wildcard driver/*) $(WORK)/linux-%/unpacked
	mkdir -p $(@D) && cp -p driver/* $(@D)
	$(MAKE) -C $(WORK)/linux-$*/headers M=$(@D) CONFIG_DEBUG_INFO_BTF_MODULES= CONFIG_DEBUG_INFO= modules

# A real legacy program, from Debian's source and unedited.
$(WORK)/qperf/src/qperf: $(wildcard ../../include/*/*.h ../../include/overlay/*/*.h)
	../../tools/fetch-sources.sh $(BUILD) qperf
	rm -rf $(WORK)/qperf && mkdir -p $(WORK) && cp -r $(BUILD)/sources/qperf $(WORK)
	cd $(WORK)/qperf && { ./autogen.sh && $(OFV) build -- ./configure CFLAGS=-O0 && $(OFV) build -- make; } \
		>build.log 2>&1 || { cat build.log && false; }

# What the scripts run.

.PHONY: soft_roce/tests.sh xrc/commands.sh
xrc/commands.sh: $(WORK)/qperf/src/qperf
	../programs.sh $(BUILD) build plain/kernel/probe plain/examples/open_qp_bugs plain/examples/lost_events \
		rebuilt/examples/shared_receive
soft_roce/tests.sh:
	../programs.sh $(BUILD) build $(addprefix rebuilt/kernel/soft_roce/,connection multicast) layout_a/kernel/soft_roce/no_xrc \
		rebuilt/kernel/soft_roce/no_xrc

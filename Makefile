# `make` builds ofverbs and lays out a usable tree in target/stage. See README.md for the rest.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
DESTDIR ?=
CARGO ?= cargo

TARGET := $(or $(CARGO_TARGET_DIR),target)
BUILT := $(TARGET)/release/.built
STAGED := $(TARGET)/stage/.staged
MPI := $(TARGET)/mpi
OFV := $(TARGET)/stage/bin/ofv

SOURCES := Cargo.toml Cargo.lock build.rs symbols.map \
	$(shell find src abi cli sim tools/bindgen-compat -regex '.*\.\(rs\|sh\|c\|map\|toml\)')
SHIPPED := tools/install.sh README.md CHANGELOG.md CONTRIBUTING.md $(shell find include dist docs examples -type f)
SCRIPTS := .ci/run $(shell grep -rlE '^\#!/bin/(ba)?sh' dist examples sim tools tests)

.PHONY: all install uninstall deb dist demo demo-mpi downloads mpi-inputs test-inputs test soak \
	release-check test-dist test-arm test-kernel test-kernel-all test-matrix test-hardware bench \
	bench-tarball lint clean
.NOTPARALLEL:

all: $(STAGED)

need-%:
	@tools/need-packages.sh $*

# make decides whether cargo has work, so that `sudo make install` does not need it.
$(BUILT): $(SOURCES)
	@tools/need-packages.sh build
	$(CARGO) build --locked --release
	@touch $@

$(STAGED): $(BUILT) $(SHIPPED)
	@PREFIX=$(TARGET)/stage LIBDIR=lib DESTDIR= tools/install.sh install $(TARGET)/release
	@touch $@

install: $(BUILT)
install uninstall:
	PREFIX="$(PREFIX)" LIBDIR="$(LIBDIR)" DESTDIR="$(DESTDIR)" tools/install.sh $@ $(TARGET)/release

deb: need-deb $(BUILT)
	tools/make-deb.sh $(TARGET)/release $(TARGET)

dist: need-build need-dist
	tools/make-dist.sh $(TARGET) $(PROCESSORS)

demo: need-build all
	$(OFV) build -- $(CC) -Wall -Wextra -o $(TARGET)/shared_receive examples/shared_receive.c -libverbs
	$(OFV) sim -- $(TARGET)/shared_receive

# What the tests and the benchmark take from Debian. It needs no cargo, so CI runs it beside the build.
downloads: need-build need-mpi need-kernel $(MPI)/exchange
	@tools/fetch-sources.sh $(TARGET) qperf libpcap
	@$(MAKE) --silent -C tests/kernel BUILD=$(abspath $(TARGET)) guests

# Debian's Open MPI, a program for it, and its openib plugin for each API.
mpi-inputs: need-build need-mpi $(MPI)/old/mca_btl_openib.so $(MPI)/modern/mca_btl_openib.so \
	$(MPI)/experimental/mca_btl_openib.so

$(MPI)/exchange: tests/mpi/unpack.sh tests/mpi/exchange.c
	@tools/fetch-sources.sh $(TARGET) openmpi
	@tests/mpi/unpack.sh $(TARGET)

$(MPI)/old/mca_btl_openib.so: tests/mpi/build-plugin.sh tests/old/standin.sh $(STAGED) | $(MPI)/exchange
	@tests/mpi/build-plugin.sh $(TARGET) legacy

$(MPI)/modern/mca_btl_openib.so: tests/mpi/build-plugin.sh | $(MPI)/exchange
	@tests/mpi/build-plugin.sh $(TARGET) modern

$(MPI)/experimental/mca_btl_openib.so: tests/mpi/build-plugin.sh $(STAGED) | $(MPI)/exchange
	@tests/mpi/build-plugin.sh $(TARGET) experimental

demo-mpi: need-build need-mpi $(MPI)/old/mca_btl_openib.so
	tests/mpi/job.sh $(TARGET) rebuilt --trace $(MPI)/trace
	@tests/mpi/count-qps.sh $(MPI)/trace

# What the tests run: the staged tree, a debug build of the shim, and Debian's sources. ofv has no
# library to build, but naming it gives bindgen the features that it has in the tests' own build.
test-inputs: need-build need-test all mpi-inputs $(TARGET)/plain-libc/libc.so.6
	$(CARGO) build --locked --lib --package ofverbs --package ofv
	@mkdir -p $(TARGET)/debug-shim && ln -sf ../debug/libofverbs.so $(TARGET)/debug-shim/libofverbs.so.1
	@tools/fetch-sources.sh $(TARGET) qperf libpcap

# valgrind would spend a third of each short test on reading libc's debug file. This copy names none.
$(TARGET)/plain-libc/libc.so.6: $(realpath $(shell $(CC) -print-file-name=libc.so.6 2>/dev/null))
	@mkdir -p $(@D) && objcopy -R .note.gnu.build-id -R .gnu_debuglink $< $@

TESTS = OFVERBS_TEST_READY=1 $(CARGO) test --locked --package ofverbs-tests

# This one is a whole release build, so test-dist runs it in place of test.
CLONE_TEST := install::a_clone_builds

# Tests spend time waiting for other processes, so more of them run at once than there are cores.
test: test-inputs
	$(TESTS) --package ofverbs --no-fail-fast -- --test-threads $$(($$(nproc) + 1)) --skip $(CLONE_TEST)

soak: test-inputs
	OFVERBS_TEST_SOAK=1 $(TESTS) --test behaviour
	OFVERBS_TEST_SOAK=1 $(TESTS) --test suite model::
	OFVERBS_TEST_SOAK=1 $(TESTS) --test suite -- verdicts:: simulator::the_hardware_tests

# What a release must pass besides .ci/run.
release-check: demo-mpi test-kernel-all test-dist bench-tarball test-arm test-matrix

test-dist: need-dist-test dist test-inputs
	tools/run-tests.sh $(TARGET) suite $(CLONE_TEST)
	tests/dist/tarball.sh $(TARGET)
	tests/dist/image.sh $(TARGET)
	tests/dist/rpm.sh $(TARGET)
	tests/dist/package-names.sh $(TARGET)

test-arm: need-dist-test dist
	tests/cross/run.sh $(TARGET) aarch64

test-kernel: need-build need-kernel all
	tests/kernel/run.sh $(TARGET) --once

test-kernel-all: need-build need-kernel all
	tests/kernel/run.sh $(TARGET)

test-matrix: need-matrix test-inputs dist
	RDMA_CORE="$(RDMA_CORE)" tools/test-matrix.sh $(TARGET) $(PARTS)

test-hardware: test-inputs
	$(if $(DEVICE),,$(error name an adapter: make test-hardware DEVICE=mlx5_0 [PORT=1] [GID_INDEX=0]))
	OFVERBS_TEST_DEVICE="$(DEVICE)" OFVERBS_TEST_PORT="$(PORT)" OFVERBS_TEST_GID_INDEX="$(GID_INDEX)" \
		$(TESTS) --test behaviour -- $(FILTER)

BENCH = OFVERBS_TEST_READY=1 $(CARGO) run --locked --quiet --package ofverbs-bench --target-dir $(TARGET)

bench: need-build need-bench all mpi-inputs
	$(BENCH)

bench-tarball: need-bench dist
	unpacked=$$(tools/unpack-tarball.sh $(TARGET) x86_64) && CARGO_TARGET_DIR=$$unpacked $(BENCH) -- --without-mpi

# With --release, clippy shares bindgen and the procedural macros with the build.
lint: need-build need-lint
	$(CARGO) fmt --all --check
	$(CARGO) clippy --locked --release --workspace --all-targets -- -D warnings
	shellcheck $(SCRIPTS)

clean:
	rm -rf $(TARGET)

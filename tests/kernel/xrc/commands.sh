#!/bin/bash
# Usage: commands.sh TEST, in the guest, with the test driver loaded as $PROVIDER.
# ofv, the examples and rdma-core's own programs on the driver.
set -euo pipefail
plain=$PROGRAMS/plain
warnings=$(dirname "$0")/../warnings.sh

# exits STATUS COMMAND...
exits() {
	local status=0
	"${@:2}" || status=$?
	((status == $1)) || { echo "${*:2} ended with $status, not $1" && return 1; }
}

# wait_for_server PORT: waits until the last background command listens there.
wait_for_server() {
	until ss -Htln sport = "$1" | grep -q .; do
		kill -0 $!
	done
}

# For a program that calls tmpfile(). The guest's /tmp is read-only, and may hold the checkout.
with_own_tmp() {
	cp "$1" program
	LD_LIBRARY_PATH=$TREE/lib unshare --mount sh -c 'mount -t tmpfs tmpfs /tmp && exec ./program'
}

# rdma-core's own XRC program, without the shim, is the check on the driver itself.
xsrq_pingpong_passes() {
	local options=(ibv_xsrq_pingpong -g "$OFVERBS_TEST_GID_INDEX" -n 50 -s 5000) mode
	for mode in "" --events; do
		"${options[@]}" ${mode:+"$mode"} &
		wait_for_server 18515
		"${options[@]}" ${mode:+"$mode"} localhost
		wait $!
	done
}

qperf_passes_its_xrc_tests() {
	local tests=(xrc_lat xrc_bw xrc_bi_bw)
	"$QPERF" &
	# shellcheck disable=SC2064 # It is this server that has to end.
	trap "kill $!" EXIT
	wait_for_server 19765
	"$QPERF" localhost --time 1 --timeout 60 --unify_units "${tests[@]}" | tee results
	[[ $(grep -cE '^ +(latency|bw) += +[1-9]' results) == "${#tests[@]}" ]]
}

the_example_shares_a_receive_qp() {
	with_own_tmp "$PROGRAMS/rebuilt/examples/shared_receive"
}

check_names_the_provider_and_passes_the_self_test() {
	# ofv check warns of the guest's default.
	ulimit -l unlimited
	OFV_LOG=debug ofv check --selftest 2>calls.log | tee check.log
	# Both ends of 64 duplex pairs have sent and received.
	(($(grep -c ': ibv_destroy_qp(' calls.log) >= 128))
	grep -q "^test0: provider $PROVIDER, XRC" check.log
	# The driver's adapter is not named after its provider, and there is nothing else to warn of.
	grep -q "^warning: test0 is no longer called ${PROVIDER}_N" check.log
	[[ $(grep -c warning check.log) == 1 ]]
	local -A atomics=([mlx5]='passed|not served: they need rdma-core 36' [mlx4]='not served: they need an mlx5')
	grep -Eq "^  masked atomics: (${atomics[$PROVIDER]})" check.log
	grep -q "^  device memory: not served" check.log
	grep -q "^  timestamps: not served" check.log
}

check_warns_of_hns() {
	ofv check | tee check.log
	grep -q "^test0: provider hns, XRC.*hns-move-to-error" check.log
	grep -q "^warning: on hns before rdma-core 53, ibv_poll_cq never returns" check.log
}

# The bugs in docs/providers.md are real, and no provider has another's.
open_qp_has_the_known_bugs() {
	local action
	local -A expected=([mlx5 destroy]='13[59]' [mlx5 reset]=139 [hns err]=152)
	for action in destroy reset err; do
		local status=0
		# One that spins is stopped by SIGXCPU.
		(ulimit -S -t 3 && exec "$plain/examples/open_qp_bugs" $action) || status=$?
		echo "$action: $status"
		# shellcheck disable=SC2053 # It is a pattern.
		[[ $status == ${expected[$PROVIDER $action]-0} ]]
	done
}

ofv_run_mends_open_qp_for_modern_programs() {
	local action
	for action in destroy reset err; do
		[[ $(ofv run -- "$plain/examples/open_qp_bugs" $action) == "returned 0" ]]
	done
}

the_kernel_loses_an_opened_handles_events() {
	exits 1 with_own_tmp "$plain/examples/lost_events" | tee events.log
	[[ $(<events.log) == $'creator: local access violation work queue error\nopener: no event' ]]
}

the_driver_loads_only_in_the_guest() {
	rmmod testhca
	exits 1 insmod "$DRIVER" "adapter=$PROVIDER"
	[[ $("$warnings") == "["*"] testhca: this driver is only for the test guest of ofverbs" ]]
}

# This must be the guest's last test with a forked child, since the kernel complains only once.
the_simulator_agrees_with_the_kernel() {
	"$plain/kernel/probe" "rmmod testhca" >kernel.txt
	"$warnings" >warnings.txt
	cat warnings.txt
	[[ $(grep -c . warnings.txt) == 1 ]]
	grep -q "changed security contexts" warnings.txt
	ofv sim -- "$plain/kernel/probe" "ofv simctl unplug" >simulator.txt 2>warnings.txt || { cat warnings.txt && false; }
	grep -q "changed security contexts" warnings.txt
	diff -U0 kernel.txt simulator.txt
}

"$1"

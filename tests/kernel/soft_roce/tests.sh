#!/bin/bash
# Usage: tests.sh TEST [preload|run], in the guest.
# Programs without XRC on soft-RoCE, with the shim preloaded or under `ofv run`, and what needs root.
set -u
shim=$TREE/lib/libofverbs.so.1
case ${2-} in
preload) launcher=(env "LD_PRELOAD=$shim") ;;
run) launcher=(ofv run --) ;;
esac

# Each test runs its programs through this. The log shows that they did meet the shim.
on_shim() { OFV_LOG=debug "${launcher[@]}" "$@"; }

# pair READY SERVER... -- CLIENT...: the client starts once the command READY succeeds.
pair() {
	local ready=$1 server=()
	shift
	while [[ $1 != -- ]]; do
		server+=("$1")
		shift
	done
	on_shim stdbuf -oL "${server[@]}" >server.log 2>&1 &
	until eval "$ready"; do
		kill -0 $! || break
		sleep 0.2
	done
	on_shim "${@:2}" >client.log 2>&1
	local client=$?
	wait $!
	local status=$((client || $?))
	cat server.log client.log
	((status == 0)) && grep -q 'ofverbs\[.*ibv_create_qp' server.log && grep -q 'ofverbs\[.*ibv_create_qp' client.log
}

pingpong() { pair "ss -Htln sport = 18515 | grep -q ." "$@" -g 1 -n 100 -- "$@" -g 1 -n 100 localhost; }
rc_pingpong() { pingpong ibv_rc_pingpong -c; }
ud_pingpong() { pingpong ibv_ud_pingpong -c -s 512; }
srq_pingpong() { pingpong ibv_srq_pingpong -c -q 4; }

rping_passes() {
	pair "rdma resource show cm_id | grep -q LISTEN" rping -s -a "$ADDRESS" -C 10 -V -- rping -c -a "$ADDRESS" -C 10 -V -v &&
		[[ $(grep -c '^ping data' client.log) == 10 ]]
}

mckey_passes() {
	pair "grep -q 'joined dgid' server.log" mckey -m 239.0.0.7 -b "$ADDRESS" -- mckey -s -m 239.0.0.7 -b "$ADDRESS" &&
		grep -q 'data transfers complete' server.log
}

librdmacm_through_the_overlay() { on_shim "$PROGRAMS/rebuilt/kernel/soft_roce/connection" "$ADDRESS"; }
multicast_is_delivered_while_attached() { on_shim "$PROGRAMS/rebuilt/kernel/soft_roce/multicast" "$ADDRESS"; }
legacy_xrc_fails_cleanly() { on_shim "$PROGRAMS/layout_a/kernel/soft_roce/no_xrc"; }

check_says_that_rxe_has_no_xrc() {
	on_shim ofv check >check.log
	[[ $? == 1 ]] && grep -x "rxe0: provider rxe, no XRC" check.log
}

as_nobody() { setpriv --reuid=65534 --regid=65534 --clear-groups "$@"; }

check_names_a_device_without_permission() {
	chmod 600 /dev/infiniband/uverbs0
	as_nobody ofv check 2>check.log
	local status=$?
	chmod 666 /dev/infiniband/uverbs0
	((status == 1)) && grep "no permission to open /dev/infiniband/uverbs0" check.log
}

the_log_is_ignored_in_a_setuid_program() {
	cp "$PROGRAMS/rebuilt/kernel/soft_roce/no_xrc" plain && cp plain setuid && chmod u+s setuid &&
		[[ $(LD_LIBRARY_PATH=${shim%/*} OFV_LOG=debug as_nobody ./plain 2>&1) == *ofverbs* ]] &&
		OFV_LOG=debug as_nobody ./setuid 2>setuid.log && [[ ! -s setuid.log ]]
}

# There, as in rootless containers, root's directories seem to be nobody's. Only an rdma-core in an
# unusual place needs the cache.
run_works_in_a_user_namespace() {
	install -D -t elsewhere /usr/lib/*/libibverbs.so.1 && install -d -o 1234 -m 700 home &&
		LD_LIBRARY_PATH=$PWD/elsewhere XDG_CACHE_HOME=$PWD/home setpriv --reuid=1234 --regid=1234 --clear-groups \
			unshare --user --map-current-user ofv run -- printenv LD_LIBRARY_PATH | grep "^$PWD/home/"
}

only_its_user_can_reach_the_simulator() {
	# shellcheck disable=SC2016
	ofv sim -- bash -c 'ofv simctl commands && chmod -R a+rwX "$OFV_SIM_DIR" &&
		! setpriv --reuid=65534 --regid=65534 --clear-groups ofv simctl commands 2>refusal' &&
		grep 'the simulator' refusal
}

the_simulator_hides_a_real_adapter() {
	[[ $(ofv sim -- ofv check --selftest) != *rxe* ]] && ofv sim -- ofv check --selftest
}

"$1"

#!/bin/bash
# Usage: guest.sh BUILD_DIR PLAN, as root in the guest that run.sh boots.
# Runs the lines of PLAN, which plan.sh describes, and prints `ok` or `FAILED` for each.
# shellcheck disable=SC2317 # The plan names the functions to call.
set -u
here=$(dirname "$0")
release=$(uname -r)
export TREE=/run/tree PROGRAMS=$1/tests QPERF=$1/kernel/qperf/src/qperf ADDRESS=192.0.2.1
IFS=. read -r major minor _ <<<"$release"
export DRIVER=$1/kernel/driver-$major.$minor/testhca.ko CONTROL=/sys/kernel/debug/testhca
export PATH=$TREE/bin:$PATH XDG_CACHE_HOME=/run/cache TMPDIR=/run LC_ALL=C
# It only turns a hang into a failure, so it leaves room for a slow and busy host.
deadline=600

set_up_guest() {
	# A copy, since users other than root may not be able to reach the checkout.
	cp -a "$1/stage" $TREE && ln -s /proc/self/fd /dev/fd && mount -t debugfs debugfs /sys/kernel/debug &&
		mount -t tmpfs tmpfs /etc/libibverbs.d &&
		printf '%s\n' "link set lo up" "link add wire type dummy" "address add $ADDRESS/24 dev wire" \
			"link set wire up multicast on" | ip -batch - &&
		dmesg --clear
}

# plug_in PROVIDER LINK: makes that the only adapter, unless it is already.
plug_in() {
	local parameters=(throwaway_guest=1 "adapter=$1")
	[[ $plugged != "$1 $2" || ! -e /sys/class/infiniband_verbs/uverbs0 ]] || return 0
	[[ ! -e $CONTROL ]] || rmmod testhca || return
	plugged="$1 $2"
	# Loading every provider would be most of a short test's time. The simulator needs mlx5.
	printf 'driver %s\n' "$1" mlx5 >/etc/libibverbs.d/few.driver
	export PROVIDER=$1
	if [[ $1 == rxe ]]; then
		rdma link add rxe0 type rxe netdev wire
		return
	fi
	export OFVERBS_TEST_DEVICE=test0 OFVERBS_TEST_OBJECTS=$CONTROL/objects OFVERBS_TEST_GID_INDEX=0
	if [[ $2 == RoCE ]]; then
		parameters+=(netdev=wire)
		# The interface's IPv4 address, with RoCE v2.
		OFVERBS_TEST_GID_INDEX=3
	fi
	insmod "$DRIVER" "${parameters[@]}"
}

# The two kinds of test. As on the simulator, the shim must have nothing to say in a C test.
script() { timeout -k 10 $deadline "$here/$1" "${@:2}"; }
program() {
	timeout -k 10 $deadline "$@" || return
	[[ $(</run/log) != *"ofverbs["* ]] || fail "the shim spoke unasked"
}

fail() {
	echo "$*"
	return 1
}

# A test's killed children may take a moment to go.
no_object_is_left() {
	local tries
	for ((tries = 0; tries < 25; tries++)); do
		[[ -e $CONTROL ]] && read -r <$CONTROL/objects || return 0
		sleep 0.2
	done
	fail "objects have leaked: $(<$CONTROL/objects)"
}

the_kernel_is_quiet() {
	"$here/warnings.sh" >/run/warnings || return
	[[ ! -s /run/warnings ]] || fail "the kernel says: $(</run/warnings)"
}

set_up_guest "$1" || exit
plugged=
while read -r _ provider link name command; do
	start=${EPOCHREALTIME/./}
	directory=/run/test-$start
	result=ok
	: >/run/log
	{
		plug_in "$provider" "$link" && mkdir "$directory" && cd "$directory" && eval "$command" || result=FAILED
		no_object_is_left || result=FAILED
		the_kernel_is_quiet || result=FAILED
	} </dev/null &>>/run/log
	tenths=$(((${EPOCHREALTIME/./} - start) / 100000))
	echo "$result $release $provider $link $name ($((tenths / 10)).$((tenths % 10)) s)"
	if [[ $result != ok ]]; then
		tail -n 40 /run/log | sed 's/^/    /'
		# The next test gets a new adapter.
		[[ $provider == rxe ]] || plugged=
	fi
done <"$2"

#!/bin/bash
set -euo pipefail
usage() {
	cat >&2 <<'END'
Usage: run.sh BUILD_DIR [--kernel RE] [--provider RE] [--test RE] [--once] [--rdma-core DIR] [--jobs N] [--list]

Runs the tests of plan.sh on Debian's kernels, under QEMU's software emulation and with no network.
The kernels and QEMU are unpacked in BUILD_DIR, and never installed.

  --kernel RE      only the kernels that match as a whole: 6.1, 6.12
  --provider RE    only the providers that match as a whole: mlx5, mlx4, hns, rxe
  --test RE        only the tests with a match in their name
  --once           run the simulator's tests once for each provider, not in each build on each kernel
  --rdma-core DIR  run on the libibverbs and the providers in DIR/lib, and not on the system's
  --jobs N         how many guests run at once; by default, one for each core
  --list           print the chosen tests, and run nothing
END
	exit 2
}
[[ -d ${1-} ]] || usage
here=$(dirname "$(realpath "$0")")
build=$(realpath "$1")
work=$build/kernel
kernel='.*' provider='.*' test='' jobs=$(nproc) list='' once='' libraries=''
shift
while (($#)); do
	case $1 in
	--list) list=1 && shift ;;
	--once) once=$1 && shift ;;
	--rdma-core)
		libraries=$(realpath "${2-}/lib")
		[[ -e $libraries/libibverbs.so.1 ]] || usage
		shift 2
		;;
	--kernel | --provider | --test | --jobs)
		(($# > 1)) || usage
		declare "${1#--}=$2"
		shift 2
		;;
	*) usage ;;
	esac
done

chosen_tests() {
	kernel="^($kernel)$" provider="^($provider)$" test=$test \
		awk '$1 ~ ENVIRON["kernel"] && $2 ~ ENVIRON["provider"] && $4 ~ ENVIRON["test"]'
}

# Prints the make targets that the plan on standard input needs.
targets() {
	awk -v work="$work" '{
		print work "/initramfs-" $1
		if ($2 != "rxe") print work "/driver-" $1 "/testhca.ko"
		if ($5 == "script") print $6
	}' | sort -u
}

# boot PLAN: runs it in a guest, whose console goes to standard output and to PLAN.console.
boot() {
	local qemu=$work/qemu multiarch=lib/x86_64-linux-gnu series
	read -r series _ <"$1"
	# A busy host must not look like a fault to the guest. With fixed addresses, QEMU translates
	# each library only once. The kernel passes a setting that it does not know on as a variable.
	local options="console=ttyS0 loglevel=1 panic=-1 nowatchdog tsc=reliable no_timer_check
		rcupdate.rcu_cpu_stall_suppress=1 mitigations=off cryptomgr.notests norandmaps preempt=full"
	LD_LIBRARY_PATH=$qemu/usr/$multiarch:$qemu/$multiarch QEMU_MODULE_DIR=$qemu/usr/$multiarch/qemu \
		timeout --foreground 2400 "$qemu/usr/bin/qemu-system-x86_64" -accel tcg -m 2048 -nic none \
		-nodefaults -display none -serial stdio -no-reboot -L "$qemu/usr/share/qemu" -L "$qemu/usr/share/seabios" \
		-kernel "$work/linux-$series/vmlinuz" -initrd "$work/initramfs-$series" \
		-append "${options//$'\n'/} ${libraries:+LD_LIBRARY_PATH=$libraries} -- \"$here/guest.sh\" \"$build\" \"$1\"" \
		-virtfs local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap </dev/null |
		sed -u -e 's/\r//' -e '/reboot: Restarting system/d' | tee "$1.console" || true
}

# verdict PLAN...: only a line of `ok` passes a test, so a guest that crashes or hangs fails the rest.
verdict() {
	local plan
	for plan; do
		awk 'FILENAME == ARGV[1] { if ($1 == "ok") passed[$3, $5] = 1; next }
			{ print (($2, $4) in passed ? "ok" : "FAILED " $1 " " $2 " " $3 " " $4) }' "$plan.console" "$plan"
	done | awk '$1 == "ok" { passed++; next } { failed++; print }
		END { printf "%d passed, %d failed\n", passed, failed; exit failed || !passed }'
}

# Each of these faults must fail its test, or a run that passes would mean nothing.
faults=$work/guests/faults
provoke_faults() {
	sed 's/^/6.1 mlx5 InfiniBand /' >"$faults" <<-'END'
		passes program true
		fails program false
		hangs deadline=1 program sleep 1000
		speaks program echo 'ofverbs[1]: a word'
		warns echo '<4>a warning' >/dev/kmsg
		leaks { ibv_xsrq_pingpong & } && until read -r <$CONTROL/objects; do kill -0 $! || break; done; true
		crashes kill $! && wait; echo c >/proc/sysrq-trigger
		never_runs program true
	END
	boot "$faults" >/dev/null
}

every_fault_was_caught() {
	[[ $(verdict "$faults" | tail -n 1) == "1 passed, 7 failed" ]] && grep -q '^FAILED.* leaks ' "$faults.console"
}

whole_plan=$("$here/plan.sh" "$build" "$once")
plan=$(chosen_tests <<<"$whole_plan")
if [[ -z $plan ]]; then
	echo "No test matches. --list alone names them all." >&2
	exit 2
elif [[ $list ]]; then
	cut -d' ' -f1-4 <<<"$plan"
	exit
fi

mapfile -t wanted < <(targets <<<"$plan")
MAKEFLAGS='' make -s -C "$here" -j"$jobs" BUILD="$build" "${wanted[@]}"

wait_for_a_core() { (($(jobs -pr | wc -l) < jobs)) || wait -n; }

# There is a guest for each kernel and provider. The longest plans start first, so that all end together.
rm -rf "$work/guests"
mkdir "$work/guests"
awk -v guests="$work/guests" '{ print >(guests "/" $1 "-" $2 ".plan") }' <<<"$plan"
mapfile -t plans < <(ls -S "$work"/guests/*.plan)
for guest in "${plans[@]}"; do
	wait_for_a_core
	boot "$guest" &
done
if [[ $plan == "$whole_plan" ]]; then
	wait_for_a_core
	provoke_faults &
fi
wait
if [[ $plan == "$whole_plan" ]] && ! every_fault_was_caught; then
	echo "The harness misses a fault. See $faults.console" >&2
	exit 1
fi
verdict "${plans[@]}"

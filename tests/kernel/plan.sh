#!/bin/bash
# Usage: plan.sh BUILD_DIR [--once]
# Prints every test of the guests as a line: KERNEL PROVIDER LINK NAME COMMAND...
# guest.sh runs the command, which is `program` or `script` with its arguments.
#
# With --once, a C test that also runs on the simulator runs only once for each provider. Where it
# can, it is then an old binary on 6.1 with mlx5 and InfiniBand, and runs on 6.12 with mlx4 and RoCE.
set -euo pipefail
programs_sh=$(dirname "$0")/../programs.sh
mapfile -t names < <("$programs_sh" "$1" names | grep -E '^(rebuilt|layout_a|mlnx_31)/')
c_tests=$("$programs_sh" "$1" list "${names[@]}")

# programs "KERNEL PROVIDER LINK" PATTERN: the tests for any adapter, or for this one of the driver's,
# in the programs whose names begin with a match.
programs() {
	local -A launchers=([rebuilt]="" [layout_a]="ofv run --" [mlnx_31]="ofv run --exp --")
	local provider program name needs providers build way
	read -r _ provider _ <<<"$1"
	grep -E "^($2)" <<<"$c_tests" | while read -r program name needs providers; do
		[[ $needs == any || ($needs == driver && " $providers " == *" $provider "*) ]] || continue
		build=${program%%/*}
		# The names are those that the tests have on the simulator.
		[[ $program == rebuilt/mlnx/* ]] && way=mlnx_source || way=$build
		echo "$1 $way::${program##*/}::$name program ${launchers[$build]} \$PROGRAMS/$program $name"
	done
}

# commands "KERNEL PROVIDER LINK" TEST...
commands() {
	local name
	for name in "${@:2}"; do
		echo "$1 commands::$name script xrc/commands.sh $name"
	done
}

on_6_1() {
	# A crowd is slow to start, and the same however it was built.
	programs "6.1 $1 InfiniBand" 'layout_a|mlnx_31' | grep -vE 'layout_a::(crowd::|sharing::sigkill)'
	programs "6.1 $1 InfiniBand" rebuilt
}

on_6_12() { programs "6.12 $1 RoCE" 'rebuilt/(behaviour|kernel)|mlnx_31'; }

# The order decides which run of a test is the one that --once keeps.
{ on_6_1 mlx5; on_6_12 mlx4; on_6_1 mlx4; on_6_12 mlx5; } | awk -v option="${2-}" '{
	source = $(NF - 1)
	sub(/^[$]PROGRAMS\/[^\/]*\//, "", source)
	if (option != "--once" || source ~ /^kernel/ || !runs[$2, source, $NF]++) print
}'

for provider in mlx5 mlx4; do
	commands "6.1 $provider InfiniBand" qperf_passes_its_xrc_tests ofv_run_mends_open_qp_for_modern_programs
	for setting in "6.1 $provider InfiniBand" "6.12 $provider RoCE"; do
		commands "$setting" xsrq_pingpong_passes the_example_shares_a_receive_qp open_qp_has_the_known_bugs \
			check_names_the_provider_and_passes_the_self_test the_kernel_loses_an_opened_handles_events
	done
done
commands "6.1 mlx5 InfiniBand" the_simulator_agrees_with_the_kernel the_driver_loads_only_in_the_guest

# The driver moves no data for hns.
programs "6.1 hns RoCE" rebuilt/kernel
commands "6.1 hns RoCE" open_qp_has_the_known_bugs check_warns_of_hns

for route in preload run; do
	for name in {rc,ud,srq}_pingpong rping_passes mckey_passes librdmacm_through_the_overlay \
		multicast_is_delivered_while_attached legacy_xrc_fails_cleanly check_says_that_rxe_has_no_xrc; do
		echo "6.1 rxe RoCE $route::$name script soft_roce/tests.sh $name $route"
	done
done
for name in check_names_a_device_without_permission the_log_is_ignored_in_a_setuid_program \
	run_works_in_a_user_namespace only_its_user_can_reach_the_simulator the_simulator_hides_a_real_adapter; do
	echo "6.1 rxe RoCE users::$name script soft_roce/tests.sh $name"
done

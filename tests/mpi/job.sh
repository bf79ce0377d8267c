#!/bin/bash
# Usage: job.sh BUILD_DIR rebuilt|old|enabled|modern|experimental [OPTION OF ofv sim...]
# Runs exchange.c as four Open MPI ranks on two simulated hosts, with one of the plugins that
# build-plugin.sh makes. `make mpi-inputs` prepares it. "enabled" is the old plugin in a copy of
# Open MPI that `ofv enable` has seen. The ranks get the OFV_ settings, and the
# variables that are named in $JOB_VARIABLES.
set -euo pipefail
build=$(realpath "$1")
plugin=$2
shift 2
root=$build/mpi/root
ofv=$build/stage/bin/ofv
plugins=$build/mpi/${plugin/enabled/old}
if [[ ! -e $plugins/mca_btl_openib.so ]]; then
	echo "There is no plugin in $plugins; run \`make mpi-inputs\`." >&2
	exit 2
fi
TMPDIR=$(mktemp -d)
export TMPDIR
trap 'rm -rf "$TMPDIR"' EXIT

rank=("$build/mpi/exchange")
case $plugin in
old | modern) rank=("$ofv" run -- "${rank[@]}") ;;
enabled)
	cp -a "$root" "$TMPDIR/openmpi"
	root=$TMPDIR/openmpi
	cp -a "$plugins" "$root/lib/verbs-plugin"
	plugins=$root/lib/verbs-plugin
	"$ofv" enable "$root" >/dev/null
	;;
esac

# Open MPI was unpacked, not installed, so it has to be told where it is.
export OPAL_DESTDIR=$root PMIX_DESTDIR=$root PATH=$root/usr/bin:$PATH:/usr/sbin
export LD_LIBRARY_PATH=$root/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
export PMIX_MCA_mca_base_component_path=$root/lib/pmix2/lib/pmix
export OMPI_MCA_mca_base_component_path=$plugins:$root/lib/openmpi/lib/openmpi3

# A login on the other host has none of this, so Open MPI's daemon starts there through a script.
{
	echo "#!$BASH"
	declare -p OPAL_DESTDIR PMIX_DESTDIR PATH LD_LIBRARY_PATH {PMIX,OMPI}_MCA_mca_base_component_path TMPDIR
	echo 'exec orted "$@"'
} >"$TMPDIR/start-daemon"
chmod +x "$TMPDIR/start-daemon"

# An X makes a receive queue an XRC one.
: "${OMPI_MCA_btl_openib_receive_queues:=X,4096,1024:X,12288,512:X,65536,512}"
options=(
	# The manual's line. Ranks reach each other through the adapter alone, also on one host.
	--mca pml ob1 --mca osc pt2pt --mca btl "openib,self" --mca btl_openib_cpc_include udcm
	--mca btl_openib_receive_queues "$OMPI_MCA_btl_openib_receive_queues" --mca btl_openib_allow_ib 1
	--mca btl_openib_warn_default_gid_prefix 0 --mca btl_openib_warn_no_device_params_found 0
	# The hosts share this machine's cores.
	--host "node1:2,node2:2" --bind-to none --mca mpi_yield_when_idle 1
	--mca oob_tcp_if_include lo --allow-run-as-root --timeout 170
	--mca orte_launch_agent "$TMPDIR/start-daemon"
)
for name in "${!OFV_@}" "${!XDG_CACHE_HOME@}" ${JOB_VARIABLES-}; do
	[[ $name == OFV_SIM_* ]] || options+=(-x "$name")
done
# mpirun listens on every address, so it gets a network that has only loopback.
# shellcheck disable=SC2016 # The simulator sets OFV_SIM_RSH.
unshare --map-root-user --net -- "$ofv" sim --nodes 2 "$@" -- \
	sh -ec 'ip link set lo up; exec orterun --mca plm_rsh_agent "$OFV_SIM_RSH" "$@"' sh "${options[@]}" "${rank[@]}"

#!/bin/sh
# Usage: $OFV_SIM_RSH [SSH-OPTION...] HOST WORD...
# Stands in for ssh: joins the words, and runs them in a new login on a host of the simulator.
# It needs nothing from its caller's environment, because the simulator fills in the next line.
dir='' nodes='' preload='' user='' home='' shell=''
login_path=/usr/local/bin:/usr/bin:/bin
PATH=$login_path:$PATH

fail() {
	echo "ofv: $*" >&2
	exit 255
}

while getopts :46AaCKknqTtvXxYF:i:l:o:p: option; do
	case $option in
	n) exec </dev/null ;;
	\? | :) fail "\$OFV_SIM_RSH does not take -$OPTARG like that" ;;
	*) ;;
	esac
done
shift $((OPTIND - 1))
[ $# -ge 2 ] || fail "usage: \$OFV_SIM_RSH HOST COMMAND..."
host=${1#*@}
shift

if [ "$host" = node1 ]; then
	node=
elif [ "${host#node}" != "$host" ] && [ -d "$dir/$host/sys" ]; then
	node=${host#node}
elif [ "$host" = localhost ] || [ "$host" = "$(uname -n)" ]; then
	node=${OFV_SIM_NODE-}
else
	fail "there is no host $host; \`ofv sim --nodes N\` makes node1 to nodeN"
fi

# sshd also goes on without a home directory.
cd "$home" 2>/dev/null || cd / || exit 255
exec env -i HOME="$home" USER="$user" LOGNAME="$user" SHELL="$shell" PATH="$login_path" \
	OFV_SIM_DIR="$dir" OFV_SIM_RSH="$dir/rsh" ${nodes:+"OFV_SIM_NODES=$nodes"} ${node:+"OFV_SIM_NODE=$node"} \
	SYSFS_PATH="$dir${node:+/node$node}/sys" LD_PRELOAD="$preload" ASAN_OPTIONS=verify_asan_link_order=0 \
	"$shell" -c "$*"

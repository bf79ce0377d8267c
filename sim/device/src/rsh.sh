#!/bin/sh
# Usage: $OFV_SIM_RSH [SSH-OPTION...] HOST WORD...
# Stands in for ssh: joins the words, and runs them in the user's shell on a host of the simulator.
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
[ -n "${OFV_SIM_DIR-}" ] || fail "no simulator here; run this under \`ofv sim --\`"
host=${1#*@}
shift

if [ "$host" = node1 ]; then
	unset OFV_SIM_NODE
	export SYSFS_PATH="$OFV_SIM_DIR/sys"
elif [ "${host#node}" != "$host" ] && [ -d "$OFV_SIM_DIR/$host/sys" ]; then
	export OFV_SIM_NODE="${host#node}" SYSFS_PATH="$OFV_SIM_DIR/$host/sys"
elif [ "$host" != localhost ] && [ "$host" != "$(uname -n)" ]; then
	fail "there is no host $host; \`ofv sim --nodes N\` makes node1 to nodeN"
fi
exec "${SHELL:-/bin/sh}" -c "$*"

#!/bin/bash
# Usage: serve.sh SERVER CLIENT...
# Runs a server and its clients on a loopback address of their own, which they see as $TEST_ADDRESS.
# Prints the clients' output, and fails if any of them all does.
set -euo pipefail
[[ -e loopback.so ]] || gcc -D_GNU_SOURCE -Wall -Wextra -Werror -shared -fPIC -o loopback.so "$(dirname "$0")/loopback.c"
export TEST_ADDRESS=127.$((1 + RANDOM % 250)).$(($$ / 250 % 250)).$((1 + $$ % 250))
export LD_PRELOAD=$PWD/loopback.so:$LD_PRELOAD
rm -f listening
pids=()
trap 'kill "${pids[@]}" 2>/dev/null || true' EXIT

bash -c "exec $1" >&2 &
pids+=($!)
until [[ -e listening ]]; do
	kill -0 "${pids[0]}"
	sleep 0.01
done
for client in "${@:2}"; do
	bash -c "exec $client" &
	pids+=($!)
done
for pid in "${pids[@]:1}" "${pids[0]}"; do
	wait "$pid"
done
pids=()

#!/bin/sh
# Prints the project's version, without cargo.
sed -n 's/^version = "\(.*\)"$/\1/p' "$(dirname "$0")/../Cargo.toml"

#!/bin/sh
# Installed as LIBDIR/ofverbs/compilers/{plain,exp}/NAME/NAME, it is `ofv build` for /usr/bin/NAME.
# Each has a directory to itself, so that PATH can hold just those whose compiler exists.
self=$(command -p readlink -f "$0") || exit 125
name=${self##*/}
case $self in
*/exp/"$name/$name") set -- --exp "/usr/bin/$name" "$@" ;;
*) set -- "/usr/bin/$name" "$@" ;;
esac
exec "${self%/*/*/*/*}/ofv" --as-wrapper "$@"

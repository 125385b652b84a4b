#!/bin/sh
# Usage: gather.sh PROGRAM FOLDER
# Fills the folder with the program and the libraries it loads, each at the path it is loaded from.
set -eu

install -D -t "$2/usr/bin" "$1"
ldd "$1" | grep -o '/[^ ]*' | xargs cp --dereference --parents --target-directory="$2"

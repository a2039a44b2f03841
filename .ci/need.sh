#!/bin/bash
# need.sh PACKAGE [COMMAND...]: installs a Debian package, unless one of the commands is already there.
set -euo pipefail

package=$1
for name in "${@:2}"; do
    if command -v "$name" >/dev/null; then exit; fi
done
if ! command -v apt-get >/dev/null; then
    echo "This needs $package. Install it with your system's package manager, then try again." >&2
    exit 2
fi

echo "Installing $package with apt." >&2
as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
# One unreachable source need not matter: the install says so if it does.
"${as_root[@]}" apt-get -qq update || true
"${as_root[@]}" apt-get -qq -o DPkg::Lock::Timeout=300 install --no-install-recommends "$package" >/dev/null

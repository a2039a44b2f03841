#!/bin/bash
# arm.sh PYTHON: resolves the runtime dependencies for a Pi, and reads a simulated tower on an emulated Pi 4 core.
set -euo pipefail

python=$(realpath --no-symlinks "$1")
cd "$(dirname "$0")/.."
.ci/need.sh debootstrap debootstrap
.ci/need.sh qemu-user-static qemu-aarch64-static

root=${STACKO_ROOTS:-/var/cache/stacko-roots}/bookworm-arm64
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# install_for_pi NAME PYTHON_VERSION GLIBC_MINOR PIN...
install_for_pi() {
    local platforms=(--platform manylinux2014_aarch64) minor
    for minor in $(seq 17 "$3"); do platforms+=(--platform "manylinux_2_${minor}_aarch64"); done
    "$python" -m pip install --quiet --no-compile --no-warn-conflicts --only-binary :all: "${platforms[@]}" \
        --python-version "$2" --target "$work/$1" . "${@:4}"
    echo "ok: every runtime dependency has an aarch64 wheel for $1 (Python $2, ${*:4})"
}
install_for_pi bookworm 3.11 36 numpy==1.24.2
install_for_pi trixie 3.13 41 numpy==2.2.4

# The packages are only unpacked, so no ARM program runs outside the emulator's own command.
if [[ ! -e $root/unpacked ]]; then
    mkdir -p "$root"
    debootstrap --arch arm64 --variant minbase --include python3,libstdc++6 --download-only \
        bookworm "$work/debs" >"$work/log" || { tail "$work/log" && exit 1; }
    for package in "$work"/debs/var/cache/apt/archives/*.deb; do dpkg --extract "$package" "$root"; done
    touch "$root/unpacked"
fi

expected=$("$python" - "$work/tower.png" <<'END'
import sys

import cv2

from stacko_pi.sim.stage import Stage

stage = Stage(seed=1)
cv2.imwrite(sys.argv[1], stage.frame(0.0))
print(stage.tower)
END
)

# Settings that name an x86 processor would make the ARM build of OpenBLAS pick wrongly.
env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE qemu-aarch64-static -cpu cortex-a72 -L "$root" \
    -E PYTHONHOME="$root/usr" -E PYTHONPATH="$work/bookworm" \
    "$root/usr/bin/python3.11" "$work/bookworm/bin/stacko" read "$work/tower.png" --json >"$work/reading.json"
read_on_arm=$("$python" -c 'import json, sys; print(json.load(sys.stdin)["tower"])' <"$work/reading.json")

if [[ $read_on_arm != "$expected" ]]; then
    printf 'FAILED\nbuilt: %s\nread:  %s\n' "$expected" "$read_on_arm" >&2
    exit 1
fi
echo "ok: read on an emulated Cortex-A72: $read_on_arm"

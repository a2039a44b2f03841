#!/bin/bash
# package.sh PYTHON: installs the last commit as a wheel and from a git URL, and runs the demo outside the checkout.
set -euo pipefail

checkout=$(git rev-parse --show-toplevel)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$1" -m venv "$work/wheel"
"$1" -m venv "$work/git"
cd "$work"

git clone --quiet "$checkout" source
wheel/bin/pip wheel --quiet --no-deps --wheel-dir dist ./source
git -C source ls-files stacko_pi >files
rm -rf source
wheel/bin/pip install --quiet dist/*.whl
git/bin/pip install --quiet "git+file://$checkout"

for kind in wheel git; do
    (cd "$kind"/lib/python3*/site-packages && xargs ls <"$work/files" >/dev/null)
    echo "ok: the $kind install has all $(wc -l <files) files of the package, weights and page included"
    STACKO_DATA=$work/data timeout 900 "$kind/bin/stacko" demo --once --fast --port 0 </dev/null >"$kind.log"
    tail -n 3 "$kind.log"
    echo "ok: the $kind install played the demo"
done

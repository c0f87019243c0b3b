#!/usr/bin/env bash
# Install the last commit as a wheel and from its git URL, each in a new environment elsewhere, and run a demo.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

python3 -m pip wheel --quiet --no-deps --wheel-dir wheel "git+file://$project"
for source in wheel/*.whl "git+file://$project"; do
    rm -rf env out
    python3 -m venv env
    env/bin/pip install --quiet "$source"
    env/bin/nntoolbox demo demolin1 --figures out
    ls out/*.png
    env/bin/python -c "import importlib.resources as r, nntoolbox as n; n.iris_dataset(); assert (r.files(n) / 'py.typed').is_file()"
done

#!/bin/sh
# Installs the service from this folder, with no network:  sh install.sh [DESTINATION]
# PYTHON names the interpreter when it is not on the PATH.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
destination=${1:-$here/hmn}

fail() {
    echo "install.sh: $1" >&2
    exit 1
}

read -r release arch <"$here/TARGET"
python=${PYTHON:-$(command -v "python$release" || echo python3)}
found=$("$python" -c 'import platform as p; print("%s.%s" % p.python_version_tuple()[:2], p.machine())') ||
    fail "cannot run $python: install Python $release, or set PYTHON"
[ "$found" = "$release $arch" ] ||
    fail "this folder is for Python $release on $arch, but $python is $found"
(cd "$here" && sha256sum --check --quiet SHA256SUMS) ||
    fail "the folder is damaged or incomplete: copy it again"

# pip runs from its own wheel, because some distributions ship Python without it.
"$python" -m venv --without-pip "$destination"
set -- "$here"/wheels/pip-*.whl
# Forced, because a newer build may carry the same version number.
"$destination/bin/python" "$1/pip" install --quiet --no-index --force-reinstall "$here"/wheels/*.whl
echo "Installed. Start the service with: $destination/bin/hmn serve"

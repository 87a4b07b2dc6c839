# Shared by run, test and .ci/run. It finds a Python and keeps .venv up to date.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv=$root/.venv

fail() {
    echo "$1" >&2
    exit 1
}

find_python() {
    for python in "${PYTHON:-python3}" python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            return
        fi
    done
    fail "Trash needs Python 3.11 or later. Install it, or name it: PYTHON=/path/to/python $0"
}

make_venv() {
    find_python
    echo "Making a virtual environment in $venv" >&2
    # Debian's Python comes without ensurepip, but its pip can fill an empty environment.
    "$python" -m venv --clear "$venv" >/dev/null 2>&1 || {
        "$python" -m venv --clear --without-pip "$venv" &&
            "$python" -m pip --python "$venv/bin/python" install --quiet pip
    } >/dev/null 2>&1 ||
        fail "Cannot make $venv. Check that you can write there; on Debian or Ubuntu, install python3-venv."
    echo "$root" >"$venv/made-for"
}

# install_project [EXTRA...]: does nothing when these were installed from today's files.
install_project() {
    # An environment breaks when its folder moves or its Python is removed.
    if [ "$(cat "$venv/made-for" 2>/dev/null)" != "$root" ] || [ ! -x "$venv/bin/python" ]; then
        make_venv
    fi
    version=$(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)
    stale=
    for part in site "$@"; do
        [ "$(cat "$venv/installed-$part" 2>/dev/null)" = "$version" ] || stale=yes
    done
    [ -n "$stale" ] || return 0

    echo "Installing the dependencies. This happens once, and takes about a minute." >&2
    extras=$(echo "$*" | tr ' ' ',')
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint constraints.txt --editable ".${extras:+[$extras]}" >&2) ||
        fail "The dependencies could not be installed. Check the network, then run $0 again."
    for part in site "$@"; do
        echo "$version" >"$venv/installed-$part"
    done
}

# Shared by run, test and .ci/run. It finds a Python and keeps .venv up to date.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv=$root/.venv

fail() {
    echo "$1" >&2
    exit 1
}

find_python() {
    for python in "${PYTHON:-python3}" python3.15 python3.14 python3.13 python3.12 python3.11 python; do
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

# install_advice OUTPUT: the cause of the failure that pip reported, and its cure.
install_advice() {
    report=$1
    said() { printf '%s\n' "$report" | grep -Ei "$1" >/dev/null; }
    if said 'No space left|Disk quota exceeded'; then
        echo "The disk is full. Make room in $root and in ${TMPDIR:-/tmp}"
    elif said 'Permission denied|Read-only file system'; then
        echo "A file could not be written. Check that $venv is yours"
    elif said 'Failed building wheel|metadata-generation-failed|build wheel did not run'; then
        echo "A package has no ready-made build for $(system), and could not be compiled. Install a C compiler and Rust, or name a 64-bit Python from 3.11 to 3.15 with PYTHON=/path/to/python and delete $venv"
    elif said 'CERTIFICATE_VERIFY_FAILED|SSLError|ssl module in Python is not available'; then
        echo "No secure connection could be made to the package index. Check this computer's date and certificates"
    elif said 'NewConnectionError|ProxyError|ConnectTimeout|Read ?time(d )?out|Connection (broken|reset)|Max retries|versions: none'; then
        echo "The package index could not be reached. Check the network, and pip's settings"
    elif said 'No matching distribution|ResolutionImpossible|requires a different Python'; then
        echo "The package index has no such release for $(system). Check pip's settings, or name a Python from 3.11 to 3.15 with PYTHON=/path/to/python and delete $venv"
    else
        echo "Put right what pip says above"
    fi
}

system() {
    echo "$("$venv/bin/python" --version) on $(uname -sm)"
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
    # Where Autobahn has no wheel, this makes it build as plain Python. What pip says is held in
    # memory, since the trouble may be a full disk.
    if ! output=$(cd "$root" && AUTOBAHN_USE_NVX=0 "$venv/bin/python" -m pip install --quiet \
        --disable-pip-version-check --constraint constraints.txt \
        --editable ".${extras:+[$extras]}" 2>&1); then
        printf '%s\n\n' "$output" >&2
        fail "The dependencies could not be installed. $(install_advice "$output"), then run $0 again."
    fi
    for part in site "$@"; do
        echo "$version" >"$venv/installed-$part"
    done
}

# Shared by run, test and .ci/run. It finds a Python and keeps .venv up to date.
# PYTHON=/path/to/python names the Python, and VENV=/path/to/folder another place for .venv.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv=${VENV:-$root/.venv}
case $venv in /*) ;; *) venv=$PWD/$venv ;; esac

fail() {
    echo "$1" >&2
    exit 1
}

# minor_version PYTHON: 14 for Python 3.14, and nothing for one that is missing or too old.
minor_version() {
    "$1" -c 'import sys; sys.version_info >= (3, 11) and print(sys.version_info[1])' 2>/dev/null || :
}

# The Pythons on the PATH, newest first. A preview, or one later than 3.15, may lack ready-made
# packages, and so comes last.
find_pythons() {
    for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do
        "$python" -c 'import sys; v = sys.version_info
v >= (3, 11) and print(v[1] if v < (3, 16) and v[3] == "final" else 0, sys.argv[1])' \
            "$python" 2>/dev/null || :
    done | sort -rn | cut -d ' ' -f 2
}

# make_venv_with PYTHON. Debian's comes without ensurepip, but its pip can fill an empty environment.
make_venv_with() {
    {
        "$1" -m venv --clear "$venv" || {
            "$1" -m venv --clear --without-pip "$venv" &&
                "$1" -m pip --python "$venv/bin/python" install --quiet pip
        }
    } >/dev/null 2>&1 && echo "$root" >"$venv/made-for"
}

# An environment that works is kept, unless PYTHON names another version.
ensure_venv() {
    if [ -n "${PYTHON:-}" ]; then
        wanted=$(minor_version "$PYTHON")
        [ -n "$wanted" ] || fail "PYTHON=$PYTHON is not Python 3.11 or later. Correct it, or unset it."
    fi
    # One breaks when its folder moves or its Python is removed.
    if [ "$(cat "$venv/made-for" 2>/dev/null)" = "$root" ] && [ -x "$venv/bin/python" ]; then
        [ -n "${PYTHON:-}" ] && [ "$(minor_version "$venv/bin/python")" != "$wanted" ] || return 0
    elif [ -n "${VENV:-}" ] && [ ! -f "$venv/made-for" ] && [ -n "$(ls -A "$venv" 2>/dev/null)" ]; then
        fail "VENV=$VENV already holds something else. Name a new or empty folder, or unset it."
    fi
    echo "Making a virtual environment in $venv" >&2
    if [ -n "${PYTHON:-}" ]; then
        make_venv_with "$PYTHON" && return
    else
        pythons=$(find_pythons)
        [ -n "$pythons" ] ||
            fail "Trash needs Python 3.11 or later. Install it, or name it: PYTHON=/path/to/python $0"
        for python in $pythons; do
            make_venv_with "$python" && return
        done
    fi
    fail "Cannot make $venv. Check that you can write there; on Debian or Ubuntu, install python3-venv."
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
        echo "A package has no ready-made build for $(system), and could not be compiled. Install a C compiler and Rust, or name a 64-bit Python from 3.11 to 3.15 with PYTHON=/path/to/python"
    elif said 'CERTIFICATE_VERIFY_FAILED|SSLError|ssl module in Python is not available'; then
        echo "No secure connection could be made to the package index. Check this computer's date and certificates"
    elif said 'NewConnectionError|ProxyError|ConnectTimeout|Read ?time(d )?out|Connection (broken|reset)|Max retries|versions: none'; then
        echo "The package index could not be reached. Check the network, and pip's settings"
    elif said 'No matching distribution|ResolutionImpossible|requires a different Python'; then
        echo "The package index has no such release for $(system). Check pip's settings, or name a Python from 3.11 to 3.15 with PYTHON=/path/to/python"
    else
        echo "Put right what pip says above"
    fi
}

system() {
    echo "$("$venv/bin/python" --version) on $(uname -sm)"
}

# install_project [EXTRA...]: does nothing when these were installed from today's files.
install_project() {
    ensure_venv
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

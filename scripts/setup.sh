#!/bin/sh
# Set up whatever is missing, from the root of the checkout:  setup.sh EXTRA...
# PYTHON chooses the interpreter for a new virtual environment.
set -eu

PYTHON=${PYTHON:-python3}

fail() { echo "$1" >&2; exit 1; }

# What an installed extra depends on. The install is editable, so it points at this folder.
stamp() { pwd -P; cat pyproject.toml; }

need_prolog() {
    command -v swipl >/dev/null 2>&1 || sh scripts/system_package.sh prolog
    case "$(swipl --version)" in
        *"version "[1-8].*)
            fail "$(swipl --version) is too old. Get version 9 or later from https://www.swi-prolog.org/download/stable" ;;
    esac
}

need_venv() {
    if .venv/bin/python -c 'import pip' 2>/dev/null; then return; fi
    "$PYTHON" -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null ||
        fail "pylearner needs Python 3.10 or later. Install it, or name one: make PYTHON=python3.12 ..."
    "$PYTHON" -c 'import ensurepip, venv' 2>/dev/null || sh scripts/system_package.sh venv
    echo "Creating .venv" >&2
    "$PYTHON" -m venv --clear .venv
}

need_extras() {
    missing=
    for extra; do
        stamp | cmp -s - ".venv/installed-$extra" || missing=${missing:+$missing,}$extra
    done
    [ -n "$missing" ] || return 0
    echo "Installing pylearner[$missing] into .venv" >&2
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --editable ".[$missing]" >&2
    # Written last, so that an install that was cut short is done again.
    for extra; do stamp >".venv/installed-$extra"; done
}

need_prolog
need_venv
need_extras "$@"

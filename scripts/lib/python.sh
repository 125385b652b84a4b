# shellcheck shell=bash disable=SC2154 # shares its variables with common.sh
# A Python with what the package needs for its build, tests and linters.

# Debian has none of these, or only versions too old to use.
python_packages=('gymnasium>=1.2,<1.4' 'mypy==1.20.*' 'ruff==0.16.*' pytest scikit-build-core pip)

# need_python [PACKAGE]...: unless GYMNASIUM_PYTHON names a Python that has the packages,
# they are installed in the cache: by micromamba where there is one, and otherwise by pip.
# shellcheck disable=SC2120 # only .ci/run names more
need_python() {
    local folder=$cache/python package missing=()
    [[ -z ${GYMNASIUM_PYTHON:-} ]] || return 0
    for package in "${python_packages[@]}" "$@"; do
        grep -qsxF "$package" "$folder/.installed" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing in $folder: ${missing[*]}"
    # All are named again, or a new one could have another replaced by a version that is too old.
    if has_program micromamba; then
        local verb=create
        [[ -d $folder/conda-meta ]] && verb=install
        micromamba "$verb" --yes --prefix "$folder" --override-channels -c conda-forge \
            python=3.12 "${python_packages[@]}" "$@" >&2
    else
        need_packages python3-dev python3-venv
        python3 -m venv "$folder"
        "$python" -m pip install --quiet "${python_packages[@]}" "$@" >&2
    fi
    printf '%s\n' "${missing[@]}" >>"$folder/.installed"
}

# build_python_package FOLDER: builds the package as pip does for users, and puts it on PYTHONPATH.
build_python_package() {
    need_packages "${build_packages[@]}"
    need_python
    say "Building the Python package in $1"
    "$python" -m pip install --quiet --root-user-action=ignore --no-index --no-build-isolation \
        --no-deps --upgrade --config-settings "build-dir=$1/build" --target "$1/site" "$root" >&2
    export PYTHONPATH=$1/site PYTHONDONTWRITEBYTECODE=1
}

# shellcheck shell=bash
# Finding tools and installing them. Each want_ function notes a Debian package if what it provides is missing, and
# install_wanted then installs them all at once.

wanted=()
# Older releases of lit lack directives that the tests use.
llvm_versions=(22 23 24 21 20 19 18 17 16)

want_program() { command -v "$1" >/dev/null || wanted+=("$2"); }
want_folder() { [[ -d $1 ]] || wanted+=("$2"); }
want_header() { "${CC:-cc}" -E -include "$1" -x c /dev/null >/dev/null 2>&1 || wanted+=("$2"); }

want_build_tools() {
  want_program "${CC:-cc}" gcc
  want_program objcopy binutils
  want_program cmake cmake
  want_program ninja ninja-build
}

want_libraries() {
  want_header stdio.h libc6-dev
  want_header gmp.h libgmp-dev
  want_header mpfr.h libmpfr-dev
  want_header jansson.h libjansson-dev
  want_header xxhash.h libxxhash-dev
}

# What the tests of installing run. The Debian package is made only where dpkg is.
want_packaging_tools() {
  want_program git git
  want_program pkg-config pkgconf
  want_program man man-db
  if command -v dpkg >/dev/null; then
    want_program dpkg-shlibdeps dpkg-dev
    want_program file file
  fi
}

# Needs clang.
want_libfuzzer() {
  [[ -n $(find "$(clang -print-resource-dir)/" -name 'libclang_rt.fuzzer*' 2>/dev/null) ]] ||
    wanted+=("libclang-rt-$(clang -dumpversion | cut -d. -f1)-dev")
}

# The folder that holds lit, FileCheck, not and split-file.
find_llvm_tools() {
  local version folder folders=()
  for version in "${llvm_versions[@]}"; do folders+=("/usr/lib/llvm-$version/bin"); done
  folder=$(command -v FileCheck) && folders+=("${folder%/*}")
  for folder in "${folders[@]}"; do
    if [[ -x $folder/FileCheck && -x $folder/not && -x $folder/split-file ]]; then
      echo "$folder"
      return
    fi
  done
  return 1
}
want_llvm_tools() { find_llvm_tools >/dev/null || wanted+=("$(printf 'llvm-%s-tools|' "${llvm_versions[@]}")"); }

# Releases of clang-format and clang-tidy disagree on details, so the one that CI uses comes first.
find_clang_tool() { command -v "$1-14" || command -v "$1"; }
want_clang_tool() { find_clang_tool "$1" >/dev/null || wanted+=("$1-14|$1"); }

# Debian 12 has no ruff, so conda-forge's goes in the folder given.
find_or_install_ruff() {
  command -v ruff || command -v "$1/bin/ruff" && return
  if ! command -v micromamba >/dev/null; then
    echo "dev: install ruff first, or micromamba so that it can be fetched" >&2
    return 1
  fi
  echo "Installing ruff" >&2
  micromamba create --quiet --yes --prefix "$1" --channel conda-forge ruff </dev/null >&2 && echo "$1/bin/ruff"
}

# The first of "A|B|..." that apt can install.
first_available() {
  local names name
  IFS='|' read -ra names <<<"$1"
  for name in "${names[@]}"; do
    if ((${#names[@]} == 1)) || apt-get install --simulate "$name" >/dev/null 2>&1; then
      echo "$name"
      return
    fi
  done
  echo "${names[0]}"
}

can_install() { command -v apt-get && { ((EUID == 0)) || command -v sudo; }; } >/dev/null

run_apt() {
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@" </dev/null >&2
}
update_package_lists() { run_apt update || echo "dev: could not update the package lists; trying those at hand" >&2; }

install_wanted() {
  ((${#wanted[@]})) || return 0
  local packages=() package
  if ! can_install; then
    echo "dev: install these first (the names are Debian's): ${wanted[*]%%|*}" >&2
    exit 1
  fi
  echo "Installing ${wanted[*]%%|*}" >&2
  update_package_lists
  for package in "${wanted[@]}"; do packages+=("$(first_available "$package")"); done
  run_apt install -y --no-install-recommends "${packages[@]}"
  wanted=()
}

# MLIR's own tools judge some tests, which are skipped where apt has none to give.
install_mlir_tools_if_available() {
  if command -v mlir-runner-22 >/dev/null || ! can_install; then return; fi
  [[ -n $(apt-get indextargets) ]] || update_package_lists
  apt-get install --simulate mlir-22-tools >/dev/null 2>&1 || return 0
  (wanted=(mlir-22-tools) && install_wanted) || echo "dev: could not install mlir-22-tools" >&2
}

# The tests use both.
want_solvers() {
  want_program z3 z3
  want_program cvc5 cvc5
}

# The checker works without a solver, but proves less.
install_solver_if_available() {
  if { command -v z3 || command -v cvc5 || command -v bitwuzla; } >/dev/null || ! can_install; then return; fi
  (wanted=(z3) && install_wanted) || echo "dev: could not install z3" >&2
}

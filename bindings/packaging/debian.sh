# shellcheck shell=bash
# Functions that fetch Debian's packages. Source this file from the repository's root.

# Usage: install_packages PACKAGE...
install_packages() {
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends --no-upgrade "$@"
}

# Usage: create_apt_state DIRECTORY deb|deb-src ARCHITECTURE
# Indexes the machine's Debian mirrors in DIRECTORY, so that the machine's own apt state stays as
# it is. To use that index, set APT_CONFIG=DIRECTORY/apt.conf.
create_apt_state() {
  local directory=$1 type=$2 architecture=$3
  mkdir -p "$directory"/{lists/partial,archives/partial,sources.list.d}
  touch "$directory/status"
  apt-get indextargets --format "$type \$(REPO_URI) \$(RELEASE) main" 'Origin: Debian' |
    sort -u >"$directory/sources.list"
  cat >"$directory/apt.conf" <<END
APT::Architecture "$architecture";
APT::Architectures { "$architecture"; };
APT::Sandbox::User "$(id -un)";
Dir::Cache "$directory";
Dir::Etc::SourceList "$directory/sources.list";
Dir::Etc::SourceParts "$directory/sources.list.d";
Dir::State "$directory";
Dir::State::status "$directory/status";
END
  APT_CONFIG=$directory/apt.conf apt-get update -qq --error-on=any
}

# Usage: unpack_sources DIRECTORY SOURCE_PACKAGE...
# Unpacks each package, with Debian's patches, in DIRECTORY/SOURCE_PACKAGE.
unpack_sources() {
  local directory=$1 package
  shift
  create_apt_state "$directory/apt" deb-src amd64
  for package in "$@"; do
    [[ ! -d $directory/$package ]] || continue
    (
      cd "$directory/apt/archives" || exit
      APT_CONFIG=$directory/apt/apt.conf apt-get source -qq --download-only --only-source "$package"
      rm -rf unpacked
      # apt has verified the files against the signed index.
      dpkg-source --no-check --no-copy -q -x "$package"_*.dsc unpacked
      mv unpacked "$directory/$package"
    )
  done
}

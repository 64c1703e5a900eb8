# shellcheck shell=sh
# Debian 12's source packages, from the mirror that this system uses. apt keeps lists of its own for them in $WORK.

apt_for_sources() {
    apt-get --quiet=2 -o Dir::Etc::SourceList="$WORK/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$WORK/apt/lists" -o Dir::Cache="$WORK/apt" -o APT::Sandbox::User="$(id -un)" "$@"
}

download() {
    if [ ! -e "$WORK/apt/updated" ]; then
        mkdir -p "$WORK/apt/lists/partial"
        # shellcheck disable=SC2016 # apt expands it.
        apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) bookworm main' 'Component: main' \
            "Release: $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" | head -n 1 >"$WORK/apt/sources.list"
        [ -s "$WORK/apt/sources.list" ] || { echo 'apt names no Debian mirror for this system' >&2 && exit 1; }
        apt_for_sources update --error-on=any
        touch "$WORK/apt/updated"
    fi
    mkdir -p "$WORK/sources/partial"
    (cd "$WORK/sources/partial" && apt_for_sources source --tar-only "$1")
    mv "$WORK/sources/partial" "$WORK/sources/$1"
}

# Puts the authors' own archive of package $1, without Debian's patches, in directory $2.
unpack() {
    [ -d "$WORK/sources/$1" ] || download "$1"
    mkdir -p "$2"
    tar --extract --file "$WORK/sources/$1/$1"_*.orig.tar.*[z2] --directory "$2" --strip-components 1
}

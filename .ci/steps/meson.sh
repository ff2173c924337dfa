# Meson builds each kind of example, with clang and warnings as errors. The sanitizers step runs the tests through Meson.
set -euo pipefail
source .ci/common.sh

install_packages clang-22 meson libstb-dev nlohmann-json3-dev libsdl2-dev pkg-config
folder=$(fresh meson)
CXX=clang++-22 quietly meson setup "$folder" --buildtype=plain --werror --unity=on -Dunity_size=99
programs=$(ninja -C "$folder" -t targets all | sed -nE 's|^(examples/.*): cpp_LINKER.*|\1|p' |
    grep -vxE 'examples/(stages|night|racer)') # render and maze have all that those need
quietly ninja -C "$folder" -j "$cores" $programs
echo "Built" $programs
cd "$folder"
quietly examples/drop_in

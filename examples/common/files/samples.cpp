#include "levels.hpp"

#include <pseudo3d/level_file.hpp>

p3::Level demo::sample_level(std::string_view name) {
    const std::map<std::string_view, std::string_view> texts{
#include "samples.inc" // the build makes it from examples/levels
    };
    const auto found = texts.find(name);
    p3::refuse(found == texts.end() ? "there is no sample level named " + std::string{name} : "");
    return p3::read_level(found->second, stock());
}

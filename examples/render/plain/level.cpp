// Stands in for ../level.cpp in a render that draws only the built-in tracks, and so needs no JSON package.

#include "../level.hpp"

namespace render {

constexpr const char* no_package = "level files need nlohmann/json, and this program was built without it";

void use_level(const std::string& /*path*/, const std::string& /*copy*/, const Settings& /*settings*/) {
    p3::refuse(no_package);
}
void write_schema(const std::string& /*path*/) { p3::refuse(no_package); }

} // namespace render

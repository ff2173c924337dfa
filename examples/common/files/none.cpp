// Stands in for the rest of this folder where nlohmann/json is missing.

#include "levels.hpp"

namespace demo {
namespace {

constexpr const char* no_package = "level files need nlohmann/json. Install it, and build this again.";

} // namespace

p3::Loaded<OpenLevel> open_level(const std::string& /*path*/) { return {{}, {no_package}}; }
std::string save_level(const OpenLevel& /*level*/, const std::string& /*path*/) { return no_package; }
std::string save_schema(const std::string& /*path*/) { return no_package; }

} // namespace demo

// Pictures of the user's own level.

#ifndef RENDER_LEVEL_HPP
#define RENDER_LEVEL_HPP

#include "settings.hpp"

namespace render {

/// Saves the level at `path` as `copy`, if that is given. Otherwise writes the view from the settings' camera; or their
/// run, which goes left at each fork; or else a map and a few views of each stage. Throws if it cannot.
void use_level(const std::string& path, const std::string& copy, const Settings& settings);

void write_schema(const std::string& path);

} // namespace render

#endif

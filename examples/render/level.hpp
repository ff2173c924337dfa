// Pictures of the user's own level.

#ifndef RENDER_LEVEL_HPP
#define RENDER_LEVEL_HPP

#include "settings.hpp"

#include "common/files/levels.hpp"

namespace render {

/// Writes the view from the settings' camera; or their run, which goes left at each fork; or else a map and a few views
/// of each stage.
void write_level(const demo::OpenLevel& level, const Settings& settings);

} // namespace render

#endif

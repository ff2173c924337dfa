// A drive through the level in hand, alone, from any place in it.

#ifndef EDITOR_DRIVE_HPP
#define EDITOR_DRIVE_HPP

#include "route.hpp"
#include "workshop.hpp"

#include <pseudo3d/race.hpp>

namespace editor {

/// A race whose one car stands at a distance along the route's stage. The workshop's canvas gains the car's images.
/// There is none if the car does not suit the level, and `error` then says why.
[[nodiscard]] std::optional<p3::Race> start_drive(Workshop& workshop, const Route& route, double distance,
                                                  std::string& error);

} // namespace editor

#endif

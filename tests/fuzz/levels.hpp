// Levels with any features in combination.
#pragma once

#include "roads.hpp"

#include <pseudo3d/world.hpp>

namespace fuzz {

inline int lists_generated = 0; ///< by all the endless levels so far

/// All its numbers are usual, so few are refused. It has one stage, or forks that join again; and it goes round, ends,
/// or is generated for ever.
p3::Level level(Input& in);

/// Gives a few of a level's numbers any value. It finds them by their descriptions, so it misses no field. Returns the
/// keys of those that it has put out of range.
std::vector<std::string_view> change(Input& in, p3::Level& level);

/// Whether a level is within the limits, but so large that it would only be slow.
bool is_huge(const p3::Level& level);

/// Nothing if it is refused or huge. `wrong` is what change() returned.
std::optional<p3::World> world_of(const p3::Level& level, std::span<const std::string_view> wrong = {});

/// Of a level or of a Track; nothing if it is refused.
std::optional<p3::World> world(Input& in);

} // namespace fuzz

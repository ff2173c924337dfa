// Tracks and worlds, made in every way that the library has.
#pragma once

#include "screen.hpp"

#include <pseudo3d/world.hpp>

namespace fuzz {

inline constexpr Range any_size{0.001, p3::max_size}, any_offset{-p3::max_offset, p3::max_offset};

inline p3::Anchor anchor(Input& in) { return static_cast<p3::Anchor>(in.below(3)); }

/// Usually on a road of this `length`.
p3::Prop prop(Input& in, double length);

p3::Knot knot(Input& in, bool on_ground);
p3::Strip strip(Input& in, double from, double to);

/// Nothing if it is refused.
std::optional<p3::Track> track(Input& in);

/// Of a Track or of a Level; nothing if it is refused.
std::optional<p3::World> world(Input& in);

} // namespace fuzz

// Tracks, with their walls and themes, made in every way that the library has.
#pragma once

#include "screen.hpp"

#include <pseudo3d/walls.hpp>

namespace fuzz {

inline constexpr Range any_size{0.001, p3::max_size}, any_offset{-p3::max_offset, p3::max_offset};

inline p3::Anchor anchor(Input& in) { return static_cast<p3::Anchor>(in.below(3)); }

/// Usually on a road of this `length`.
p3::Prop prop(Input& in, double length);

/// Nothing if it is refused.
std::optional<p3::Track> track(Input& in);

/// None if they are refused.
p3::Walls walls(Input& in, const p3::Track& track);

p3::Theme theme(Input& in);

} // namespace fuzz

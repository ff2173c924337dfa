// Tracks and routes, made in every way that the library has.
#pragma once

#include "screen.hpp"

#include <pseudo3d/routes.hpp>

namespace fuzz {

inline constexpr Range any_size{0.001, p3::max_size}, any_offset{-p3::max_offset, p3::max_offset};

inline p3::Anchor anchor(Input& in) { return static_cast<p3::Anchor>(in.below(3)); }

/// Usually on a road of this `length`.
p3::Prop prop(Input& in, double length);

/// A Track, or a Route that starts with it. As one type, it has each template compiled once.
struct AnyRoad {
    p3::Track track;
    std::optional<p3::Route> route{};

    [[nodiscard]] p3::Stretch stretch_at(int at) const { return route ? route->stretch_at(at) : track.stretch_at(at); }
    [[nodiscard]] float segment_length() const { return track.segment_length(); }
    [[nodiscard]] int lap_segments() const { return route ? 0 : track.lap_segments(); }

    /// Updates the route, if there is one, unless that would make thousands of stages.
    void follow(const p3::Position& player);
};

/// Nothing if the first track is refused.
std::optional<AnyRoad> road(Input& in);

} // namespace fuzz

#include "roads.hpp"

namespace fuzz {
namespace {

constexpr Range any_curve{-p3::max_curve, p3::max_curve}, any_height{-p3::max_size, p3::max_size};

p3::Section section(Input& in) {
    p3::Section section{
        .segments = in.whole({1, 70}, {1, 400}),
        .curve = in.number({-8, 8}, any_curve),
        .rise = in.number({-4000, 4000}, {-1e8, 1e8}),
    };
    if (in.flag()) section.lanes = in.whole({1, 5}, {1, p3::max_lanes});
    if (in.flag()) section.half_width = in.number({500, 3000}, any_size);
    if (in.flag()) section.split = in.number({-3000, 5000}, {0, p3::max_size});
    if (in.flag()) section.look = in.whole({0, 3}, {0, 65'535});
    return section;
}

void add_props(Input& in, p3::TrackBuilder& builder) {
    const double length = builder.length();
    const p3::Prop first = prop(in, length);
    const p3::Repeat repeat{
        .every = in.real({length / 40, length / 2}, {length / 200, 1e15}),
        .until = in.flag() ? std::optional{in.real({first.z, length}, {first.z, length})} : std::nullopt,
    };
    const double count = (repeat.until.value_or(length) - first.z) / repeat.every;
    in.flag() || p3::within(count, 1000, p3::max_props) ? builder.prop(first) : builder.props(first, repeat);
}

std::optional<p3::Track> from_builder(Input& in, const p3::TrackOptions& options, int least) {
    p3::TrackBuilder builder{options};
    for (int left = 1 + in.below(4); left > 0; --left) {
        const auto [segments, curve, rise, lanes, half_width, split, look] = section(in);
        if (in.flag())
            builder.section({segments, curve, rise, lanes, half_width, split, look});
        else
            builder.ramp({segments, in.number({-8, 8}, any_curve), curve, rise, lanes, half_width, split, look});
    }
    if (least > 0) builder.section({.segments = least});
    for (int left = in.below(4); left > 0; --left) add_props(in, builder);
    std::optional<p3::Track> track;
    made(builder.error(), [&] { track = builder.build(); });
    return track;
}

std::optional<p3::Track> from_data(Input& in, const p3::TrackOptions& options) {
    p3::TrackData data{options};
    for (int left = 1 + in.below(6); left > 0; --left) {
        p3::Segment segment{
            .curve = in.number({-8, 8}, any_curve),
            .height = in.number({-500, 500}, any_height),
            .half_width = in.number({500, 3000}, any_size),
            .lanes = in.number({1, 5}, {1, p3::max_lanes}),
            .look = in.whole({0, 3}, {0, 65'535}),
        };
        segment.centers[0] = in.number({-4000, 1000}, any_height);
        segment.centers[1] = in.number({-4000, 4000}, {segment.centers[0], p3::max_size});
        data.segments.insert(data.segments.end(), in.flag() ? 1 : in.byte() / 4U + 1, segment);
    }
    for (int left = in.below(4); left > 0; --left)
        data.props.push_back(prop(in, static_cast<double>(data.segments.size()) * options.segment_length));
    if (in.flag()) data.end_height = in.number({-500, 500}, any_height);
    std::optional<p3::Track> track;
    made(p3::error_in(data), [&] { track.emplace(data); });
    return track;
}

std::optional<p3::Track> track(Input& in, const p3::TrackOptions& options, int least) {
    std::optional<p3::Track> track = in.below(3) == 0 ? from_data(in, options) : from_builder(in, options, least);
    require(!track || p3::error_in(track->data()).empty(), "a track's data makes a track again");
    return track;
}

/// One that has room for a fork or a join may have either.
p3::Stage stage(Input& in, const p3::Track& track, const p3::RouteOptions& options, bool joins) {
    const auto exit = [&] {
        const auto join = static_cast<p3::Join>(joins ? in.below(3) : 0);
        return p3::Exit{static_cast<p3::StageId>(in.whole({0, 1}, {0, 1})), join};
    };
    p3::Stage stage{track, exit()};
    if (in.flag() && track.segment_count() - 60 > options.draw_segments) stage.right = exit();
    return stage;
}

void add_route(Input& in, AnyRoad& road) {
    const p3::RouteOptions options{
        .first = static_cast<p3::StageId>(in.whole({0, 1}, {0, 1})),
        .draw_segments = in.whole({1, 40}, {1, 200}),
    };
    const p3::Track other = track(in, road.track.data().options, 220).value_or(road.track);
    const bool joins = std::min(road.track.segment_count(), other.segment_count()) >= p3::join_segments;
    const std::vector stages{stage(in, road.track, options, joins), stage(in, other, options, joins)};
    if (!made(p3::error_in(stages, options), [&] { road.route.emplace(stages, options); }) || in.flag()) return;
    road.route.emplace([stages](p3::StageId id) { return stages[id]; }, options);
}

} // namespace

p3::Prop prop(Input& in, double length) {
    return {
        .z = in.real({0, length}, {0, length}),
        .offset = in.number({-3, 3}, any_offset),
        .width = in.number({200, 3000}, any_size),
        .height = in.number({200, 3000}, any_size),
        .id = in.whole({0, image_count}),
        .lift = in.number({-200, 600}, any_height),
        .tint = color(in),
        .mirrored = in.flag(),
        .anchor = anchor(in),
    };
}

void AnyRoad::follow(const p3::Position& player) {
    if (!route) return;
    if (!p3::within(player.z / segment_length(), 3000, 1e300)) route->update(player);
    require(!route->legs().empty() && route->leg_at(player.z).start < route->legs().back().end, "a route has legs");
}

std::optional<AnyRoad> road(Input& in) {
    const bool route = in.below(3) == 0;
    const p3::TrackOptions options{
        .segment_length = in.number({100, 300}, {0.001, 1e6}),
        .loop = in.flag(),
        .curve_meaning = static_cast<p3::CurveMeaning>(!route && in.flag()),
        .slope_step = in.number({0, 100}, {0, 1e4}),
    };
    const std::optional<p3::Track> first = track(in, options, route && in.below(4) > 0 ? 220 : 0);
    if (!first) return {};
    AnyRoad road{*first};
    if (route) add_route(in, road);
    return road;
}

} // namespace fuzz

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

std::optional<p3::Track> from_builder(Input& in, const p3::TrackOptions& options) {
    p3::TrackBuilder builder{options};
    for (int left = 1 + in.below(4); left > 0; --left) {
        const auto [segments, curve, rise, lanes, half_width, split, look] = section(in);
        if (in.flag())
            builder.section({segments, curve, rise, lanes, half_width, split, look});
        else
            builder.ramp({segments, in.number({-8, 8}, any_curve), curve, rise, lanes, half_width, split, look});
    }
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

std::optional<p3::GroundTexture> texture(Input& in) {
    if (in.flag()) return {};
    return p3::GroundTexture{in.whole({0, image_count}), in.number({0.2, 4}, {0.001, 1e6}),
                             in.number({200, 2000}, any_size), in.number({50, 2000}, any_size), color(in)};
}

p3::Knot knot(Input& in, bool on_ground) {
    p3::Knot knot{.offset = in.number({-3, 3}, any_offset), .anchor = anchor(in)};
    if (on_ground) return knot;
    knot.lift = in.number({-500, 3000}, {0, p3::max_size});
    knot.hump = in.number({-3000, 3000}, {0, p3::max_size});
    if (in.below(4) == 0) knot.base = in.number({-3, 3}, any_offset);
    if (in.below(4) == 0) knot.depth = in.number({0, 3000}, {0, p3::max_size});
    return knot;
}

p3::Strip strip(Input& in, double from, double to) {
    const bool on_ground = in.flag();
    p3::Strip strip{from, to, knot(in, on_ground), knot(in, on_ground), {color(in), color(in)}};
    strip.stripe_segments = in.whole({1, 5}, {1, p3::max_segments});
    strip.taper = in.number({-1000, 3000}, {0, p3::max_size});
    strip.roughness = in.number({-1, 1}, {0, 1});
    strip.one_sided = in.flag();
    strip.cuts_sprites = in.flag();
    strip.texture = texture(in);
    return strip;
}

void add_wall(Input& in, const p3::Track& track, p3::WallsBuilder& builder) {
    const double length = track.length(), from = in.real({-length / 2, length * 0.9}, {0, length * 0.999});
    const double end = track.lap_segments() > 0 ? from + length : length;
    const double to = in.real({from, end}, {from + length * 1e-9, end});
    const float offset = in.number({-2, 2}, any_offset);
    const float height = in.number({100, 5000}, any_size);
    switch (in.below(6)) {
    case 0:
        builder.guardrail({from, to, offset, height, color(in), in.whole({1, 6}, {1, p3::max_segments})});
        break;
    case 1:
        builder.cliff({from, to, offset, height});
        break;
    case 2:
        builder.tunnel({from, to, std::abs(offset) + 0.001f, height, in.number({0, 6000}, {0, p3::max_size})});
        break;
    case 3:
        builder.panel({from, {knot(in, false), knot(in, false), knot(in, false), knot(in, true)}, color(in)});
        break;
    default:
        builder.strip(strip(in, from, to));
    }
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

std::optional<p3::Track> track(Input& in) {
    const p3::TrackOptions options{
        .segment_length = in.number({100, 300}, {0.001, 1e6}),
        .loop = in.flag(),
        .curve_meaning = static_cast<p3::CurveMeaning>(in.flag()),
        .slope_step = in.number({0, 100}, {0, 1e4}),
    };
    std::optional<p3::Track> made = in.below(3) == 0 ? from_data(in, options) : from_builder(in, options);
    require(!made || p3::error_in(made->data()).empty(), "a track's data makes a track again");
    return made;
}

p3::Walls walls(Input& in, const p3::Track& track) {
    p3::WallsBuilder builder{track};
    for (int left = in.below(4); left > 0; --left) add_wall(in, track, builder);
    p3::Walls walls;
    made(builder.error(), [&] { walls = builder.build(); });
    return walls;
}

p3::Theme theme(Input& in) {
    p3::Theme theme{
        .kerb_width = in.number({0, 0.4}),
        .dash_half_width = in.number({0, 0.1}),
        .stripe_segments = in.number({0.5, 6}),
        .fog = in.number({0, 1}),
        .blend_segments = in.whole({0, 50}),
    };
    for (int left = in.below(3); left > 0; --left) theme.looks.push_back({{color(in), color(in), color(in)}});
    for (int left = in.below(3); left > 0; --left)
        theme.backdrop.push_back({
            .id = in.whole({0, image_count}),
            .width = in.number({0.1, 3}),
            .height = in.number({0.1, 1}),
            .gap = in.number({-1, 2}),
            .x = in.number({-1, 1}),
            .lift = in.number({-0.3, 0.3}),
            .rate = in.number({0, 0.01}),
            .look = in.flag() ? std::optional{in.whole({0, 3})} : std::nullopt,
        });
    return theme;
}

} // namespace fuzz

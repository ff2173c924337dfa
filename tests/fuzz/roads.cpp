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

/// Gives a feature that lies beside the road its place in a section of this `length`.
template <class Feature>
Feature placed(Input& in, double length, Feature feature) {
    if (in.flag()) feature.from = in.real({0, length / 2}, {0, length});
    if (in.flag()) feature.to = in.real({length * 0.6, length}, {0, length});
    feature.offset *= in.number({1, 2}, {1, 1e5});
    return feature;
}

std::optional<p3::GroundTexture> texture(Input& in) {
    if (in.flag()) return {};
    return p3::GroundTexture{in.whole({0, image_count}), in.number({0.2, 4}, {0.001, 1e6}),
                             in.number({200, 2000}, any_size), in.number({50, 2000}, any_size), color(in)};
}

std::optional<p3::Sea> sea(Input& in) {
    if (in.flag()) return {};
    return p3::Sea{in.number({-20'000, -9000}, {-p3::max_size, -1e4}), color(in), texture(in)};
}

p3::Side side(Input& in) {
    p3::Side made{{}, {}, color(in), texture(in), in.number({0, 1}, {0, 1})};
    for (float offset = 1; made.ground.size() < 4 && in.below(4) > 0;) {
        offset += in.flag() ? 0 : in.number({0, 3}, {0, 1e5});
        made.ground.push_back({offset, in.number({-25'000, 5000}, {-2e8, 2e8})});
    }
    return made;
}

/// Gives the ground of a section of this `length` a shape, and lays things on and over it.
void shape(Input& in, double length, p3::StageSection& made) {
    if (in.flag()) made.bank = in.number({-30, 30}, {-60, 60});
    if (in.flag()) made.left = side(in);
    if (in.flag()) made.right = side(in);
    made.left.sea = sea(in);
    if (in.below(3) == 0)
        made.bridge = {in.number({0, 25'000}, {0, 2e8}),
                       sea(in),
                       in.number({1, 2}, {1, 1e6}),
                       in.number({99, 900}, {0.001, 2e8}),
                       in.number({0, 900}, any_size),
                       in.whole({3, 20}, {1, 1e6}),
                       color(in),
                       texture(in),
                       texture(in)};
    if (in.below(4) == 0)
        made.overpasses = {placed(in, length,
                                  p3::Overpass{0, 0, 1, in.number({99, 4000}, {0.001, 5e8}),
                                               in.number({99, 900}, {0.001, 5e8}), color(in), texture(in), 1})};
    if (in.flag())
        made.markings = {{"thing", in.number({-3, 3}, any_offset), in.real({0, length}, {0, length}),
                          in.real({length / 3, length}, {length / 9, 1e15})}};
}

/// Gives a section of this `length` lamps, and makes things on it glow.
void light(Input in, double length, p3::StageSection& made) {
    if (in.flag())
        made.lamps = {{in.number({-2, 2}, any_offset), in.real({0, length}, {0, length}),
                       in.real({length / 9, length}, {length / 99, 1e15}), 0, in.number({99, 4000}, {0.001, 5e8}),
                       in.number({0, 3000}, any_size), color(in), in.number({99, 9000}, any_size),
                       in.flag() ? "thing" : ""}};
    for (p3::Strip& strip : made.strips) strip.glow = {in.number({0, 1}, {0, 1}), 0};
    for (p3::Panel& panel : made.panels) panel.glow = in.number({0, 1}, {0, 1});
    for (p3::Guardrail& rail : made.rails)
        if (rail.texture) rail.texture->glow = in.below(image_count);
    if (made.tunnel) made.tunnel->light = color(in);
}

/// Gives a section of this `length` oncoming lanes, a jump, a slick and pickups.
void add_hazards(Input in, double length, p3::StageSection& made) {
    made.oncoming = made.lanes.value_or(1) > 1 && in.flag() ? in.whole({1, 1}, {0, 15}) : 0;
    if (in.flag())
        made.jumps = {{in.real({0, length / 2}, {0, length}), in.number({-1, 1}, any_offset),
                       in.number({500, 5000}, any_size), in.number({length / 9, length / 2}, any_size),
                       in.number({99, 900}, any_size)}};
    if (in.flag()) made.markings.push_back({"turned", in.number({-1, 1}, any_offset), 0, length / 3});
    if (in.flag()) made.props.push_back({"turned", in.number({-1, 1}, any_offset), 0, length / 3});
}

p3::Traction traction(Input& in) {
    return {in.number({0.05, 2}, {0.05, 10}), in.number({0, 1}, {0, 1000}), in.number({0, 2}, {0, 10})};
}

p3::Weather weather(Input& in) {
    return {in.flag() ? std::optional{in.number({2000, 50'000}, {1, p3::max_size})} : std::nullopt,
            in.flag() ? 0 : in.number({0, 1}, {0, 1}), in.flag() ? 0 : in.number({0, 1}, {0, 1}),
            in.number({-1, 1}, {-10, 10})};
}

p3::StageSection furnished(Input& in, float segment_length) {
    const auto [segments, curve, rise, lanes, half_width, split, look] = section(in);
    p3::StageSection made{segments,           curve, rise, lanes, half_width, in.below(8) == 0 ? split : std::nullopt,
                          look ? "dusty" : ""};
    const double length = segments * static_cast<double>(segment_length);
    const float side = in.flag() ? -1 : 1, height = in.number({200, 4000}, any_size);
    if (in.flag())
        made.rails = {placed(in, length, p3::Guardrail{.offset = side, .height = height, .texture = texture(in)})};
    if (in.below(4) == 0)
        made.cliffs = {placed(in, length, p3::Cliff{.offset = -side, .height = height, .texture = texture(in)})};
    if (in.below(3) == 0) made.tunnel = placed(in, length, p3::Tunnel{.height = height, .texture = texture(in)});
    if (in.below(4) == 0)
        made.buildings = {
            placed(in, length,
                   p3::Building{.offset = side,
                                .depth = in.number({1, 3}, any_offset),
                                .floors = in.whole({1, 4}, {1, 24}),
                                .floor_height = height,
                                .every = in.flag() ? 0 : in.real({length / 5, length}, {length / 20, 1e15}),
                                .gap = in.number({0, 0.5}, {0, 0.9}),
                                .variety = in.whole({0, 2}, {0, 24}),
                                .facades = {{color(in), texture(in)}},
                                .shops = texture(in)})};
    if (in.below(4) == 0) made.strips = {strip(in, 0, 0)};
    if (in.below(4) == 0)
        made.panels = {{in.real({0, length}, {0, length}),
                        {knot(in, true), knot(in, false), knot(in, false)},
                        color(in),
                        true,
                        texture(in)}};
    if (in.below(3) == 0)
        made.gates = {{in.real({0, length}, {0, length}),
                       in.below(4) == 0 ? p3::Gate::Kind::finish : p3::Gate::Kind::checkpoint}};
    if (in.flag()) {
        made.props = {{"thing", in.number({-3, 3}, any_offset), in.real({0, length}, {0, length}),
                       in.real({length / 9, length}, {length / 99, 1e15}), 0, in.number({0, 2}, {0, 1e5}),
                       in.number({0.5, 2}, {0.001, 1000}), in.number({0, 0.5}, {0, 0.9}),
                       in.number({0, 99}, any_height), in.flag()}};
    }
    if (in.flag()) shape(in, length, made);
    light(in.aside(), length, made);
    add_hazards(in.aside(), length, made);
    return made;
}

/// One stage, or a fork whose branches join again; it may go round, end, or be generated for ever.
p3::Level level(Input& in) {
    p3::Level level{.looks = {{"dusty", {}}},
                    .segment_length = in.number({100, 300}, {0.001, 1e6}),
                    .sight = in.whole({10, 60}, {10, 200})};
    level.nightfall = {in.number({0, 1}, {0, 1}), in.number({0, 1}, {0, 1})};
    level.images["thing"] = {
        0,
        in.number({200, 3000}, any_size),
        in.number({200, 3000}, any_size),
        in.number({0, 1}, {0, 1}),
        {in.number({0, 0.5}, {0, 1}), in.number({0.5, 1}, {0, 1})},
        {{{in.number({0, 1}, {0, 1}), 0.5f}, in.number({0, 1}, {0, 2}), in.number({0, 99}, any_size)}}};
    p3::Image& thing = level.images["thing"];
    if (in.flag()) thing.frames = {1, 2};
    thing.frame_seconds = in.number({0.1, 1}, {0.001, 1e6});
    thing.shadow = in.number({0, 2}, {0, 10});
    if (in.flag()) thing.views = {{in.number({-180, 180}, {-180, 180}), "turned"}};
    level.images["turned"] = {1, in.number({200, 3000}, any_size), in.number({200, 3000}, any_size)};
    if (Input more = in.aside(); more.flag()) {
        level.weather = weather(more);
        level.local_weather["dusty"] = weather(more);
        level.nightfall.per_second = more.number({-1, 1}, {-1000, 1000});
        thing.glow = more.below(image_count);
    }
    if (Input more = in.aside(); more.flag()) {
        level.keep_left = more.flag();
        level.traction["dusty"] = {traction(more), traction(more)};
        level.images["turned"].traction = traction(more);
        level.images["turned"].pickup = more.number({0.1, 9}, {0.1, 1e9});
    }
    level.shadows = in.flag() ? 0 : in.number({0, 1}, {0, 1});
    level.backdrop = {
        {.looks = {"dusty"}, .sinks = in.number({0, 1}, {0, 10}), .parallax = in.number({0, 1}, {0, 10})}};
    const bool forks = in.flag();
    for (const char* name : {"a", "b", "c"}) {
        p3::Stage& stage = level.stages.emplace_back(p3::Stage{name, {furnished(in, level.segment_length)}});
        stage.sections.push_back({forks ? 270 : 1});
        if (in.flag()) stage.sections.push_back(furnished(in, level.segment_length));
        if (!forks) break;
    }
    if (forks) level.stages[0].next = {"b", "c"};
    if (forks) level.stages[1].next = {"c"};
    const int end = in.below(4);
    if (end == 0) level.stages.back().next = {"a"};
    if (end == 1) level.stages[0].loop = !forks;
    if (end == 2) level.generate = [stages = level.stages](std::uint64_t /*seed*/) { return stages; };
    return level;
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

std::optional<p3::World> world(Input& in) {
    std::optional<p3::World> built;
    if (in.below(4) > 0) {
        const p3::Level data = level(in);
        made(p3::error_in(data), [&] { built.emplace(data); });
    } else if (const std::optional<p3::Track> plain = track(in)) {
        built.emplace(*plain);
    }
    return built;
}

} // namespace fuzz

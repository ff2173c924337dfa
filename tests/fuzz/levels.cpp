#include "levels.hpp"

namespace fuzz {
namespace {

/// Makes the sections of one stage. The input says which features each has, and seeds their numbers.
class StageMaker {
public:
    StageMaker(Input& in, float sea_level) : in_{in}, sea_level_{sea_level} {}

    p3::Stage make(std::string name, int least, std::vector<std::string> next = {}) {
        p3::Stage stage{std::move(name), {}, std::move(next)};
        height_ = 0;
        for (int total = 0; total < least; total += stage.sections.back().segments) {
            const bool again = total > 0 && in_.below(6) == 0; // so that its features run on
            stage.sections.push_back(again ? stage.sections.back() : section(least));
            stage.sections.back().rise = std::max(stage.sections.back().rise, -height_); // it stays above the sea
            height_ += stage.sections.back().rise;
        }
        return stage;
    }

private:
    float between(double low, double high) { return dice_.number({low, high}); }
    float side() { return dice_.flag() ? -1.0f : 1.0f; }
    double somewhere() { return dice_.below(4) == 0 ? length_ * dice_.below(2) : dice_.real({0, length_}); }

    p3::StageSection section(int least) {
        dice_ = in_.tame();
        p3::StageSection made{dice_.whole({least / 5.0 + 1, least / 2.0 + 40}), between(-6, 6), between(-3000, 4000)};
        length_ = 200.0 * made.segments;
        constexpr std::array features{&StageMaker::widen,      &StageMaker::add_rails,    &StageMaker::add_tunnel,
                                      &StageMaker::add_houses, &StageMaker::add_surfaces, &StageMaker::add_props,
                                      &StageMaker::shape,      &StageMaker::add_bridge,   &StageMaker::add_overpass,
                                      &StageMaker::add_lamps,  &StageMaker::add_hazards,  &StageMaker::add_gate};
        for (const auto feature : features)
            if (in_.below(3) == 1) (this->*feature)(made);
        return made;
    }

    std::optional<p3::GroundTexture> texture() {
        if (dice_.flag()) return {};
        return p3::GroundTexture{dice_.below(image_count + 1),
                                 between(0.2, 4),
                                 between(200, 2000),
                                 between(50, 2000),
                                 color(dice_),
                                 dice_.flag() ? std::optional{2} : std::nullopt};
    }

    std::optional<p3::Sea> sea() {
        if (dice_.flag()) return {};
        return p3::Sea{sea_level_, color(dice_), texture()};
    }

    /// Gives a feature that lies beside the road its place.
    template <class Feature>
    Feature placed(Feature feature) {
        if (dice_.flag()) feature.from = dice_.real({0, length_ / 2});
        if (dice_.flag()) feature.to = dice_.real({length_ * 0.6, length_});
        feature.offset *= between(1, 2);
        feature.texture = texture();
        return feature;
    }

    p3::Scenery row(const char* image, double offset) {
        return {image, side() * between(0, offset), somewhere(), dice_.flag() ? 0 : dice_.real({length_ / 9, length_})};
    }

    p3::Knot knot(bool lifted) {
        p3::Knot made{between(-3, 3), lifted ? between(0, 3000) : 0, anchor(dice_)};
        if (lifted && dice_.flag()) made.hump = between(0, 3000);
        if (dice_.below(4) == 0) made.base = between(-3, 3);
        if (dice_.below(8) == 0) made.depth = between(0, 3000);
        return made;
    }

    void widen(p3::StageSection& made) {
        made.lanes = 1 + dice_.below(5);
        made.oncoming = dice_.below(*made.lanes);
        if (dice_.flag()) made.half_width = between(600, 3000);
        if (dice_.flag()) made.split = dice_.below(4) == 0 ? between(0, 5000) : 0;
        made.look = dice_.flag() ? "dusty" : "plain";
        made.smooth = dice_.flag();
    }

    void add_rails(p3::StageSection& made) {
        made.rails = {placed(p3::Guardrail{.offset = side(), .height = between(200, 900)})};
        if (dice_.below(4) == 0) made.rails[0].anchor = anchor(dice_);
        if (dice_.flag()) made.cliffs = {placed(p3::Cliff{.offset = side(), .height = between(200, 6000)})};
    }

    void add_tunnel(p3::StageSection& made) {
        made.tunnel = placed(p3::Tunnel{.height = between(600, 4000), .lamp = color(dice_), .light = color(dice_)});
    }

    void add_houses(p3::StageSection& made) {
        made.buildings = {{.offset = side() * between(1, 3),
                           .floors = 1 + dice_.below(4),
                           .every = dice_.flag() ? 0 : length_ / between(1, 5),
                           .variety = dice_.below(3),
                           .shops = texture()}};
        if (dice_.flag()) made.buildings[0].facades = {{color(dice_), texture()}};
    }

    void add_surfaces(p3::StageSection& made) {
        made.strips = {{0,
                        0,
                        knot(dice_.flag()),
                        knot(dice_.flag()),
                        {color(dice_), color(dice_)},
                        3,
                        texture(),
                        between(0, 3000),
                        between(0, 1),
                        dice_.flag(),
                        dice_.flag(),
                        dice_.flag(),
                        static_cast<p3::TunnelPart>(dice_.below(4)),
                        {between(0, 1), 0}}};
        made.panels = {{somewhere(),
                        {knot(false), knot(true), knot(true), knot(dice_.flag())},
                        color(dice_),
                        dice_.flag(),
                        texture(),
                        between(0, 1),
                        static_cast<p3::PanelSide>(dice_.below(3))}};
    }

    void add_props(p3::StageSection& made) {
        p3::Scenery& props = made.props.emplace_back(row("thing", 3));
        props.scatter = between(0, 2);
        props.variety = between(0, 0.5);
        props.lift = dice_.flag() ? 0 : between(0, 900);
        props.mirrored = dice_.flag();
        if (dice_.flag()) made.markings.push_back(row("thing", 2));
    }

    void shape(p3::StageSection& made) {
        if (dice_.flag()) made.bank = between(-25, 25);
        for (p3::Side* each : {&made.left, &made.right}) {
            if (dice_.below(4) == 0) continue;
            *each = {{}, sea(), color(dice_), texture(), between(0, 1)};
            for (float offset = 1; each->ground.size() < 4 && dice_.below(4) > 0;) {
                offset += dice_.below(4) == 0 ? 0 : between(0, 3);
                each->ground.push_back({offset, between(-12'000, 5000)});
            }
        }
    }

    void add_bridge(p3::StageSection& made) {
        made.bridge = {between(0, 15'000),  sea(),        between(1, 2), between(99, 900), between(0, 900),
                       3 + dice_.below(17), color(dice_), texture(),     texture()};
    }

    void add_overpass(p3::StageSection& made) {
        made.overpasses = {placed(p3::Overpass{.height = between(400, 4000), .sign = dice_.below(image_count)})};
    }

    void add_lamps(p3::StageSection& made) {
        made.lamps = {{between(-2, 2), somewhere() / 2, length_ / between(1, 9), 0, between(99, 4000), between(0, 3000),
                       color(dice_), between(99, 9000), dice_.flag() ? "thing" : ""}};
    }

    void add_hazards(p3::StageSection& made) {
        made.jumps = {{somewhere() / 2, between(-1, 1), between(500, 5000), between(length_ / 20, length_ / 2)}};
        made.markings.push_back(row("treat", 1));
        made.props.push_back(row("treat", 1));
    }

    void add_gate(p3::StageSection& made) {
        made.gates = {{somewhere(), dice_.below(4) == 0 ? p3::Gate::Kind::finish : p3::Gate::Kind::checkpoint}};
    }

    Input& in_;
    Input dice_ = in_.tame();
    float sea_level_, height_ = 0;
    double length_ = 0; ///< of the section in hand
};

std::vector<p3::Stage> stages(Input& in, bool round) {
    StageMaker maker{in, in.tame().number({-7000, -2500})};
    const std::vector<std::string> after(round ? 1 : 0, "a");
    constexpr int fork = 160, join = 120;
    switch (in.below(5)) {
    case 0:
        return {maker.make("a", fork + 2, {"b", "c"}), maker.make("b", 2, {"c"}), maker.make("c", join, after)};
    case 1: // three roads into one
        return {maker.make("a", fork + 2, {"b", "c"}), maker.make("b", fork + 2, {"c", "c"}),
                maker.make("c", 2 * join, after)};
    case 2:
        return {maker.make("a", 2, {"b"}), maker.make("b", 30, after)};
    default:
        return {maker.make("a", 2 + in.below(120), after)};
    }
}

p3::Traction traction(Input& in) { return {in.number({0.05, 2}), in.number({0, 1}), in.number({0, 2})}; }

p3::Weather weather(Input& in) {
    return {in.flag() ? std::optional{in.number({2000, 50'000})} : std::nullopt, in.flag() ? 0 : in.number({0, 1}),
            in.flag() ? 0 : in.number({0, 1}), in.number({-1, 1}),
            in.flag() ? std::optional{in.number({0, 1})} : std::nullopt};
}

/// Cars have the id of the first.
void add_images(Input in, p3::Level& level) {
    p3::Image thing{0, in.number({200, 3000}), in.number({200, 3000}), in.number({0, 1}), {in.number({0, 0.5}), 0.9f}};
    if (in.flag()) thing.lamps = {{.at = {in.number({0, 1}), 0.5f}, .behind = in.flag()}};
    if (in.flag()) thing.headlights = p3::LampProfile{};
    if (in.flag()) thing.frames = {1, 2};
    if (in.flag()) thing.views = {{in.number({-180, 180}), "treat"}};
    if (in.flag()) thing.glow = in.below(image_count);
    level.images["thing"] = thing;
    level.images["treat"] = {.id = 1,
                             .width = in.number({200, 3000}),
                             .height = in.number({200, 3000}),
                             .traction = traction(in),
                             .pickup = in.number({0.1, 9})};
}

void add_air(Input in, p3::Level& level) {
    if (in.flag()) level.nightfall = {.darkness = in.number({0, 1}), .wetness = in.number({0, 1})};
    if (in.below(4) == 0) level.nightfall.per_second = in.number({-1, 1});
    if (in.below(4) == 0) level.weather = weather(in);
    if (in.flag()) level.local_weather["dusty"] = weather(in);
    if (in.flag()) level.traction["dusty"] = {traction(in), traction(in)};
    if (in.flag()) level.shadows = in.number({0, 1});
    if (in.flag()) level.backdrop = {{.day = {.id = 1}}, {.looks = {"dusty"}, .dusk = color(in), .sinks = 0.3f}};
    level.keep_left = in.flag();
}

} // namespace

p3::Level level(Input& in) {
    p3::Level level{.looks = {{"dusty", {}}, {"plain", {}}}, .sight = 10 + in.below(91)};
    add_images(in.tame(), level);
    add_air(in.tame(), level);
    enum End : std::uint8_t { finish, laps, endless };
    const int end = in.below(3);
    level.stages = stages(in, end == laps);
    if (end == laps && level.stages.size() == 1 && in.below(4) > 0)
        level.stages[0] = {"a", level.stages[0].sections, {}, true};
    if (end == endless)
        level.generate = [same = level.stages, faulty = in.flag()](std::uint64_t seed) {
            ++lists_generated;
            return faulty && seed % 3 == 0 ? std::vector<p3::Stage>{} : same;
        };
    if (in.below(4) == 1) level.stages[0].sections[0].gates.push_back({150, p3::Gate::Kind::start});
    return level;
}

std::optional<p3::World> world_of(const p3::Level& level, std::span<const std::string_view> wrong) {
    if (is_huge(level)) return {};
    std::string error;
    std::optional<p3::World> built = p3::World::try_build(level, error);
    const auto names = [&](std::string_view words) { return error.contains(words); };
    require(built.has_value() == error.empty(), "a level is built, or else refused");
    require(wrong.empty() || !built, "a number that is out of range is refused");
    require(built || names("level: ") || names("stage \"") || names("image \"") || names("look \"") ||
                names("backdrop "),
            "a refusal names its place");
    require(wrong.empty() || names("; allowed: ") || names(" before it starts") || names(" after it starts") ||
                names(" backwards") || names(" has a lift") || names(" is also that of"),
            "a refusal names its cause");
    return built;
}

std::optional<p3::World> world(Input& in) {
    if (in.below(8) != 7) return world_of(level(in));
    const std::optional<p3::Track> plain = track(in);
    if (!plain) return {};
    const p3::Theme day = theme(in);
    return p3::World{*plain, day, walls(in, *plain)};
}

} // namespace fuzz

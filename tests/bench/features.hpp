// One seeded level for each feature of a World, and one with all of them. Their lengths, spacings and textures are
// random, so that no code can be tuned to them as it can to the examples' levels.
#pragma once

#include "../support/random.hpp"
#include "common/level.hpp"
#include "common/stock.hpp"

#include <pseudo3d/view.hpp>

namespace bench {

namespace p3 = pseudo3d;
using support::Random;

/// A stock image as a texture, with a repeat of about `length`.
inline p3::GroundTexture texture(Random& random, const std::string& name, float length, float across = 1) {
    return {demo::stock().at(name).id, across, length * random.number(0.8, 1.3), length / random.number(4, 10)};
}

inline void add_props(Random& random, p3::StageSection& section) {
    for (const float side : {-1.0f, 1.0f})
        section.props.push_back({random.chance(0.5) ? "pine" : "palm", side * 1.7f, random.real(0, 900),
                                 random.real(700, 1900), 0, 2, 1, 0.2f});
}

inline void add_walls(Random& random, p3::StageSection& section) {
    section.rails = {{.offset = -1.25f}};
    if (random.chance(0.5)) section.rails[0].texture = texture(random, "fence", 1000);
    section.cliffs = {{.offset = random.number(1.4, 2), .texture = texture(random, "crag", 3600)}};
}

inline void add_buildings(Random& random, p3::StageSection& section) {
    for (const float side : {-1.0f, 1.0f}) {
        p3::Facade facade{.texture = texture(random, "brick", 1800)};
        facade.texture->glow = demo::stock().at("brick lit").id;
        section.buildings.push_back({.offset = side * random.number(1.9, 2.4),
                                     .every = random.real(3500, 6000),
                                     .variety = 2,
                                     .facades = {facade}});
    }
}

inline void add_tunnel(Random& random, p3::StageSection& section) {
    section.tunnel = {.texture = p3::GroundTexture{demo::stock().at("tiles").id, 1, 1330, 190}};
    section.lamps = {{.offset = -1.2f, .every = random.real(3000, 5000)}, {.offset = 1.2f, .at = 1700}};
}

inline void add_slopes(Random& random, p3::StageSection& section) {
    section.bank = section.curve * 4;
    for (p3::Side* side : {&section.left, &section.right})
        *side = {
            .ground = {{1.5f, 0}, {random.number(2.5, 5), random.number(-3000, 3500)}, {9, random.number(-2000, 5000)}},
            .rock = p3::Color{196, 148, 104},
            .texture = texture(random, "crag", 3600),
            .roughness = 0.2f};
}

inline void add_sea(Random& random, p3::StageSection& section) {
    const p3::Sea sea{.level = -2500, .texture = p3::GroundTexture{demo::stock().at("waves").id, 0.27f, 4100, 100}};
    section.left = {.ground = {{1.5f, 0}, {4, -12'000}}, .sea = sea};
    if (random.chance(0.4)) section.bridge = {.depth = 12'000, .texture = texture(random, "masonry", 1500)};
}

inline void add_markings(Random& random, p3::StageSection& section) {
    section.markings = {{"arrow ahead", -0.6f, random.real(0, 900), random.real(2500, 5000)},
                        {"boost pad", 0.6f, random.real(0, 900), random.real(5000, 9000)}};
}

inline void add_lamps(Random& random, p3::StageSection& section) {
    for (const float side : {-1.0f, 1.0f})
        section.lamps.push_back({side * 1.3f, random.real(0, 900), random.real(2500, 5000)});
}

/// A city, a tunnel, a coast or hills, with trees, markings and lamps.
inline void add_anything(Random& random, p3::StageSection& section) {
    const std::array kinds{add_buildings, add_tunnel, add_sea, add_slopes};
    kinds[static_cast<std::size_t>(random.whole(0, 3))](random, section);
    add_markings(random, section);
    if (section.tunnel) return;
    add_props(random, section);
    add_lamps(random, section);
}

struct Feature {
    const char* name = "";
    void (*add)(Random&, p3::StageSection&) = nullptr;
    float darkness = 0;
    p3::Weather weather{};
    float roll = 0;
    bool fork = false;
    int players = 1; ///< two have a split screen, each with a mirror and a map
    int rivals = 0;

    [[nodiscard]] p3::Level level() const {
        Random random{2027};
        p3::Level level = demo::with_turning_cars(demo::art_level());
        level.nightfall = {.darkness = darkness};
        level.weather = weather;
        level.shadows = rivals > 0 ? 0.5f : 0;
        level.stages = {{"a", {}, {"b"}}, {"b", {}, {"c"}}, {"c"}};
        if (fork) level.stages[0].next = {"b", "c"};
        for (p3::Stage& stage : level.stages) {
            for (int i = 0; i < 5; ++i) {
                const float rise = random.number(400, 1400) * (i % 2 == 0 ? 1.0f : -1.0f);
                stage.sections.push_back({random.whole(50, 110), random.number(-4, 4), i < 4 ? rise : 0});
                if (add != nullptr) add(random, stage.sections.back());
            }
        }
        return level;
    }
};

inline const auto features = std::to_array<Feature>({
    {.name = "a bare road"},
    {.name = "a fork", .fork = true},
    {.name = "trees", .add = add_props},
    {.name = "a race, with shadows", .rivals = 12},
    {.name = "rails and cliffs", .add = add_walls},
    {.name = "buildings", .add = add_buildings},
    {.name = "a lit tunnel", .add = add_tunnel},
    {.name = "banks and slopes", .add = add_slopes},
    {.name = "sea and bridges", .add = add_sea},
    {.name = "markings", .add = add_markings},
    {.name = "roll", .add = add_props, .roll = 7},
    {.name = "lamps at night", .add = add_lamps, .darkness = 1},
    {.name = "rain", .weather = {.rain = 1}},
    {.name = "snow", .weather = {.snow = 1}},
    {.name = "fog", .add = add_props, .weather = {.visibility = 14'000.0f}},
    {.name = "two players", .players = 2},
    {"all together", add_anything, 1, {.rain = 0.7f}, 4, true, 2, 12},
});

/// A race through a feature's level, stopped at some places.
class Drive {
public:
    static constexpr std::size_t places = 4;

    explicit Drive(const Feature& feature) : world_{feature.level()}, view_{world_, {.roll = {feature.roll}}} {
        const p3::CarBody car{.id = demo::image::player}, other{.id = demo::image::traffic};
        const p3::TrafficOptions traffic{.rivals = feature.rivals, .bodies = {other}, .rival_bodies = {other}};
        p3::Race race{world_, {.player = car, .traffic = traffic, .players = feature.players}};
        for (int frame = 1; stops_.size() < places; ++frame) {
            race.update(1.0 / 60, [&](int player) { return race.autopilot(player); });
            if (frame % 200 == 0) stops_.push_back(race);
        }
    }

    template <p3::Painter P>
    void paint(std::size_t place, const p3::Viewport& screen, P& painter) {
        const p3::Race& race = stops_[place];
        const int height = screen.height / race.players();
        for (int player = 0; player < race.players(); ++player) {
            const int top = height * player;
            view_.paint(race, player, {screen.width, height, 0, top}, painter);
            if (race.players() == 1) return;
            view_.paint_mirror(race, player, {screen.width / 4, height / 5, screen.width * 3 / 8, top}, painter);
            view_.paint_map(race, player, p3::Viewport{height / 3, height / 3, 0, top}.rect(), painter);
        }
    }

private:
    p3::World world_;
    p3::View view_;
    std::vector<p3::Race> stops_;
};

} // namespace bench

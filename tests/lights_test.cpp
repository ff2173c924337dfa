// view.hpp: lamps, the lights of cars and of a game, and things that glow.
#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/levels.hpp"
#include "support/pictures.hpp"

namespace p3 = pseudo3d;
using namespace support;

namespace {

constexpr p3::Color moonlight{20, 30, 60}, unlit{16, 24, 47}; // the second is grey in that light

/// A level at night, and a View of it with no headlights.
struct Night {
    p3::Way way;
    p3::View view{way.world(), {.beam = p3::BeamOptions{.intensity = 0}, .glow = {.opacity = 0}}};
    Picture picture{960, 540};

    explicit Night(p3::Level level) : way{darkened(std::move(level))} {}

    static p3::World darkened(p3::Level level) {
        level.nightfall = {.darkness = 1, .night = {{magenta, magenta, {0, 0, 0}}, moonlight}};
        return p3::World{level};
    }

    void paint(const p3::Camera& camera, std::span<const p3::Prop> cars = {}) {
        view.paint(way, camera, cars, picture.canvas.viewport(), picture.canvas);
    }
    [[nodiscard]] p3::Color at(const p3::Position& where) const { return picture.at(view.to_screen(way, where)); }
};

/// Grey at `where` on level ground, by the formula of docs/light.md.
p3::Color by_formula(const p3::Position& where, std::span<const p3::Light> lights) {
    std::array<double, 3> sum{moonlight.r, moonlight.g, moonlight.b};
    for (const p3::Light& light : lights) {
        const double up = where.lift - (light.aim == p3::Aim::down ? 0 : light.position.lift);
        const double gone =
            std::hypot(where.z - light.position.z, 2000.0 * (where.offset - light.position.offset), up) / light.range;
        const double part = gone < 1 ? std::pow(1 - gone * gone, 2) * light.color.a / 255 : 0;
        sum = {sum[0] + part * light.color.r, sum[1] + part * light.color.g, sum[2] + part * light.color.b};
    }
    const auto channel = [](double light) {
        return static_cast<std::uint8_t>(std::lround(std::min(light, 255.0) * 200 / 255));
    };
    return {channel(sum[0]), channel(sum[1]), channel(sum[2])};
}

/// The greatest change in any pixel.
int change(const Picture& a, const Picture& b) {
    int most = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) most = std::max(most, difference(a.pixels[i], b.pixels[i]));
    return most;
}

} // namespace

TEST_SUITE("lights") {
    TEST_CASE(
        "lights add as the formula says on road, marking, wall, texture and prop, on every Painter and in the mirror") {
        for (int seed = 0; seed < seeds(12); ++seed) {
            CAPTURE(seed);
            Random random{seed};
            const p3::GroundTexture plain{0, 1, 1000, 1000, grey};
            const double way = seed % 4 == 3 ? -1 : 1, z = 20'000 + random.real(0, 600);
            p3::StageSection section{.segments = 300, .bank = seed % 3 == 2 ? 0.001f : 0};
            section.strips = {{0, 0, {-1.5f}, {-1.5f, 3000}, {grey, grey}},
                              {0, 0, {1.5f}, {1.5f, 3000}, {magenta, magenta}, 3, plain},
                              {0, 0, {0.3f}, {0.9f}, {p3::Color{0, 0, 0, 0}, {0, 0, 0, 0}}, 3, plain}};
            section.props = {{.image = "block", .offset = -0.5f, .at = z + way * 7000, .scale = 0.3f, .tint = grey}};
            Night night{grey_level({section})};
            std::vector<p3::Light>& lights = night.view.options.lights;
            for (int i = 0; i <= seed % 5; ++i) {
                const auto byte = [&] { return static_cast<std::uint8_t>(random.whole(0, 200)); };
                lights.push_back({{z + way * random.real(1000, 7000), random.number(-1.4, 1.4), random.number(0, 1500)},
                                  {byte(), byte(), byte(), byte()},
                                  random.number(2000, 5000),
                                  i % 2 == 0 ? p3::Aim::around : p3::Aim::down});
            }
            const p3::Camera camera{.y = 1800, .z = z, .facing = way > 0 ? p3::Facing::ahead : p3::Facing::mirror};
            Exact gpu{night.picture.canvas};
            for (const bool exact : {false, true}) {
                night.paint(camera);
                if (exact) night.view.paint(night.way, camera, {}, night.picture.canvas.viewport(), gpu);
                for (int i = 0; i < 60; ++i) {
                    p3::Position where{z + way * random.real(3200, 6500), random.number(-1.4, 1.4)};
                    if (i % 2 == 0) where = {where.z, i % 4 == 0 ? -1.5f : 1.5f, random.number(100, 1900)};
                    CAPTURE(i);
                    REQUIRE(difference(night.at(where), by_formula(where, lights)) <= 12);
                }
                const p3::Position foot{z + way * 7000, -0.5f};
                CHECK(difference(night.at({foot.z, foot.offset, 150}), by_formula(foot, lights)) <= 1);
            }
        }
    }

    TEST_CASE("a row of lamps is one field, and comes on by itself as the race runs into the night") {
        p3::Level level = grey_level({{300}});
        p3::StageSection& section = level.stages[0].sections[0];
        section.lamps = {{.offset = -1.3f}, {.offset = 1.3f, .at = 2100}};
        level.nightfall = {.darkness = 0, .per_second = 1.0f / 120}; // night falls in two minutes
        level.nightfall.night.ambient = moonlight;
        const p3::World world{level};
        p3::View view{world, {.beam = p3::BeamOptions{.intensity = 0}}};
        Picture picture{960, 540};
        const auto seen = [&](double time, const p3::Position& where) {
            view.options.time = time;
            view.paint(p3::Camera{.y = 2000}, {}, picture.canvas.viewport(), picture.canvas);
            return picture.at(view.frame(), where);
        };
        std::vector<p3::Light> lamps;
        for (int i = 0; i < 6; ++i)
            lamps.push_back({{2100.0 * i, i % 2 == 0 ? -1.025f : 1.025f}, {255, 214, 140}, 3200, p3::Aim::down});
        for (const p3::Position where : {p3::Position{4200, -0.9f}, {5200, 0}, {3000, 0.8f}, {6300, 1.8f}}) {
            CHECK(seen(0, where) == grey);
            CHECK(difference(seen(120, where), by_formula(where, lamps)) <= 10);
        }
        CHECK(seen(10, {4200, -0.9f}) == seen(10, {25'000, 9})); // still off
        CHECK(seen(60, {4200, -0.9f}).r > seen(60, {25'000, 9}).r + 40);
        CHECK(seen(500, {4200, -1.025f, 2293}).r == 255); // its head
        CHECK(seen(500, {25'000, 9}) == unlit);
    }

    TEST_CASE("a game adds lights of its own") {
        Night night{grey_level({{300}})};
        p3::View& view = night.view;
        const p3::Position fire{4000, 1.2f, 300};
        view.options.lights = {{.position = fire, .color = {255, 120, 30}, .range = 2500, .flare = 400}};
        night.paint({});
        CHECK(difference(night.at({3500, 0.7f}), by_formula({3500, 0.7f}, view.options.lights)) <= 8);
        CHECK(night.at(fire).r > 220);
    }

    TEST_CASE("on a circuit of any length, a game's light shows on every lap") {
        for (const int segments : {60, 250, 900}) {
            p3::Level level = grey_level({{segments}});
            level.stages[0].loop = true;
            Night night{level};
            night.view.options.lights = {{{3000}, {255, 0, 0}}};
            night.way.follow({600.0 * segments});
            night.paint({.z = 600.0 * segments});
            CHECK(night.at({600.0 * segments + 3000}).r > 190);
        }
    }

    TEST_CASE("through a fork, the glow holds, a tunnel stays closed, and a lamp's copy shines") {
        p3::Level level = grey_level({{300}});
        level.stages[0].next = {"left", "right"};
        level.stages.insert(level.stages.end(), {straight("left", 200), straight("right", 200)});
        const auto drive = [](Night& night, double z) {
            const std::array cars{p3::Prop{z, 0, 700, 450, -1, 0, p3::white, false, p3::Anchor::right}};
            night.way.follow(cars[0].position());
            night.paint(night.view.follow(night.way, cars[0].position(), {{1800.0f}}, {960, 540}), cars);
        };
        Night open{level};
        open.view.options.glow = {};
        for (const double z : {50'000, 58'000, 59'700, 61'000}) {
            drive(open, z);
            CHECK(open.at({z + 1100, 0, 0, p3::Anchor::right}).r > 40);
        }
        level.stages[0].sections[0].lamps = {{.at = 52'000, .every = 0, .image = "block"},
                                             {-1.3f, 56'000, 0, 0, 2300, 550, {0, 255, 0}, 3200, "block"}};
        Night lit{level};
        drive(lit, 53'500);
        CHECK(lit.at({56'000, -0.6f, 0, p3::Anchor::right}).g > 150);

        for (p3::Stage& stage : level.stages) stage.sections[0].tunnel = p3::Tunnel{};
        Night closed{level};
        drive(closed, 54'000);
        CHECK(closed.picture.count(magenta) == 0);
    }

    TEST_CASE("what stands just where a fork ends does not flicker from one road to the other") {
        p3::Level level = grey_level({{300}});
        level.shadows = 0.8f;
        level.stages[0].next = {"left", "right"};
        level.stages.insert(level.stages.end(), {straight("left", 400), straight("right", 400)});
        for (int kind = 0; kind < 16; ++kind) {
            CAPTURE(kind);
            const bool mirror = (kind & 1) != 0;
            const p3::Anchor road = (kind & 2) != 0 ? p3::Anchor::right : p3::Anchor::left;
            for (p3::Stage& stage : level.stages) {
                p3::StageSection& section = stage.sections[0];
                section.tunnel = (kind & 4) != 0 ? std::optional{p3::Tunnel{}} : std::nullopt;
                section.bank = (kind & 8) != 0 ? 2.0f : 0.0f;
                section.lamps = {{-1.1f, 0, 200}, {1.1f, 0, 200}};
                for (p3::LampRow& row : section.lamps) row.color.a = 40;
                section.props = {{.image = "block", .offset = -0.9f, .every = 200, .scale = 0.2f},
                                 {.image = "block", .offset = 0.9f, .every = 200, .scale = 0.2f}};
            }
            Night night{level};
            double end = 59'900;
            for (; p3::segment_at(night.way, end).centers[0] != p3::segment_at(night.way, end).centers[1]; end += 200)
                night.way.follow({.z = end, .anchor = road});
            const auto picture_at = [&](double z) {
                Picture picture{160, 90};
                night.way.follow({.z = z, .anchor = road});
                const p3::Camera camera{.x = p3::segment_at(night.way, z).x_at(0, road),
                                        .y = 1500,
                                        .z = z,
                                        .facing = mirror ? p3::Facing::mirror : p3::Facing::ahead};
                night.view.paint(night.way, camera, {}, picture.canvas.viewport(), picture.canvas);
                return picture;
            };
            const double from = end + (mirror ? 3150 : -3150);
            const Picture first = picture_at(from);
            std::size_t most = 0;
            for (int i = 1; i < 8; ++i) most = std::max(most, first.unlike(picture_at(from + i * 0.0137), 8));
            CHECK(most < 100); // a hard edge may cross one line of pixels
        }
    }

    TEST_CASE("a prop that is level with a tunnel's mouth is always in front of it") {
        const p3::Scenery row{.image = "block", .offset = 2, .tint = {0, 255, 0}};
        p3::Scenery last = row;
        last.at = 20'000;
        p3::View view{p3::World{grey_level({{.segments = 100, .props = {last}},
                                            {.segments = 50, .tunnel = p3::Tunnel{}},
                                            {.segments = 100, .props = {row}}})}};
        Picture picture{160, 90};
        for (int i = 0; i < 60; ++i) {
            CAPTURE(i);
            const bool mirror = i % 2 == 0;
            const double distance = 4000 + 13.37 * i;
            view.paint(p3::Camera{.z = mirror ? 30'000 + distance : 20'000 - distance,
                                  .facing = mirror ? p3::Facing::mirror : p3::Facing::ahead},
                       {}, picture.canvas.viewport(), picture.canvas);
            CHECK(picture.count(row.tint) > 100);
        }
    }

    TEST_CASE("the rock round a tunnel's mouth is lit without a jump as a car drives in") {
        Night night{grey_level({{100}, {.segments = 100, .tunnel = p3::Tunnel{}}})};
        const auto picture_at = [&](double z) {
            Picture picture{320, 180};
            const std::array cars{p3::Prop{.z = 0}, p3::Prop{z, 0.6f, 1, 1}};
            night.view.paint(night.way, {.z = 13'000}, cars, picture.canvas.viewport(), picture.canvas);
            return picture;
        };
        for (int z = 16'000; z < 20'000; z += 10) REQUIRE(picture_at(z).unlike(picture_at(z + 10), 14) < 60);
    }

    TEST_CASE("no light passes a crest, a wall, a slope, a roof or a panel across the road") {
        const auto lit = [](const std::vector<p3::StageSection>& sections, const p3::Light& light,
                            const p3::Position& where, const p3::Camera& camera) {
            Night night{grey_level(sections)};
            night.view.options.lights = {light};
            night.paint(camera);
            const p3::Color with = night.at(where);
            night.view.options.lights.clear();
            night.paint(camera);
            return difference(with, night.at(where));
        };
        const p3::Camera high{.y = 9000, .z = 2000}, low{.z = 7000};
        const p3::Light lamp{{12'000, 0, 400}, p3::white, 9000}, outer{{12'000, 2.2f, 400}, p3::white, 9000};
        CHECK(lit({{200}}, lamp, {17'000}, high) > 50);
        CHECK(lit({{62}, {10, 0, 900}, {10, 0, -900}, {120}}, lamp, {17'400}, high) == 0);

        const p3::Strip wall{0, 0, {1.3f}, {1.3f, 1500}, {grey, grey}};
        CHECK(lit({{200}}, lamp, {13'000, 3}, high) > 30);
        CHECK(lit({{.segments = 200, .strips = {wall}}}, lamp, {13'000, 3}, high) == 0);
        CHECK(lit({{.segments = 200, .strips = {wall}}}, lamp, {12'000, 1.3f, 700}, low) > 100);
        CHECK(lit({{.segments = 200, .strips = {wall}}}, outer, {12'000, 1.3f, 700}, low) == 0);
        CHECK(lit({{.segments = 200, .strips = {wall}}}, outer, {12'000, 0.3f}, low) == 0);
        CHECK(lit({{.segments = 200, .rails = {{}}}}, lamp, {13'000, 3}, high) > 30);
        CHECK(lit({{.segments = 200, .right = {{{1.2f, 0}, {1.7f, 900}, {2.2f, 0}}}}}, lamp, {13'000, 3}, high) == 0);

        const std::vector<p3::StageSection> tunnel{{.segments = 200, .tunnel = p3::Tunnel{.light = moonlight}}};
        CHECK(lit(tunnel, lamp, {12'000, 0.5f}, low) > 100);
        CHECK(lit(tunnel, outer, {12'000, 0.5f}, low) <= 2);
        CHECK(lit(tunnel, {{12'000, 0, 3600}, p3::white, 9000}, {12'000, 0.5f}, low) <= 2);

        const p3::Panel gate{14'000, {{{-2}, {-2, 900}, {2, 900}, {2}}}, grey};
        CHECK(lit({{.segments = 200, .panels = {gate}}}, lamp, {17'000}, high) == 0);
        CHECK(lit({{.segments = 200, .panels = {gate}}}, lamp, {14'000, 0, 450}, low) > 100);
        CHECK(lit({{.segments = 200, .panels = {gate}}}, {{15'500, 0, 400}, p3::white, 9000}, {14'000, 0, 450}, low) ==
              0);
    }

    TEST_CASE("no light pops, from the draw distance to behind the camera") {
        for (const p3::Aim aim : {p3::Aim::around, p3::Aim::down, p3::Aim::ahead, p3::Aim::behind}) {
            Night night{grey_level({{400}})};
            const auto picture_at = [&](double z) {
                night.view.options.lights = {{{z, 0.7f, 600}, p3::white, 4000, aim}};
                Picture picture{240, 135};
                night.view.paint(night.way, {.y = 3000, .z = 10'000}, {}, picture.canvas.viewport(), picture.canvas);
                return picture;
            };
            for (const double start : {5800, 9800, 17'800, 37'600})
                for (int i = 0; i < 50; ++i) {
                    CAPTURE(start + 10 * i);
                    CAPTURE(aim);
                    REQUIRE(change(picture_at(start + 10 * i), picture_at(start + 10 * i + 10)) <= 14);
                }
            CHECK(change(picture_at(5900), picture_at(38'100)) == 0);
            CHECK(change(picture_at(15'000), picture_at(38'100)) > 100);
        }
    }

    TEST_CASE("every car lights the road that it faces, and has tail lamps, which brighten when it brakes") {
        Night night{grey_level({{300}})};
        const std::array cars{p3::Prop{.z = 500, .offset = -9},
                              p3::Prop{.z = 6000, .width = 700, .height = 450, .id = -1}};
        const p3::Camera camera{.y = 2500};
        night.paint(camera, cars);
        CHECK(night.at({8500}).g > 70);
        CHECK(night.at({4000}) == unlit);
        const p3::Color tail = night.at({6000, 0.105f, 202}), beside = night.at({6000, 0.17f, 202});
        CHECK(tail.r > tail.b + 80);

        night.view.options.motion = [](p3::Motion& motion, std::size_t index) { motion.braking = index == 1 ? 1 : 0; };
        night.paint(camera, cars);
        CHECK(night.at({6000, 0.17f, 202}).r > beside.r + 20);
        CHECK(night.at({5600}).r > 100);

        night.view.options.motion = [](p3::Motion& motion, std::size_t index) {
            motion.heading = index == 1 ? 180 : 0;
        };
        night.paint(camera, cars);
        CHECK(night.at({4000}).g > 70);
        CHECK(night.at({6000, 0.105f, 202}).b > 150);
    }

    TEST_CASE("in a Race, brake lights follow the pedal and the traffic's own braking") {
        p3::Race race{circuit_of({{300}, {100, 9}, {100}, {100, -9}}),
                      {.traffic = {.cars = 0, .rivals = 3}, .countdown = 0}};
        int rival = 0;
        for (int i = 0; i < 100; ++i) {
            race.update(0.1, p3::Controls{.throttle = 1});
            CHECK(race.player().braking == 0);
            rival += race.cars()[1].braking > 0.5f ? 1 : 0;
        }
        CHECK((rival > 0 && rival < 50));
        race.player().speed = 9000;
        race.update(0.1, p3::Controls{.brake = 1});
        CHECK(race.shown().braking == 1);
    }

    TEST_CASE("an oncoming car's glow shows over a crest before the car does") {
        p3::Level level = grey_level({{20}, {20, 0, 1500}, {20, 0, -1500}, {200}});
        Night night{level}, empty{level};
        night.view.options.motion = [](p3::Motion& motion, std::size_t) { motion.heading = 180; };
        const std::array cars{p3::Prop{.z = -5000}, p3::Prop{.z = 10'200, .width = 700, .height = 450}};
        night.paint({.z = 2000}, cars);
        empty.paint({.z = 2000});
        CHECK(night.view.sprites().empty());
        const float crest = night.view.frame().skyline_y();
        CHECK(night.picture.at(480, crest - 6).g > empty.picture.at(480, crest - 6).g + 20);
        CHECK(night.picture.at(480, crest + 8) == empty.picture.at(480, crest + 8));
    }

    TEST_CASE("windows, signs and panels keep their colour in the dark, and by day a glow image is not drawn") {
        constexpr p3::Color gold{255, 200, 0};
        p3::Level level = grey_level({{300}});
        level.images["sign"] = {.id = 2, .glow = 2};
        level.images["house"] = {.id = 3, .glow = 1};
        p3::StageSection& section = level.stages[0].sections[0];
        section.props = {{.image = "sign", .offset = -0.6f, .at = 3000},
                         {.image = "house", .offset = 0.6f, .at = 3000}};
        section.strips = {{0, 0, {-1.5f}, {-1.5f, 2000}, {grey, grey}, 3, p3::GroundTexture{.grain = 1000, .glow = 1}},
                          {0, 0, {-0.2f}, {0.2f}, {grey, grey}, 3, p3::GroundTexture{.grain = 1000, .glow = 1}}};
        section.panels = {
            {.z = 5000, .knots = {{{-0.1f}, {-0.1f, 900}, {0.1f, 900}, {0.1f}}}, .color = gold, .glow = 1}};
        section.buildings = {{.from = 5000, .to = 7000, .offset = 1.5f, .window = gold}};
        Night night{level};
        for (const int id : {1, 2, 3})
            night.picture.canvas.set_image(id, id == 3 ? std::span{&grey, 1} : std::span{&gold, 1}, 1, 1);
        night.paint({});
        for (const p3::Position where : {p3::Position{3000, -0.6f, 500},
                                         {3000, 0.6f, 500},
                                         {3000, -1.5f, 1500},
                                         {1500},
                                         {5000, 0, 400},
                                         {5000, 2.5f, 1500}})
            CHECK(night.at(where) == gold);
        CHECK(night.at({5000, 2.5f, 1000}).r < 30);
        night.view.options.nightfall = {.darkness = 0};
        night.paint({});
        CHECK(night.at({3000, 0.6f, 500}) == grey);
        CHECK(night.at({3000, -1.5f, 1500}) == p3::white);
    }

    TEST_CASE("a flare is hidden by a nearer sprite, wall or crest") {
        const auto seen = [](p3::StageSection section, float rise) {
            section.segments = 20;
            section.rise = rise;
            Night night{grey_level({section, {20, 0, -rise}, {200}})};
            night.view.options.lights = {{{9000, 2, 500}, {0, 255, 0}, 1, p3::Aim::around, 400}};
            night.paint({});
            return night.at({9000, 2, 500}).g;
        };
        CHECK(seen({}, 0) > 200);
        CHECK(seen({.props = {{.image = "block", .offset = 0.66f, .at = 3000}}}, 0) < 40);
        CHECK(seen({.strips = {{0, 0, {0.5f}, {0.5f, 2000}, {grey, grey}}}}, 0) < 40);
        CHECK(seen({}, 1200) < 40);
    }

    TEST_CASE("a tunnel's lamps shine by day, its mouth has daylight, and its depths fade to dark and not to the sky") {
        const p3::Tunnel tunnel{.lamp = {0, 0, 0, 0}, .light = moonlight};
        p3::Level level = grey_level(
            {{20}, {.segments = 300, .tunnel = tunnel, .lamps = {{.at = 6000, .every = 0, .height = 9000}}}});
        level.theme.look.sky.haze = p3::white;
        p3::View view{p3::World{level}, {.beam = p3::BeamOptions{.intensity = 0}}};
        Picture picture{960, 540};
        view.paint(p3::Camera{.z = 2500}, {}, picture.canvas.viewport(), picture.canvas);
        CHECK(difference(picture.at(view.frame(), {4050}), grey) <= 3);
        CHECK(difference(picture.at(view.frame(), {5000}), p3::mix(grey, unlit, 0.5f)) <= 4);
        CHECK(picture.at(view.frame(), {6300}) == unlit);
        CHECK(picture.at(view.frame(), {10'000, 0.8f}).r > 180);
        CHECK(picture.at(view.frame(), {10'000, 0.91f, 2510}).r == 255); // the lamp has been moved under the vault

        level.theme.fog = 1;
        p3::View{p3::World{level}}.paint(p3::Camera{.z = 20'000}, {}, picture.canvas.viewport(), picture.canvas);
        CHECK(difference(picture.at(480, 276), {0, 0, 0}) < 30);
    }

    TEST_CASE("bad lamps, glows and weather are refused by name, and a game's bad lights are harmless") {
        const auto error = [](const auto& spoil) {
            p3::Level level = grey_level({{10}, {.segments = 100, .lamps = {{}}}});
            level.stages[0].name = "town";
            spoil(level, level.stages[0].sections[1]);
            return p3::error_in(level);
        };
        CHECK(error([](auto&, auto& section) { section.lamps[0].range = not_a_number; }) ==
              "stage \"town\", section 1: lamps[0].range is NaN; allowed: 0.001 to 1000000000");
        CHECK(error([](auto&, auto& section) { section.lamps[0].every = 0.01; }) ==
              "stage \"town\", section 1: number of lamps so far is 2000000; allowed: 0 to 262144");
        CHECK(error([](auto&, auto& section) {
                  section.lamps[0].image = "post";
              }).ends_with("image is \"post\", but no image has that name"));
        CHECK(error([](auto&, auto& section) {
                  section.panels = {{.glow = 2}};
              }).ends_with("panels[0].glow is 2; allowed: 0 to 1"));
        CHECK(error([](auto& level, auto&) { level.weather.visibility = 0.0f; }) ==
              "level: weather.visibility is 0; allowed: 1 to 1000000000");
        CHECK(error([](auto& level, auto&) { level.local_weather["bog"]; }) ==
              "look \"bog\": it has weather, but is not one of the looks");
        CHECK(error([](auto& level, auto&) {
                  level.nightfall.per_second = infinity;
              }).starts_with("level: per_second is inf"));

        Night night{grey_level({{300}})};
        night.view.options.lights = {
            {{not_a_number}}, {{3000}, p3::white, -1}, {{1e300}}, {{3000}, p3::white, not_a_number}};
        night.paint({});
        CHECK(night.at({3000}) == unlit);
    }

    TEST_CASE("with lamps, fog and rain on random levels, canvas and mesh agree, and neither allocates") {
        for (int seed = 0; seed < seeds(8); ++seed) {
            CAPTURE(seed);
            Random random{seed};
            p3::Level level = random_level(random, seed % 4);
            level.nightfall.darkness = random.number(0.5, 1);
            level.weather = {random.number(6000, 60'000), random.number(0, 1), seed % 2 == 0 ? 0 : 0.3f,
                             random.number(-1, 1)};
            for (p3::Stage& stage : level.stages)
                for (p3::StageSection& section : stage.sections) section.lamps = {{random.chance(0.5) ? -1.6f : 1.6f}};
            const p3::World world{level};
            p3::Race race{world, {.traffic = {.rivals = 3}, .players = 2, .countdown = 0}};
            p3::View view{world, {.roll = {.angle = seed % 2 == 0 ? 7.0f : 0.0f}}};
            Picture direct{seed % 3 == 0 ? 180 : 400, 260}, gathered{direct.canvas.width(), 260};
            p3::Mesh mesh;
            mesh.add({4, 4, {{0, 0, 0, 4, 4}}, p3::Texel{}, 1, 0, {{0, 0, 0, 4, 4}}});
            for (int shot = 0; shot < 6; ++shot) {
                for (int i = 0; i < 10; ++i) race.update(0.25, [&](int player) { return race.autopilot(player); });
                const auto paint = [&](auto& painter) {
                    const p3::Viewport screen = direct.canvas.viewport();
                    shot % 3 == 2 ? view.paint_mirror(race, 1, screen, painter) : view.paint(race, 1, screen, painter);
                };
                const auto both = [&] {
                    mesh.clear();
                    paint(mesh);
                    paint(direct.canvas);
                };
                both();
                CHECK(allocations_in(both).count == 0);
                CHECK(mesh.batches().size() == 1);
                gathered.canvas.clear(magenta);
                rasterise(mesh, gathered.canvas);
                CHECK(gathered.count(magenta) == 0);
                CHECK(direct.unlike(gathered, 40) < direct.pixels.size() / 40);
                Recorder calls;
                if (shot == 0) paint(calls);
                CHECK(calls.inside(direct.canvas.viewport().rect()));
            }
        }
    }
}

// Two players on an endless level that climbs: memory stays flat, and late pictures are those of the first minute.
// The whole day takes minutes, so it runs only if it is asked for:
//
//     tests/run.sh --no-skip --test-case='*whole day*'
#include <pseudo3d/view.hpp>

#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/pictures.hpp"

namespace p3 = pseudo3d;

namespace {

using support::Picture;

/// A fork, a tunnel and a coast, a town where they join, and a stage that depends on the seed. Each length is a
/// multiple of 12 segments, so stripes fall alike in every list.
std::vector<p3::Stage> list_of(std::uint64_t seed) {
    const std::vector<p3::Scenery> things{{"tree", -1.8f, 0, 1700}, {"tree", 2, 0, 2300}, {"coin", 0.5f, 0, 3000}};
    const p3::Side shore{{{1.5f, 0}, {4, -3000}}, p3::Sea{.texture = p3::GroundTexture{}}};
    const auto bend = static_cast<float>(seed % 9) - 4, rise = static_cast<float>(seed % 20'011) - 4000;
    return {{"valley",
             {{120, 3, 5003.7f, 3, {}, {}, "fine", things}, {.segments = 240, .props = things}},
             {"pass", "coast"}},
            {"pass",
             {{.segments = 120, .curve = -4, .rise = 7000.3f, .look = "snowy", .rails = {{}}, .bank = -12},
              {.segments = 156, .rise = 6000, .tunnel = p3::Tunnel{}, .lamps = {{}}}},
             {"town"}},
            {"coast",
             {{.segments = 180, .curve = 4, .look = "wet", .props = things, .left = shore, .oncoming = 1},
              {.segments = 120, .left = shore, .bridge = p3::Bridge{}, .oncoming = 0}},
             {"town"}},
            {"town",
             {{.segments = 132, .look = "fine", .buildings = {{.offset = -2, .every = 5000}}, .lamps = {{}}},
              {.segments = 180, .rise = 4000, .markings = {{"tree", 0, 0, 9000}}, .jumps = {{9000}}}},
             {"hills"}},
            {"hills", {{120 + 12 * static_cast<int>(seed % 7), bend, rise, 2 + static_cast<int>(seed % 3)}}}};
}

p3::World endless_world() {
    p3::Level level{.stages = list_of(0), .looks = {{"fine", {}}, {"snowy", {}}, {"wet", {}}}, .generate = list_of};
    level.images["tree"] = {.solid = {0.45f, 0.55f}, .frames = {0, -1}, .frame_seconds = 0.125f};
    level.images["coin"] = {.id = 1, .width = 300, .height = 300, .pickup = 1e9f};
    level.local_weather = {{"snowy", {.snow = 0.8f, .wind = 0.3f}}, {"wet", {.visibility = 40'000.0f, .rain = 0.8f}}};
    level.nightfall = {.darkness = 0.6f};
    level.shadows = 0.5f;
    return p3::World{level};
}

/// A race, and the worst that has been seen of it.
class Drive {
public:
    std::vector<std::size_t> most_bytes; ///< held in each of its periods
    std::size_t most_unlike = 0;         ///< pixels of one picture
    double most_stray = 0;               ///< of the road or a sprite, in pixels at 1080p
    double widest_gap = 0;
    int pictures = 0, shifts = 0, pickups = 0, apart = 0;

    /// In each period one player stands for a while, and then the other.
    Drive(int periods, double seconds, int rate)
        : race_{
              world_,
              {.handling = {.gravity = 11'000, .drift = 0.4f}, .traffic = {.rivals = 2}, .players = 2, .step = {rate}}},
          period_{seconds} {
        most_bytes.resize(static_cast<std::size_t>(periods));
        const std::size_t before = support::bytes_held();
        for (std::size_t period = 0, steps = 0; period < most_bytes.size(); ++steps) {
            step(1.0 / rate);
            if (steps % static_cast<std::size_t>(29 * rate) == 0) look(pictures % 2);
            most_bytes[period] = std::max(most_bytes[period], support::bytes_held() - before);
            period = static_cast<std::size_t>(std::max(race_.time(), 0.0) / seconds);
        }
    }

    [[nodiscard]] const p3::Race& race() const { return race_; }

private:
    [[nodiscard]] p3::Controls controls(int player) const {
        const double phase = std::fmod(race_.time() / period_ + 0.5 * player, 1);
        if (phase > 0.3 && phase < 0.5) return {.handbrake = true};
        const p3::Car& car = race_.player(player);
        p3::Controls given = race_.autopilot(player);
        const double along = car.z - race_.way(player).stage_start(car.z);
        if (race_.way(player).name_at(car.z) == "valley" && p3::within(along, 24'000, 41'000))
            given.steer = 4 * ((player == 0 ? -0.6f : 0.6f) - car.offset);
        given.handbrake = given.handbrake || (car.speed > 8000 && std::abs(given.steer) > 0.5f);
        return given;
    }

    void step(double seconds) {
        way_before_ = race_.way();
        race_.update(seconds, [this](int player) { return controls(player); });
        for (const p3::Event& event : race_.events()) pickups += event.kind == p3::Event::Kind::pickup ? 1 : 0;
        const double z = race_.player().z, other = race_.player(1).z;
        widest_gap = std::max(widest_gap, std::abs(z - other));
        apart += race_.way().name_at(z) == "pass" && race_.way(1).name_at(other) == "coast" ? 1 : 0;
        if (race_.way().lowered() == way_before_.lowered()) return;
        // The way has moved its heights back toward 0, which must not show, even in the snow.
        ++shifts;
        const p3::ViewOptions snow{.weather = p3::Weather{.rain = 1, .snow = 1}, .time = race_.time()};
        compare(way_before_, z, snow, race_.way(), z, snow);
    }

    /// Compares what a player sees, on three frames in a row, with the same place in the first generated list.
    void look(int player) {
        view_.options = {};
        view_.paint(race_, player, one_.canvas.viewport(), one_.canvas);
        const p3::Way& way = race_.way(player);
        const double z = race_.player(player).z;
        const auto varies = [&](double ahead) { return way.name_at(z + ahead) == "hills"; };
        if (z < 4000 || std::ranges::any_of(std::array{-4000, 15'000, 30'000}, varies)) return;
        const bool right = way.name_at(z) == "coast" || p3::detail::WayAccess::pass_at(way, z).side == 1;
        p3::Way first{world_};
        double same = 0;
        for (const std::string_view name : {std::string_view{"hills"}, way.name_at(z)})
            while (first.name_at(same) != name) first.follow({same += 1000, right ? 0.5f : -0.5f});
        same = first.stage_start(same) + (z - way.stage_start(z));
        first.follow({same, right ? 0.5f : -0.5f});
        // Rain depends on the height, so its clock is tried on one way. It repeats every 4,950 s.
        const p3::ViewOptions dry{.weather = p3::Weather{}, .time = race_.time()};
        const double early = std::fmod(race_.time(), 4950);
        for (const double ahead : {0.0, 83.3, 166.6}) compare(way, z + ahead, dry, first, same + ahead, dry);
        compare(way, z, {.time = early}, way, z, {.time = early + 18 * 4950});
        ++pictures;
    }

    /// Returns where the road and the sprites are.
    std::vector<float> paint(const p3::Way& way, double z, const p3::ViewOptions& options, Picture& picture) {
        const p3::Viewport size = picture.canvas.viewport();
        view_.options = options;
        const p3::Position car{z, 0.3f, 0, way.anchor_at(z).value_or(p3::Anchor::center_line)};
        view_.paint(way, view_.follow(way, car, {}, size), {}, size, picture.canvas);
        std::vector<float> places;
        for (double ahead = 0; ahead < 20'000; ahead += 1000) {
            const p3::Projected at = view_.to_screen(way, {z + ahead, 1}).value_or(p3::Projected{});
            places.insert(places.end(), {at.x, at.y});
        }
        return places;
    }

    void compare(const p3::Way& way, double z, const p3::ViewOptions& options, const p3::Way& other_way, double other_z,
                 const p3::ViewOptions& other_options) {
        const std::vector one = paint(way, z, options, one_), other = paint(other_way, other_z, other_options, other_);
        for (std::size_t i = 0; i < one.size(); ++i)
            most_stray = std::max(most_stray, std::abs(one[i] - other[i]) * 1080.0 / one_.canvas.height());
        most_unlike = std::max(most_unlike, one_.unlike(other_, 16));
    }

    p3::World world_ = endless_world();
    p3::Race race_;
    double period_;
    p3::Way way_before_{world_};
    p3::View view_{world_};
    Picture one_{160, 90}, other_{160, 90};
};

void check(const Drive& drive) {
    const auto middle = drive.most_bytes.begin() + std::ssize(drive.most_bytes) / 2;
    const std::size_t early = *std::max_element(drive.most_bytes.begin(), middle);
    CHECK(*std::max_element(middle, drive.most_bytes.end()) <= early + early / 4);
    CHECK(drive.most_stray < 0.1);
    CHECK(drive.most_unlike <= 14); // one in 1,000
    // All that was meant to happen did.
    CHECK((drive.pictures > 4 && drive.shifts > 0 && drive.pickups > 50 && drive.apart > 0));
    CHECK(drive.widest_gap > 100'000);
    CHECK(drive.race().marks().size() > 100);
}

} // namespace

TEST_SUITE("race") {
    TEST_CASE("on an endless level memory stays flat, and the picture steady") { check(Drive{6, 120, 10}); }

    TEST_CASE("a camera that is far ahead of its way does not generate the same stages in each frame") {
        int lists = 0;
        p3::Level level{.stages = {{"a", {{600}}}}};
        level.generate = [&lists, same = level.stages](std::uint64_t) {
            ++lists;
            return same;
        };
        const p3::Way way{p3::World{level}};
        p3::View view{way.world()};
        Picture picture{32, 18};
        const auto paint = [&] { view.paint(way, {.z = 150'000}, {}, picture.canvas.viewport(), picture.canvas); };
        lists = 0;
        for (int frame = 0; frame < 5; ++frame) paint();
        CHECK(lists == 1);
    }

    TEST_CASE("memory stays flat and the picture steady for a whole day" * doctest::skip()) {
        const Drive drive{24, 3600, 60};
        check(drive);
        std::string bytes;
        for (const std::size_t most : drive.most_bytes) bytes += " " + std::to_string(most / 1000);
        MESSAGE("the most kB held in each hour:", bytes);
        MESSAGE("z ", drive.race().player().z, ", climbed ", drive.race().way().lowered(), ", widest gap ",
                drive.widest_gap, ", ", drive.pickups, " pickups");
        MESSAGE("in ", drive.pictures, " places and ", drive.shifts, " shifts of height, the road strayed by ",
                drive.most_stray, " pixels at most, and ", drive.most_unlike, " pixels differed");
    }
}

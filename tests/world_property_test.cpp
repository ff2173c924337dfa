// Random levels, sights, screens and wild drivers, with every feature on at once.
#include <pseudo3d/view.hpp>

#include "support/check.hpp"
#include "support/levels.hpp"
#include "support/painters.hpp"

namespace p3 = pseudo3d;

namespace {

constexpr double step = 1.0 / 30;

/// The walls of a level that a car could pass through, from the level's own data.
class Fences {
public:
    explicit Fences(const p3::Level& level) : level_{level} {}

    /// Whether a move inside one section of a listed stage takes a car's middle across a rail, a tunnel's wall, the
    /// foot of a cliff or the front of a building.
    [[nodiscard]] bool crossed(const p3::Way& way, const p3::Car& from, const p3::Car& to) const {
        if (from.z < 0 || (level_.generate && way.progress_at(to.z) > 60'000)) return false;
        const auto apart = [&](double z) {
            return p3::segment_at(way, z).centers[1] - p3::segment_at(way, z).centers[0];
        };
        if (std::abs(apart(to.z) - apart(from.z)) > 5000) return false; // the walls of one carriageway end here
        double start = way.stage_start(from.z);
        for (const p3::StageSection& section : level_.stages.at(static_cast<std::size_t>(from.stage)).sections) {
            const double end = start + 200.0 * section.segments;
            const auto through = [&](float offset, double first = 0, double last = 1e9) {
                const auto beyond = [&](const p3::Car& car) {
                    return p3::x_of(way, car) > p3::segment_at(way, car.z).x_at(offset, p3::anchor_beside(offset));
                };
                const auto holds = [&](double z) { return z > start + first && z < std::min(start + last, end); };
                return holds(from.z) && holds(to.z) && beyond(from) != beyond(to);
            };
            bool any = section.tunnel && (through(section.tunnel->offset) || through(-section.tunnel->offset));
            for (const p3::Guardrail& rail : section.rails) any = any || through(rail.offset);
            for (const p3::Cliff& cliff : section.cliffs) any = any || through(cliff.offset);
            for (const p3::Building& house : section.buildings)
                any = any || through(house.offset, house.from, house.to);
            if (any) return true;
            start = end;
        }
        return false;
    }

private:
    const p3::Level& level_;
};

/// Follows every car that one player can see, ahead or behind, from step to step.
class Witness {
public:
    int pops = 0, sightings = 0;

    void watch(const p3::Race& race, int player) {
        const double sight = 200.0 * race.way(player).world().sight(), z = race.shown(player).z;
        std::vector<Seen> now;
        race.for_each_in_sight(player, [&](std::size_t index, const p3::Car& car) {
            const double part = std::min(std::abs(car.z - z) / sight, 1.0);
            now.push_back({index, car.z, (1 - part * part * part * part) * car.body.tint.a / 255});
        });
        // One step can fade a car by this much, at the edge of sight or as its road draws away to the side.
        const double fade = 0.25 + 4 * 800 / sight;
        const auto compare = [&](const std::vector<Seen>& these, const std::vector<Seen>& those) {
            for (const Seen& one : these) {
                const auto same = [&](const Seen& other) {
                    return other.index == one.index && std::abs(other.z - one.z) < 1000;
                };
                const auto other = std::find_if(those.begin(), those.end(), same);
                pops += static_cast<int>(one.opacity - (other == those.end() ? 0 : other->opacity) > fade);
            }
        };
        if (!last_.empty()) compare(now, last_);
        compare(last_, now);
        sightings += static_cast<int>(now.size()) - 1;
        last_ = now;
    }

private:
    struct Seen {
        std::size_t index;
        double z, opacity;
    };
    std::vector<Seen> last_;
};

p3::Level level_for(support::Random& random, int seed) {
    p3::Level level = support::random_level(random, seed);
    if (seed % 4 > 0) support::furnish_at_random(random, level);
    return level;
}

/// Two players who drive wildly for a while, and then leave it to the autopilot.
class Trial {
public:
    int leaps = 0, through_walls = 0, stray_calls = 0, hits = 0;
    std::array<Witness, 2> witnesses;

    explicit Trial(int seed)
        : random_{seed}, level_{level_for(random_, seed)}, world_{level_},
          options_{.handling = seed % 2 == 0 ? p3::Handling{} : p3::Handling{.gravity = 12'000, .drift = 0.4f},
                   .traffic = {.seed = static_cast<std::uint64_t>(seed), .rivals = 3},
                   .players = 2,
                   .laps = 2,
                   .countdown = 0,
                   .step = {30}},
          race_{world_, options_}, view_{world_} {}

    /// Whether every racer finishes or, in an endless level, gets a long way.
    bool run() {
        for (int count = 0; count < 30 * 900 && !over(); ++count) {
            const std::vector<p3::Car> before(race_.cars().begin(), race_.cars().end());
            race_.update(step, [&](int player) { return tape_.emplace_back(controls(player, count)); });
            hits += static_cast<int>(race_.collisions().size());
            for (int racer = 0; racer < race_.racers(); ++racer)
                check_move(racer, before[static_cast<std::size_t>(racer)]);
            for (const int player : {0, 1}) witnesses.at(static_cast<std::size_t>(player)).watch(race_, player);
            if (count % 300 == 0) paint();
        }
        return over();
    }

    /// Whether the recorded controls, at three steps a frame, put every car in the same place.
    bool replays() {
        while (tape_.size() % 6 != 0) race_.update(step, [&](int) { return tape_.emplace_back(); });
        p3::Race again{world_, options_};
        for (std::size_t next = 0; next < tape_.size();) again.update(3 * step, [&](int) { return tape_.at(next++); });
        return std::equal(again.cars().begin(), again.cars().end(), race_.cars().begin(), race_.cars().end(),
                          [](auto& a, auto& b) { return a.z == b.z && a.offset == b.offset; });
    }

private:
    [[nodiscard]] bool over() const {
        for (int racer = 0; racer < race_.racers(); ++racer)
            if (level_.generate ? race_.timer(racer).progress() < 300'000 : !race_.timer(racer).finished())
                return false;
        return true;
    }

    p3::Controls controls(int player, int count) {
        p3::Controls& wild = wild_.at(static_cast<std::size_t>(player));
        if (count % 15 == 0) wild = {random_.number(-2, 2), 1, random_.chance(0.12) ? 1.0f : 0.0f};
        return count < 30 * 30 && (count / 120 + player) % 3 > 0 ? wild : race_.autopilot(player);
    }

    void check_move(int racer, const p3::Car& from) {
        const p3::Way& way = race_.way(racer);
        const p3::Car& to = race_.cars()[static_cast<std::size_t>(racer)];
        // A car can be shoved on a little. Sideways, it can steer, be pushed by a bend or another car, and be carried
        // by a road that parts.
        const auto aside = [&](const p3::Car& car) { return p3::x_of(way, car); };
        leaps +=
            static_cast<int>(std::abs(to.z - from.z) > 12'000 * step + 100 || std::abs(aside(to) - aside(from)) > 800);
        through_walls += static_cast<int>(from.lift + to.lift == 0 && Fences{level_}.crossed(way, from, to));
    }

    void paint() {
        const p3::Viewport screen{random_.whole(40, 200), random_.whole(40, 200), random_.whole(-9, 9), 3};
        support::Recorder calls;
        view_.paint(race_, random_.whole(0, 1), screen, calls);
        view_.paint_mirror(race_, 1, screen, calls);
        view_.paint_map(race_, 0, screen.rect(), calls);
        stray_calls += static_cast<int>(!calls.inside(screen.rect()) || calls.fills.size() < 50);
    }

    support::Random random_;
    p3::Level level_;
    p3::World world_;
    p3::RaceOptions options_;
    p3::Race race_;
    p3::View view_;
    std::array<p3::Controls, 2> wild_{};
    std::vector<p3::Controls> tape_;
};

} // namespace

TEST_SUITE("world") {
    TEST_CASE("no car leaps, passes through a wall or pops into view; every race ends, and its replay agrees") {
        int hits = 0, sightings = 0;
        for (int seed = 0; seed < support::seeds(20); ++seed) {
            CAPTURE(seed);
            Trial trial{seed};
            CHECK(trial.run());
            CHECK(trial.leaps == 0);
            CHECK(trial.through_walls == 0);
            CHECK(trial.witnesses[0].pops + trial.witnesses[1].pops == 0);
            CHECK(trial.stray_calls == 0);
            CHECK(trial.replays());
            hits += trial.hits;
            sightings += trial.witnesses[1].sightings;
        }
        CHECK(hits > 200);
        CHECK(sightings > 50'000);
    }
}

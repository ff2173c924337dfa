// What one step of a race costs, by the number of cars and by the length of the track.
#include <pseudo3d/race.hpp>

#include "timing.hpp"

namespace p3 = pseudo3d;

namespace {

/// Bends and hills, with trees on both sides and a guardrail in each bend.
struct Trial {
    p3::Race race;

    Trial(int segments, int cars) : race{build(segments), {.traffic = {.cars = cars, .rivals = 5}, .countdown = 0}} {
        run(1800); // until the cars have mixed
    }

    static p3::World build(int segments) {
        p3::Stage stage{.loop = true};
        for (int i = 0; i < segments / 100; ++i) {
            const auto sway = static_cast<float>(i % 7 - 3);
            stage.sections.push_back({.segments = 100,
                                      .curve = sway,
                                      .rise = 300 * sway,
                                      .lanes = i % 5 == 4 ? 2 : 3,
                                      .props = {{"tree", -2, 0, 1400}, {"tree", 2, 0, 1400}},
                                      .rails = {{.to = 10'000, .offset = sway < 0 ? 1.2f : -1.2f}}});
        }
        return p3::World{p3::Level{.stages = {stage}, .images = {{"tree", {}}}}};
    }

    void run(int steps) {
        for (int i = 0; i < steps; ++i) race.update(1.0 / 60, race.autopilot());
        bench::keep(race);
    }
};

/// Prints the cost of a step of `large` in steps of `small`.
void compare(const char* what, Trial large, Trial small, int steps, double target) {
    const auto times = bench::fastest({[&] { large.run(steps); }, [&] { small.run(steps); }}, 60);
    bench::costs(what, times[0] / steps, times[1] / steps, target);
}

} // namespace

int main() {
    compare("step: 10,000 cars against 1,000, one in 30 segments", {300'000, 10'000}, {30'000, 1000}, 12, 12);
    compare("step: 10,000 cars against 1,000, one in 8 segments", {80'000, 10'000}, {8000, 1000}, 12, 12);
    compare("step: 20 cars on 1,000,000 segments against on 600", {1'000'000, 20}, {600, 20}, 600, 1.2);
    compare("step: 5 rivals alone on 1,000,000 segments against on 600", {1'000'000, 0}, {600, 0}, 600, 1.2);
}

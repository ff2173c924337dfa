// Several races in one World at once.
#include "support/check.hpp"
#include "support/levels.hpp"
#include "support/painters.hpp"

#include <pseudo3d/view.hpp>
#include <thread>

namespace p3 = pseudo3d;

TEST_SUITE("world") {
    TEST_CASE("two threads race and paint in one endless world at once") {
        const p3::World world{{.stages = {support::straight("start", 100)}, .generate = [](std::uint64_t seed) {
                                   return std::vector<p3::Stage>{{"bend", {{30, static_cast<float>(seed % 5) - 2}}}};
                               }}};
        const auto drive = [&world](std::uint64_t seed, std::pair<double, long>& result) {
            p3::Race race{world, {.traffic = {.seed = seed, .cars = 4}, .countdown = 0}};
            p3::View view{world};
            support::Blind painter;
            while (race.time() < 20) {
                race.update(0.2, [&](int player) { return race.autopilot(player); });
                view.paint(race, 0, {320, 180}, painter);
            }
            result = {race.player().z, painter.calls};
        };
        std::array<std::pair<double, long>, 2> alone{}, together{};
        drive(1, alone[0]);
        drive(2, alone[1]);
        std::thread other{[&] { drive(2, together[1]); }};
        drive(1, together[0]);
        other.join();
        CHECK(alone[0].first > 100'000);
        CHECK(together == alone);
    }
}

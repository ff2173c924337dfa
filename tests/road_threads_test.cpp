// Several views of one Track at once.
#include "support/check.hpp"
#include "support/painters.hpp"
#include "support/tracks.hpp"

#include <thread>

namespace p3 = pseudo3d;

TEST_SUITE("road") {
    TEST_CASE("two threads project one track at once") {
        const p3::Track track = support::demo_builder().props({.offset = 2}, {.every = 1400}).build();
        const auto lap = [&track](p3::Facing facing, double& sum) {
            p3::Projector projector;
            support::Blind painter;
            for (int z = 0; z < 114'000; z += 500) {
                const p3::Camera camera = p3::chase(track, {.z = 1.0 * z}, {}, {.facing = facing});
                const p3::Frame& frame = projector.project(track, camera, {640, 360});
                p3::paint(frame, {}, painter);
                sum += static_cast<double>(frame.quads().back().top.x) + painter.calls;
            }
        };
        std::array<double, 2> alone{}, together{};
        lap(p3::Facing::ahead, alone[0]);
        lap(p3::Facing::mirror, alone[1]);
        std::thread other{[&] { lap(p3::Facing::mirror, together[1]); }};
        lap(p3::Facing::ahead, together[0]);
        other.join();
        CHECK(together == alone);
    }
}

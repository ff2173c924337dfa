// The busiest frames of the stages and night examples.
#pragma once

#include "night/tour.hpp"
#include "stages/player.hpp"
#include "timing.hpp"

#include <pseudo3d/mesh.hpp>

namespace bench {

inline constexpr p3::Viewport screen{1920, 1080};

/// A place on the drive that takes one side at the fork.
struct Sight {
    p3::Anchor side = p3::Anchor::left;
    double z = 0;
};

/// The frame that takes longest to gather, of one in every five segments of both drives.
inline Sight busiest(const p3::World& world, p3::Mesh<>& mesh, int rounds) {
    Sight worst;
    double most = 0;
    for (const p3::Anchor side : {p3::Anchor::left, p3::Anchor::right}) {
        stages::Player player{world, side};
        for (int z = 0; z < 345'000; z += 1000) {
            player.drive_to(z);
            const auto paint = [&] {
                mesh.clear();
                player.paint_road(screen, mesh);
            };
            double time = fastest({paint}, rounds)[0];
            if (time > most) time = fastest({paint}, 30 * rounds)[0]; // the machine may only have been busy
            if (time > most) worst = {side, 1.0 * z};
            most = std::max(most, time);
        }
    }
    return worst;
}

/// The night example's level with 40 lamps in sight along its street, which is more than it has.
inline p3::Level crowded_town() {
    p3::Level level = town::level();
    for (p3::StageSection& section : level.stages[0].sections)
        for (p3::LampRow& row : section.lamps)
            row = {row.offset, row.offset < 0 ? 0.0 : 700.0, 1400, 0, row.height, row.arm, row.color, row.range,
                   row.image};
    return level;
}

} // namespace bench

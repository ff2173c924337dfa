// Levels that several suites drive in.
#pragma once

#include "random.hpp"

#include <pseudo3d/world.hpp>

namespace support {

inline pseudo3d::Stage straight(const char* name, int segments, std::vector<std::string> next = {}) {
    return {name, {{.segments = segments}}, std::move(next)};
}

inline pseudo3d::World world_of(std::vector<pseudo3d::Stage> stages) {
    return pseudo3d::World{pseudo3d::Level{.stages = std::move(stages)}};
}

inline pseudo3d::World circuit_of(std::vector<pseudo3d::StageSection> sections) {
    return world_of({{.sections = std::move(sections), .loop = true}});
}

/// Up to four points that rise and fall, of which some make sheer faces.
inline pseudo3d::Side random_side(Random& random) {
    pseudo3d::Side side;
    float offset = random.number(1, 1.6);
    for (int i = random.whole(1, 4); i > 0; --i) {
        side.ground.push_back({offset, side.ground.empty() && random.chance(0.7) ? 0 : random.number(-3500, 2500)});
        offset += random.chance(0.15) ? 0 : random.number(0.2, 3);
    }
    return side;
}

/// Gives some sections banks, sides and bridges, and some the same as the section before.
inline void shape_at_random(Random& random, std::vector<pseudo3d::StageSection>& sections) {
    for (std::size_t i = 0; i < sections.size(); ++i) {
        pseudo3d::StageSection& section = sections[i];
        if (random.chance(0.25)) continue;
        if (random.chance(0.6)) section.bank = random.number(-35, 35);
        for (const auto side : {&pseudo3d::StageSection::left, &pseudo3d::StageSection::right})
            if (random.chance(0.7))
                section.*side = i > 0 && random.chance(0.3) ? sections[i - 1].*side : random_side(random);
        if (random.chance(0.3))
            section.bridge = {.depth = random.number(1500, 6000), .pier_segments = random.whole(6, 14)};
    }
}

/// Bends, hills, banks and changes of width, with sides, bridges, rails, cliffs, tunnels, buildings, trees and
/// checkpoints at random. It takes an image named "tree".
inline pseudo3d::Stage random_stage(Random& random, std::string name, int least, std::vector<std::string> next = {}) {
    pseudo3d::Stage stage{std::move(name), {}, std::move(next)};
    for (int total = 0; total < least; total += stage.sections.back().segments) {
        const int segments = random.whole(30, 120);
        pseudo3d::StageSection section{segments, random.number(-4, 4),
                                       random.number(-25, 25) * static_cast<float>(segments)};
        if (random.chance(0.3)) section.half_width = random.number(1400, 2400);
        if (random.chance(0.3)) section.lanes = random.whole(2, 4);
        if (random.chance(0.2))
            section.tunnel = {.offset = random.number(1.2, 1.6), .height = random.number(2000, 3500)};
        if (random.chance(0.3)) section.gates = {{random.real(0, 200.0 * segments)}};
        for (const float side : {-1.0f, 1.0f}) {
            if (random.chance(0.3)) section.rails.push_back({.offset = side * random.number(1.2, 1.4)});
            if (section.tunnel) continue;
            if (random.chance(0.15)) section.cliffs.push_back({.offset = side * random.number(1.4, 2.5)});
            if (random.chance(0.15))
                section.buildings.push_back({.from = 1000, .to = 4000, .offset = side * random.number(1.5, 2.5)});
            if (random.chance(0.5))
                section.props.push_back({.image = "tree", .offset = side * 1.5f, .every = 2500, .scatter = 1.5f});
        }
        stage.sections.push_back(section);
    }
    Random dice{stage.sections[0].segments};
    if (dice.chance(0.7)) shape_at_random(dice, stage.sections);
    return stage;
}

/// A stage that forks into two or three ways, which join again in one that leads to `next`.
inline std::vector<pseudo3d::Stage> random_diamond(Random& random, int sight, std::vector<std::string> next) {
    const int fork = std::max(sight, 100) + 70;
    if (random.chance(0.6))
        return {random_stage(random, "a", fork + 120, {"b", "c"}), random_stage(random, "b", 40, {"d"}),
                random_stage(random, "c", 150, {"d"}), random_stage(random, "d", 130, std::move(next))};
    return {random_stage(random, "a", fork + 120, {"b", "c"}), random_stage(random, "b", fork, {"d", "d"}),
            random_stage(random, "c", 100, {"d"}), random_stage(random, "d", 250, std::move(next))};
}

/// By `kind` modulo 5: a circuit, an open road, a graph with an end, a graph with laps, or an endless level.
inline pseudo3d::Level random_level(Random& random, int kind) {
    pseudo3d::Level level{.sight = random.whole(30, 180)};
    level.images["tree"] = {.id = 9, .width = 1500, .height = 2500, .pivot = 0.4f, .solid = {0.3f, 0.5f}};
    level.nightfall = {.darkness = random.number(0, 1), .wetness = random.number(0, 1)};
    if (kind % 5 < 2) {
        level.stages = {random_stage(random, "a", random.whole(150, 500))};
        level.stages[0].loop = kind % 5 == 0;
        return level;
    }
    level.stages =
        random_diamond(random, level.sight, kind % 5 == 3 ? std::vector<std::string>{"a"} : std::vector<std::string>{});
    if (kind % 5 == 4) {
        level.generate = [sight = level.sight](std::uint64_t seed) {
            Random dice{static_cast<int>(seed % 1'000'000)};
            return random_diamond(dice, sight, {});
        };
    }
    return level;
}

/// Adds oncoming lanes, jumps, slicks, pads, coins, cones on the road, lamp posts and overpasses to the listed stages.
inline void furnish_at_random(Random& random, pseudo3d::Level& level) {
    level.keep_left = random.chance(0.5);
    level.looks = {{"ice", {}}, {"plain", {}}};
    level.traction["ice"] = {{.grip = 0.5f}, {.grip = 0.5f, .drag = 0.3f}};
    level.images["oil"] = {.id = 20, .width = 900, .height = 1500, .traction = pseudo3d::Traction{.grip = 0.1f}};
    level.images["pad"] = {.id = 21, .width = 900, .height = 1500, .traction = pseudo3d::Traction{.boost = 1}};
    level.images["coin"] = {.id = 22, .width = 300, .height = 300, .pickup = 5.0f};
    level.images["cone"] = {.id = 23, .width = 400, .height = 300};
    for (pseudo3d::Stage& stage : level.stages) {
        for (pseudo3d::StageSection& section : stage.sections) {
            const auto some = [&](const char* image) {
                return pseudo3d::Scenery{image, random.number(-0.8, 0.8), random.real(0, 190.0 * section.segments)};
            };
            section.oncoming = random.chance(0.6) ? 1 : 0;
            section.look = random.chance(0.15) ? "ice" : "plain";
            if (random.chance(0.2)) section.jumps = {{1000, random.number(-0.6, 0.6)}};
            if (random.chance(0.3)) section.markings.push_back(some(random.chance(0.5) ? "oil" : "pad"));
            if (random.chance(0.5)) section.props.push_back(some("coin"));
            if (random.chance(0.2)) section.props.push_back(some("cone"));
            if (random.chance(0.2)) section.lamps = {{.offset = random.chance(0.5) ? -1.4f : 1.4f}};
            if (random.chance(0.1) && !section.tunnel) section.overpasses = {{.from = 500, .to = 2500}};
        }
    }
}

} // namespace support

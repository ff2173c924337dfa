// What the benchmarks of whole examples share: the plain road that is their unit, and a way to fill an atlas.
#pragma once

#include "../support/tracks.hpp"

#include <pseudo3d/atlas.hpp>

namespace bench {

namespace p3 = pseudo3d;

/// The demo's bends and hills with the default theme and no sprites, through road.hpp alone.
struct PlainRoads {
    static constexpr int places = 12;
    const p3::Track track = support::demo_builder().build();
    p3::Projector projector;

    /// Gathers a frame at each of the places.
    void paint(const p3::Viewport& screen, p3::Mesh<>& mesh) {
        for (int place = 0; place < places; ++place) {
            mesh.clear();
            const p3::Camera camera = p3::chase(track, {.z = track.length() * (place + 0.3) / places});
            p3::paint(projector.project(track, camera, screen), p3::Theme{}, mesh);
        }
    }
};

/// Gathers an example's images for one atlas.
struct Packer {
    std::vector<p3::AtlasImage> images;
    void set_image(int id, std::span<const p3::Color> pixels, int width, int height) {
        images.push_back({id, std::vector(pixels.begin(), pixels.end()), width, height});
    }
};

} // namespace bench

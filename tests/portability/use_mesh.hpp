#pragma once

#include <pseudo3d/mesh.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_mesh() {
    const Scene scene;
    const p3::Sprite& sprite = scene.frame.sprites()[0];
    p3::Mesh mesh{[](const p3::Corner& at) { return p3::Point{at.x, at.y}; }};
    mesh.add({.width = 8, .height = 8, .regions = {{.id = sprite.id, .width = 4, .height = 4}}, .white = {{7, 7}}});
    p3::paint(scene.frame, p3::Theme{}, mesh);
    p3::paint_rotated(sprite, 10, scene.viewport.rect(), mesh);
    p3::Mesh<p3::KeepCorner, p3::Unindexed> plain;
    plain.fill({.bottom = 4, .top_right = 4, .bottom_right = 4}, p3::white);
    plain.fill_patch({p3::Corner{0, 0}, {0, 4}, {4, 4}, {4, 0}});
    return mesh.batches().size() == 1 && !mesh.indices(mesh.batches()[0]).empty() && plain.vertices().size() == 12;
}

} // namespace portability

// pseudo3d/mesh/haze.hpp: how a Mesh greys an image in fog with no shader. Part of mesh.hpp.
//
// A silhouette over the image is exact where that is opaque, but lets its soft edges through as a dark outline in thick
// fog. One under it leaves a pale rim in thin fog. So the haze moves from over to under as it thickens.

#ifndef PSEUDO3D_MESH_HAZE_HPP
#define PSEUDO3D_MESH_HAZE_HPP

#include "catalog.hpp"

namespace pseudo3d::mesh_detail {

/// The tints of a silhouette, the image, and the silhouette again. Together they are as opaque as the image's own tint.
struct HazeLayers {
    Color under{0, 0, 0, 0}, image{}, over{0, 0, 0, 0};
};

/// `silhouette` is null if the image has none.
[[nodiscard]] inline HazeLayers haze_layers(Color tint, Color haze, const Copy* silhouette) {
    const float opacity = static_cast<float>(tint.a) / 255, amount = static_cast<float>(haze.a) / 255;
    if (silhouette == nullptr) return {.image = faded(tint, 1 - amount)};
    const bool has_edges = silhouette->width * silhouette->height > 1;
    const float over = opacity * (has_edges ? std::clamp<float>(1.5f - 2 * amount, 0, amount) : amount);
    const float image = (1 - amount) / (1 - over + 1e-6f);
    // What an opaque image hides can come in early, and so with no step.
    const float under = has_edges && tint.a == 255
                            ? 4 * amount - 1
                            : (opacity * amount - over) / (1 - over - opacity * (1 - amount) + 1e-4f);
    const Color solid{haze.r, haze.g, haze.b};
    return {faded(solid, under), faded(tint, image), faded(solid, over)};
}

} // namespace pseudo3d::mesh_detail

#endif // PSEUDO3D_MESH_HAZE_HPP

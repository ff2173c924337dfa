// A still picture of the road, and what is where in it.

#ifndef EDITOR_PREVIEW_HPP
#define EDITOR_PREVIEW_HPP

#include "route.hpp"
#include "workshop.hpp"

#include <pseudo3d/view.hpp>

namespace editor {

/// A place in a level.
struct Place {
    int stage = 0;
    double at = 0; ///< from the stage's start
    float offset = 0;
};

[[nodiscard]] Place place_on(const p3::Way& way, double z, float offset);

/// A prop in the picture.
struct Sighting {
    std::string image{};
    Place place{};
    p3::Rect box{};
};

/// A line across the road in the picture, from its left edge to its right.
struct Rung {
    p3::Point left{}, right{};
    bool hidden = false; ///< by a hill
};

/// It refers to the workshop, whose level and picture must stay as they are.
class Preview {
public:
    /// Paints the view from a distance along the route's stage, as `render --level` does.
    Preview(Workshop& workshop, p3::View& view, const Route& route, double distance);

    /// The road between two distances from the stage's start, near to far, as far as it is in the picture.
    [[nodiscard]] std::vector<Rung> rungs(double from, double to) const;

    [[nodiscard]] std::vector<Sighting> props() const;

    /// The prop that shows in a pixel. One that is clear or hidden there does not count.
    [[nodiscard]] std::optional<Sighting> prop_at(p3::Point pixel);

    /// The place that a pixel shows, if the ground beside the road is as high as the road's edge.
    [[nodiscard]] std::optional<Place> ground_at(p3::Point pixel) const;

private:
    void paint();
    [[nodiscard]] std::optional<Rung> rung_at(double z) const;
    [[nodiscard]] Sighting sighting_of(const p3::Sprite& sprite) const;

    Workshop& workshop_;
    p3::View& view_;
    double start_;
    std::pair<p3::Position, p3::Way> car_;
    const p3::Way& way_ = car_.second;
    p3::Camera camera_;
};

} // namespace editor

#endif

// What a Painter with only the two required operations costs: each call goes on to a full one.
#pragma once

#include <pseudo3d/road.hpp>

namespace bench {

/// Hides a Painter's optional operations.
template <pseudo3d::Painter P>
struct MinimalPainter {
    P* painter = nullptr;
    long calls = 0;

    void fill(const pseudo3d::Trapezoid& shape, pseudo3d::Color color) {
        ++calls;
        painter->fill(shape, color);
    }

    void draw(const pseudo3d::Blit& blit) {
        ++calls;
        painter->draw(blit);
    }
};

} // namespace bench

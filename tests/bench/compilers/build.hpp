// One build of the canvas, as main.cpp sees it.
#pragma once

#include <pseudo3d/road.hpp>

namespace bench {

struct Build {
    virtual ~Build() = default;
    virtual void set_image(int id, std::span<const pseudo3d::Color> pixels, int width, int height) = 0;
    virtual void paint(const pseudo3d::Frame& frame, const pseudo3d::Theme& theme) = 0;
};

/// The one function that each library exports. The Build draws into `pixels`, and the caller deletes it.
extern "C" [[gnu::visibility("default")]] Build* new_build(pseudo3d::Color* pixels, int width, int height);

} // namespace bench

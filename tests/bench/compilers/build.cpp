// paint() and the canvas as a shared library. ../run.sh builds it with each compiler and set of options.

#include "build.hpp"

#include <pseudo3d/canvas.hpp>

namespace {

namespace p3 = pseudo3d;

class OnCanvas final : public bench::Build {
public:
    OnCanvas(std::span<p3::Color> pixels, int width, int height) : canvas_{pixels, width, height} {}

    void set_image(int id, std::span<const p3::Color> pixels, int width, int height) override {
        canvas_.set_image(id, pixels, width, height);
    }

    void paint(const p3::Frame& frame, const p3::Theme& theme) override { p3::paint(frame, theme, canvas_); }

private:
    p3::Canvas canvas_;
};

} // namespace

bench::Build* bench::new_build(p3::Color* pixels, int width, int height) {
    return new OnCanvas{{pixels, static_cast<std::size_t>(width) * static_cast<std::size_t>(height)}, width, height};
}

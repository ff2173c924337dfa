// Writes some of the examples' images as PNG files, from which docs/pictures.sh makes examples/manual/art/.
#include "common/png.hpp"
#include "common/text.hpp"

#include <iostream>

namespace {

/// The digits from 0 to 9, in cells of one width.
demo::Bitmap digits() {
    constexpr int width = 48, height = 64;
    demo::Sketch sketch{10 * width, height};
    for (int digit = 0; digit < 10; ++digit)
        demo::add_text(sketch, std::to_string(digit), {(static_cast<float>(digit) + 0.5f) * width, height / 2.0f}, 50,
                       pseudo3d::white);
    return sketch.finish();
}

} // namespace

int main() {
    namespace image = demo::image;
    std::string errors = demo::write_png("digits.png", digits());
    for (const auto& [name, id] : std::initializer_list<std::pair<std::string, int>>{{"pine", image::pine},
                                                                                     {"palm", image::palm},
                                                                                     {"mountains", image::mountains},
                                                                                     {"clouds", image::clouds},
                                                                                     {"car", image::player},
                                                                                     {"rival", image::traffic + 1}})
        errors += demo::write_png(name + ".png", demo::draw_image(id));
    std::cerr << errors;
    return errors.empty() ? 0 : 1;
}

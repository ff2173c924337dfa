// PNG files for the manual's programs, through stb. pseudo3d itself opens no file. Link with -lstb.

#ifndef MANUAL_PNG_HPP
#define MANUAL_PNG_HPP

#include <pseudo3d/road.hpp>

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

namespace png {

struct Picture {
    std::vector<pseudo3d::Color> pixels;
    int width = 0, height = 0;
};

/// Reads art/NAME.png. Throws std::runtime_error if it cannot.
inline Picture load(const std::string& name) {
    const std::string path = "art/" + name + ".png";
    Picture picture;
    stbi_uc* bytes = stbi_load(path.c_str(), &picture.width, &picture.height, nullptr, 4);
    if (bytes == nullptr) throw std::runtime_error{"cannot read " + path + ": " + stbi_failure_reason()};
    for (int i = 0; i < 4 * picture.width * picture.height; i += 4)
        picture.pixels.push_back({bytes[i], bytes[i + 1], bytes[i + 2], bytes[i + 3]});
    stbi_image_free(bytes);
    return picture;
}

/// Throws std::runtime_error if it cannot write the file.
inline void save(const std::string& path, std::span<const pseudo3d::Color> pixels, int width, int height) {
    if (stbi_write_png(path.c_str(), width, height, 4, pixels.data(), 4 * width) == 0)
        throw std::runtime_error{"cannot write " + path};
    std::printf("Wrote %s\n", path.c_str());
}

} // namespace png

#endif

// Runs every use_NAME(), and the promises that depend on compiler options.
#include "scene.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>

/// The first header whose use_NAME() returns false, or null. check.sh writes it, as a second translation unit.
const char* first_failed_use();

namespace {

namespace p3 = pseudo3d;

void require(bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "failed: %s\n", what);
    std::exit(EXIT_FAILURE);
}

/// Made at run time, as -ffast-math lets the compiler assume that no constant is NaN or infinite.
float from_bits(std::uint32_t bits) {
    const volatile std::uint32_t hidden = bits;
    bits = hidden;
    float value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

void bad_cameras_give_empty_frames(float bad) {
    portability::Scene scene;
    for (const p3::Camera& camera : {p3::Camera{.x = bad}, {.y = bad}, {.z = bad}, {.field_of_view = bad}}) {
        const p3::Frame& frame = scene.projector.project(scene.track, camera, scene.viewport);
        require(frame.quads().empty() && frame.sprites().empty(), "a bad camera gives an empty frame");
        require(!frame.error().empty(), "an empty frame says why");
    }
}

} // namespace

/// Given any argument, it builds a bad track, which must end the program with a message.
int main(int count, char** /*arguments*/) {
    const float not_a_number = from_bits(0x7fc0'0000), infinity = from_bits(0x7f80'0000);
    p3::TrackBuilder builder;
    builder.section({.segments = 10, .curve = not_a_number});
    if (count > 1) static_cast<void>(builder.build());

    require(builder.error().starts_with("section 0: curve is NaN"), "a bad track has a message");
    bad_cameras_give_empty_frames(not_a_number);
    bad_cameras_give_empty_frames(infinity);
    const char* const header = first_failed_use();
    require(header == nullptr, header);
}

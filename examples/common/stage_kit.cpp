#include "stage_kit.hpp"

namespace stages::art {

p3::Color lit(p3::Color color, float light) {
    return light > 0 ? p3::mix(color, {255, 253, 240, color.a}, light) : p3::mix(color, {30, 20, 60, color.a}, -light);
}

p3::Rect inset(const p3::Rect& rect, float margin) {
    return {rect.left + margin, rect.top + margin, rect.right - margin, rect.bottom - margin};
}

float ripple(float u, float v, int across, float down) {
    const auto at = [&](float row) { return demo::noise(u * static_cast<float>(across), row * down, across); };
    return v < 0.75f ? at(v + 1) : p3::mix(at(v + 1), at(v), p3::smoothstep(4 * v - 3));
}

void add_slab(Sketch& sketch, const p3::Rect& rect, p3::Color color, float bevel) {
    const p3::Rect face = inset(rect, bevel);
    sketch.fill(box(rect), lit(color, -0.24f));
    sketch.fill({{rect.left, rect.bottom},
                 {rect.left, rect.top},
                 {rect.right, rect.top},
                 {face.right, face.top},
                 {face.left, face.bottom}},
                lit(color, 0.36f));
    sketch.fill(box(face), color);
}

void add_shadow(Sketch& sketch, const p3::Rect& rect, float opacity) {
    sketch.fill(box(rect), gradient({0, rect.top}, p3::faded(ink, opacity), {0, rect.bottom}, p3::faded(ink, 0)));
}

Sketch wall_of(int width, int height, const Courses& courses) {
    Sketch sketch{width, height};
    Random random{7};
    const p3::Rect whole = p3::Viewport{width, height}.rect();
    sketch.fill(box(whole), courses.mortar);
    float start = 0;
    repeat(height / static_cast<int>(courses.height), 0, courses.height, [&](float top) {
        repeat(width / static_cast<int>(courses.width), start, courses.width, [&](float left) {
            const p3::Color color = p3::mix(courses.dark, courses.light, random(0, 1));
            for (const float x : {left, left - whole.right}) // what passes the right edge comes back at the left
                add_slab(sketch, {x, top, x + courses.width - courses.joint, top + courses.height - courses.joint},
                         color, courses.bevel);
        });
        start = courses.stagger * courses.width - start;
    });
    return sketch;
}

Bitmap weathered(Bitmap bitmap, float strength) {
    for (int y = 0; y < bitmap.height; ++y) {
        for (int x = 0; x < bitmap.width; ++x) {
            const float u = static_cast<float>(x) / static_cast<float>(bitmap.width);
            const float v = static_cast<float>(y) / static_cast<float>(bitmap.height);
            const float stain = 0.55f * ripple(u, v, 11, 8) + 0.45f * ripple(u, v, 70, 60);
            bitmap.at(x, y) = lit(bitmap.at(x, y), strength * (stain - 0.5f));
        }
    }
    return bitmap;
}

Bitmap bled(Bitmap bitmap) {
    // The search runs on a copy with a border that counts as coloured, so that it needs no checks of range.
    const auto stride = static_cast<std::size_t>(bitmap.width) + 2;
    std::vector<p3::Color> texels(stride * (static_cast<std::size_t>(bitmap.height) + 2));
    const auto row = [&](int y) { return texels.data() + (static_cast<std::size_t>(y) + 1) * stride + 1; };
    for (int y = 0; y < bitmap.height; ++y)
        std::copy_n(bitmap.pixels.data() + bitmap.index(0, y), bitmap.width, row(y));
    std::vector<std::uint32_t> queue(bitmap.pixels.size());
    std::size_t count = 0;
    const auto spread = [&](std::size_t from) {
        for (const std::size_t to : {from - 1, from - stride, from + 1, from + stride}) {
            if (texels[to].a > 0) continue;
            texels[to] = texels[from];
            queue[count++] = static_cast<std::uint32_t>(to);
        }
    };
    for (int y = 0; y < bitmap.height; ++y)
        for (int x = 0; x < bitmap.width; ++x)
            if (bitmap.at(x, y).a > 0) spread(static_cast<std::size_t>(row(y) + x - texels.data()));
    for (std::size_t next = 0; next < count; ++next) spread(queue[next]);
    for (int y = 0; y < bitmap.height; ++y) {
        for (int x = 0; x < bitmap.width; ++x) {
            const p3::Color color = row(y)[x];
            bitmap.at(x, y) = {color.r, color.g, color.b, bitmap.at(x, y).a};
        }
    }
    return bitmap;
}

} // namespace stages::art

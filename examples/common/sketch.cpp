#include "sketch.hpp"

namespace demo {
namespace {

constexpr int scans = 8; // in one row of pixels

/// From 0 to 1, with no pattern.
float scramble(std::uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
    return static_cast<float>(bits >> 8) / (1 << 24);
}

float heading(p3::Point from, p3::Point to) { return std::atan2(to.y - from.y, to.x - from.x); }

/// Adds a clockwise arc, in pieces short enough to look round.
void add_arc(Path& path, p3::Point center, float radius, float start, float sweep) {
    const int steps = 1 + static_cast<int>(sweep * std::sqrt(p3::limited(radius, 0, 1e4f)) * 1.2f);
    for (int i = 0; i <= steps; ++i)
        path.push_back(toward(center, start + sweep * static_cast<float>(i) / static_cast<float>(steps), radius));
}

/// The pixels of `bitmap` that the outlines may touch.
p3::Viewport bounds(std::span<const Path> outlines, const Bitmap& bitmap) {
    p3::Rect rect{1e6f, 1e6f, -1e6f, -1e6f};
    for (const Path& outline : outlines) {
        for (const p3::Point& point : outline) {
            if (!p3::drawable(point)) return {};
            rect = {std::min(rect.left, point.x), std::min(rect.top, point.y), std::max(rect.right, point.x),
                    std::max(rect.bottom, point.y)};
        }
    }
    rect = p3::overlap(rect, p3::Viewport{bitmap.width, bitmap.height}.rect());
    if (rect.empty()) return {};
    const int left = static_cast<int>(rect.left), top = static_cast<int>(rect.top);
    return {p3::round_up(rect.right) - left, p3::round_up(rect.bottom) - top, left, top};
}

/// Notes in `changes`, whose rows are two longer than those of `area`, where an edge starts or ends coverage.
void add_edge(p3::Point from, p3::Point to, const p3::Viewport& area, std::vector<float>& changes) {
    const float weight = (from.y < to.y ? 1.0f : -1.0f) / scans;
    if (to.y < from.y) std::swap(from, to);
    const p3::Rect rect = area.rect();
    const auto scan_at = [&](float y) { return p3::pixel_from(std::clamp(y - rect.top, 0.0f, rect.height()) * scans); };
    for (int scan = scan_at(from.y), end = scan_at(to.y); scan < end; ++scan) {
        const float y = rect.top + (static_cast<float>(scan) + 0.5f) / scans;
        const float x = std::clamp(between(from, to, (y - from.y) / (to.y - from.y)).x - rect.left, 0.0f, rect.width());
        const int column = static_cast<int>(x), index = scan / scans * (area.width + 2) + column;
        const float part = x - static_cast<float>(column);
        changes[static_cast<std::size_t>(index)] += weight * (1 - part);
        changes[static_cast<std::size_t>(index) + 1] += weight * part;
    }
}

} // namespace

Bitmap Bitmap::filled(int width, int height, p3::Color color) {
    Bitmap bitmap{std::max(width, 0), std::max(height, 0)};
    bitmap.pixels.assign(bitmap.index(0, bitmap.height), color);
    return bitmap;
}

p3::Color over(p3::Color top, p3::Color bottom) {
    if (top.a == 255 || bottom.a == 0) return top;
    const int alpha = top.a * 255 + bottom.a * (255 - top.a), share = top.a * 255 * 1024 / alpha;
    const auto channel = [share](int upper, int lower) {
        return static_cast<std::uint8_t>((upper * share + lower * (1024 - share) + 512) / 1024);
    };
    return {channel(top.r, bottom.r), channel(top.g, bottom.g), channel(top.b, bottom.b),
            static_cast<std::uint8_t>((alpha + 127) / 255)};
}

p3::Color shade(std::initializer_list<p3::Color> stops, float t) {
    const float place = p3::limited(t, 0, 0.9999f) * static_cast<float>(stops.size() - 1);
    const int index = static_cast<int>(place);
    return p3::mix(stops.begin()[index], stops.begin()[index + 1], place - static_cast<float>(index));
}

float Random::operator()(float low, float high) { return p3::mix(low, high, scramble(state_ += 0x9e3779b9U)); }

float noise(float x, float y, int period) {
    const int column = -p3::round_up(-x), row = -p3::round_up(-y);
    const int left = (column % period + period) % period, right = left + 1 == period ? 0 : left + 1;
    const float across = p3::smoothstep(x - static_cast<float>(column));
    const auto along = [&](int line) {
        const std::uint32_t start = static_cast<std::uint32_t>(line) * 0x9e3779b9U;
        return p3::mix(scramble(start + static_cast<std::uint32_t>(left)),
                       scramble(start + static_cast<std::uint32_t>(right)), across);
    };
    return p3::mix(along(row), along(row + 1), p3::smoothstep(y - static_cast<float>(row)));
}

p3::Point toward(p3::Point from, float angle, float length) {
    return {from.x + length * std::cos(angle), from.y + length * std::sin(angle)};
}

p3::Point between(p3::Point from, p3::Point to, float t) {
    return {p3::mix(from.x, to.x, t), p3::mix(from.y, to.y, t)};
}

Path curve(p3::Point from, p3::Point control, p3::Point to, int steps) {
    Path path{from};
    for (int i = 1; i <= steps; ++i) {
        const float t = static_cast<float>(i) / static_cast<float>(steps);
        path.push_back(between(between(from, control, t), between(control, to, t), t));
    }
    return path;
}

Path ellipse(p3::Point center, float radius_x, float radius_y) {
    Path path;
    const float radius = std::max(radius_x, radius_y);
    add_arc(path, {}, radius, 0, full_turn);
    for (p3::Point& point : path)
        point = {center.x + point.x * radius_x / radius, center.y + point.y * radius_y / radius};
    return path;
}

Path box(const p3::Rect& rect, float corner_radius) {
    const float left = rect.left + corner_radius, right = rect.right - corner_radius;
    const float top = rect.top + corner_radius, bottom = rect.bottom - corner_radius;
    Path path;
    float angle = 0;
    for (const p3::Point center : {p3::Point{right, bottom}, {left, bottom}, {left, top}, {right, top}}) {
        add_arc(path, center, corner_radius, angle, full_turn / 4);
        angle += full_turn / 4;
    }
    return path;
}

Path leaf(p3::Point from, p3::Point to, float width) {
    const float scale = width / 2 / std::max(std::hypot(to.x - from.x, to.y - from.y), 1e-3f);
    const auto rim = [&](float t, float out) {
        const p3::Point spine = between(from, to, t);
        return p3::Point{spine.x - (to.y - from.y) * scale * out, spine.y + (to.x - from.x) * scale * out};
    };
    return {from, rim(0.15f, 0.7f),  rim(0.4f, 1),  rim(0.7f, 0.75f),
            to,   rim(0.7f, -0.75f), rim(0.4f, -1), rim(0.15f, -0.7f)};
}

Path ribbon(const Path& line, float start, float end) {
    if (line.size() < 2) return {};
    const std::size_t last = line.size() - 1;
    Path outline(2 * line.size());
    for (std::size_t i = 0; i <= last; ++i) {
        const float across = heading(line[i > 0 ? i - 1 : 0], line[std::min(i + 1, last)]) + full_turn / 4;
        const float radius = p3::mix(start, end, static_cast<float>(i) / static_cast<float>(last)) / 2;
        outline[i] = toward(line[i], across, radius);
        outline[outline.size() - 1 - i] = toward(line[i], across, -radius);
    }
    return outline;
}

Brush gradient(p3::Point from, p3::Color first, p3::Point to, p3::Color last) {
    const float x = to.x - from.x, y = to.y - from.y, square = std::max(x * x + y * y, 1e-6f);
    return [=](p3::Point at) { return p3::mix(first, last, ((at.x - from.x) * x + (at.y - from.y) * y) / square); };
}

template <std::invocable<p3::Point> Paint>
void Sketch::cover(std::span<const Path> outlines, const Paint& paint) {
    const p3::Viewport area = bounds(outlines, bitmap_);
    changes_.assign(static_cast<std::size_t>(area.width + 2) * static_cast<std::size_t>(area.height), 0);
    for (const Path& outline : outlines)
        for (std::size_t i = 0; i < outline.size() && area.valid(); ++i)
            add_edge(outline[i], outline[(i + 1) % outline.size()], area, changes_);
    const float* change = changes_.data();
    for (int y = area.y; y < area.y + area.height; ++y, change += 2) {
        float winding = 0;
        for (int x = area.x; x < area.x + area.width; ++x) {
            winding += *change++;
            const float coverage = std::min(std::abs(winding), 1.0f);
            if (coverage < 0.002f) continue;
            p3::Color color = paint(p3::Point{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f});
            color.a = static_cast<std::uint8_t>(p3::pixel_from(static_cast<float>(color.a) * coverage));
            bitmap_.at(x, y) = over(color, bitmap_.at(x, y));
        }
    }
}

void Sketch::fill(const Path& outline, p3::Color color) {
    cover({&outline, 1}, [color](p3::Point) { return color; });
}

void Sketch::fill(const Path& outline, const Brush& brush) { cover({&outline, 1}, brush); }

void Sketch::stroke(const Path& line, float width, p3::Color color) {
    if (line.empty()) return;
    // Round-ended pieces would pile up their coverage at the edge, so each pixel asks for its distance instead.
    std::vector<Path> pieces;
    const auto piece_end = [&](std::size_t i) { return line[std::min(i + 1, line.size() - 1)]; };
    for (std::size_t i = 0; i < line.size(); ++i) {
        const float angle = heading(line[i], piece_end(i));
        add_arc(pieces.emplace_back(), piece_end(i), width / 2 + 1.5f, angle - full_turn / 4, full_turn / 2);
        add_arc(pieces.back(), line[i], width / 2 + 1.5f, angle + full_turn / 4, full_turn / 2);
    }
    cover(pieces, [&](p3::Point at) {
        float least = 1e12f;
        for (std::size_t i = 0; i < line.size(); ++i) {
            const float x = piece_end(i).x - line[i].x, y = piece_end(i).y - line[i].y;
            const float along = ((at.x - line[i].x) * x + (at.y - line[i].y) * y) / (x * x + y * y + 1e-6f);
            const p3::Point nearest = between(line[i], piece_end(i), std::clamp(along, 0.0f, 1.0f));
            least = std::min(least, (at.x - nearest.x) * (at.x - nearest.x) + (at.y - nearest.y) * (at.y - nearest.y));
        }
        return p3::faded(color, width / 2 + 0.5f - std::sqrt(least));
    });
}

void Sketch::glow(p3::Point center, float radius_x, float radius_y, p3::Color color, float softness) {
    const Path outline = ellipse(center, radius_x, radius_y);
    cover({&outline, 1}, [&](p3::Point at) {
        const float x = (at.x - center.x) / radius_x, y = (at.y - center.y) / radius_y;
        return p3::faded(color, p3::smoothstep((1 - std::sqrt(x * x + y * y)) / std::max(softness, 1e-3f)));
    });
}

void Sketch::cut(const p3::Rect& rect, Sketch& other) {
    const p3::Rect part = p3::overlap(rect, p3::Viewport{other.bitmap_.width, other.bitmap_.height}.rect());
    if (part.empty()) return;
    const Path corners{{part.left, part.top}, {part.right, part.bottom}};
    const p3::Viewport area = bounds({&corners, 1}, bitmap_);
    for (int y = area.y; y < area.y + area.height; ++y) {
        for (int x = area.x; x < area.x + area.width; ++x) {
            other.bitmap_.at(x, y) = bitmap_.at(x, y);
            bitmap_.at(x, y) = {0, 0, 0, 0};
        }
    }
}

Bitmap Sketch::finish() { return std::move(bitmap_); }

} // namespace demo

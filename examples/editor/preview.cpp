#include "preview.hpp"

namespace editor {
namespace {

p3::Rect box_of(const p3::Sprite& sprite) {
    return {sprite.x - sprite.width / 2, sprite.y - sprite.height, sprite.x + sprite.width / 2, sprite.y};
}

bool holds(const p3::Rect& box, p3::Point pixel) {
    return pixel.x >= box.left && pixel.x < box.right && pixel.y >= box.top && pixel.y < box.bottom;
}

bool same_prop(const p3::Sprite& one, const p3::Sprite& other) {
    return one.index == other.index && one.distance == other.distance;
}

/// How far `x` is along a rung: 0 at its left end, and 1 at its right.
float fraction_along(const Rung& rung, float x) {
    return (x - rung.left.x) / std::max(rung.right.x - rung.left.x, 1e-3f);
}

} // namespace

Place place_on(const p3::Way& way, double z, float offset) {
    const double inside = z + way.segment_length() / 1000; // so that no rounding moves a stage's first prop out of it
    return {way.stage_at(inside), p3::limited(z - way.stage_start(inside), 0, way.stage_length(inside)), offset};
}

Preview::Preview(Workshop& workshop, p3::View& view, const Route& route, double distance)
    : workshop_{workshop}, view_{view}, start_{route.start()}, car_{route.at(distance)},
      camera_{view.follow(way_, car_.first, {}, workshop.canvas().viewport())} {
    paint();
}

void Preview::paint() { view_.paint(way_, camera_, {}, workshop_.canvas().viewport(), workshop_.canvas()); }

std::optional<Rung> Preview::rung_at(double z) const {
    const p3::Anchor anchor = way_.anchor_at(z).value_or(p3::Anchor::center_line);
    const bool one_road = anchor != p3::Anchor::center_line;
    const auto left = view_.to_screen(way_, {z, -1, 0, one_road ? anchor : p3::Anchor::left});
    const auto right = view_.to_screen(way_, {z, 1, 0, one_road ? anchor : p3::Anchor::right});
    if (!left || !right) return {};
    return Rung{{left->x, left->y}, {right->x, right->y}, std::min(left->y, right->y) > left->clip_y + 2};
}

std::vector<Rung> Preview::rungs(double from, double to) const {
    const double length = way_.segment_length();
    const double first = std::max(start_ + from, camera_.z + 2 * length);
    const double last = std::min(start_ + to, camera_.z + workshop_.world().sight() * length);
    std::vector<Rung> found;
    for (int i = 0; first < last && first + (i - 1) * length < last; ++i)
        if (const std::optional<Rung> rung = rung_at(std::min(first + i * length, last))) found.push_back(*rung);
    return found;
}

Sighting Preview::sighting_of(const p3::Sprite& sprite) const {
    // The frame has the prop's own image, where the View may have drawn that of another angle.
    int id = sprite.id;
    for (const p3::Sprite& projected : view_.frame().sprites())
        if (same_prop(projected, sprite)) id = projected.id;
    Sighting seen{{}, place_on(way_, camera_.z + sprite.distance, sprite.position.offset), box_of(sprite)};
    for (const auto& [name, image] : workshop_.level().images)
        if (image.id == id) seen.image = name;
    seen.box.bottom = std::clamp(sprite.clip_y, seen.box.top, seen.box.bottom);
    return seen;
}

std::vector<Sighting> Preview::props() const {
    std::vector<Sighting> all;
    for (const p3::ViewSprite& sprite : view_.sprites()) all.push_back(sighting_of(sprite));
    return all;
}

/// A prop shows in a pixel if the picture without it is different there.
std::optional<Sighting> Preview::prop_at(p3::Point pixel) {
    if (!holds(workshop_.canvas().viewport().rect(), pixel)) return {};
    const auto color = [&] { return workshop_.picture().at(static_cast<int>(pixel.x), static_cast<int>(pixel.y)); };
    const p3::Color with_all = color();
    std::vector<p3::ViewSprite> under{view_.sprites().rbegin(), view_.sprites().rend()};
    std::erase_if(under, [&](const p3::Sprite& sprite) { return !holds(box_of(sprite), pixel); });
    under.resize(std::min<std::size_t>(under.size(), 24));
    const auto found = std::find_if(under.begin(), under.end(), [&](const p3::Sprite& left_out) {
        view_.options.change = [&](p3::Sprite& sprite) {
            sprite.opacity = same_prop(sprite, left_out) ? 0 : sprite.opacity;
        };
        paint();
        return color() != with_all;
    });
    view_.options.change = {};
    if (!under.empty()) paint();
    return found == under.end() ? std::nullopt : std::optional{sighting_of(*found)};
}

std::optional<Place> Preview::ground_at(p3::Point pixel) const {
    const double step = way_.segment_length() / 8.0;
    for (int i = 1; i < 8 * workshop_.world().sight(); ++i) {
        const double z = camera_.z + i * step;
        const std::optional<Rung> rung = rung_at(z);
        if (!rung) continue;
        const float along = fraction_along(*rung, pixel.x);
        if (p3::mix(rung->left.y, rung->right.y, std::clamp(along, 0.0f, 1.0f)) <= pixel.y)
            return place_on(way_, z, 2 * along - 1);
    }
    return {};
}

} // namespace editor

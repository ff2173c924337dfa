// Internal to view.hpp: rain and snow. Each drop's place is a function of the time and of its segment, so nothing is
// kept from frame to frame.
//
// The drops of a segment fill a box that repeats across and upward, of which the copy round the camera is drawn. There
// are a few sizes of box: the small ones are dense, and are seen only from near by.

#ifndef PSEUDO3D_VIEW_WEATHER_HPP
#define PSEUDO3D_VIEW_WEATHER_HPP

#include "lights.hpp"
#include "scene.hpp"
#include "shot.hpp"

namespace pseudo3d::detail {

/// It refers to all that it is given.
class Precipitation final : public Swarm {
public:
    Precipitation(const Shot& shot, const Weather& weather, const Frame& frame, const Survey& survey,
                  const Shade& shade, Pen& pen)
        : shot_{shot}, weather_{weather}, frame_{frame}, survey_{survey}, shade_{shade}, pen_{pen},
          step_{weather.rain + weather.snow > 0 ? std::min<int>(boxes.back().reach, frame.steps() - 1) : -1} {}

    void paint_beyond(float distance) override {
        for (; step_ >= 0 && (distance <= 0 || frame_.distance_at(step_) + length_ / 2 >= distance); --step_)
            paint_segment();
    }

private:
    /// Lengths are in segments, and times in seconds.
    struct Kind {
        float Weather::* amount;
        float fall, sway; ///< its speed, and how far it swings from side to side
        float radius, exposure;
        Color color;
    };
    static constexpr std::array kinds{Kind{&Weather::rain, 34, 0, 0.013f, 1.0f / 55, {214, 224, 244, 130}},
                                      Kind{&Weather::snow, 3.5f, 0.35f, 0.03f, 1.0f / 400, {255, 255, 255, 235}}};

    struct Box {
        int reach;   ///< the segments from which it is seen, which is also half its width
        float drops; ///< in each segment
    };
    static constexpr std::array boxes{Box{9, 56}, Box{20, 36}, Box{44, 20}};

    /// What the drops of the segment in hand share.
    struct Cell {
        Cut cut;
        Cover cover;
        Spills spills;
        std::uint64_t number = 0;
        float x = 0, slope = 0; ///< of the centre line from the line of sight, and its growth with distance
        float haze = 0;
    };

    void paint_segment() {
        const float distance = frame_.distance_at(step_) + length_ / 2;
        const double z = shot_.camera.z + direction_ * distance;
        const Shelter* shelter = shelter_at(shot_.way, z);
        if (distance < length_ / 2 || (shelter != nullptr && shelter->tunnel)) return;
        Cell cell{survey_.cut(step_, distance), {}, Spills{}};
        const Slice &slice = cell.cut.slice, next = frame_.slice(step_ + 1, distance + length_);
        cell.cover = cover_of(shelter, slice.segment);
        if (shade_.lights != nullptr) {
            cell.spills = shade_.lights->spills(0);
            shade_.lights->spill(slice, false, cell.spills);
        }
        cell.number =
            static_cast<std::uint64_t>(std::llround((z - WayAccess::pass_at(shot_.way, z).origin()) / length_ - 0.5));
        cell.x = (slice.x - middle_) / slice.across;
        cell.slope = ((next.x - middle_) / next.across - cell.x) / length_;
        cell.haze = shade_.haze(distance).amount;
        std::uint64_t seed = cell.number;
        for (const Kind& kind : kinds) {
            for (const Box& box : boxes) {
                seed = branch_seed(seed, 0);
                if (step_ <= box.reach && weather_.*kind.amount > 0) paint_box(cell, kind, box, seed);
            }
        }
    }

    PSEUDO3D_KERNEL void paint_box(const Cell& cell, const Kind& kind, const Box& box, std::uint64_t seed) {
        const Slice& slice = cell.cut.slice;
        const float reach = static_cast<float>(box.reach) * length_, wide = 2 * reach, tall = 1.25f * reach;
        const Camera& camera = shot_.camera;
        // Places in the box are 16-bit fractions of its sides, which wrap by themselves.
        const auto fixed = [](double turns) { return static_cast<std::uint32_t>(wrap(turns, 1) * 65536); };
        const double fallen = shot_.time * kind.fall * length_ + shot_.way.lowered();
        const std::uint32_t drift = fixed(-camera.x / wide), drop = fixed(-(fallen + camera.y) / tall);
        const std::uint32_t swing = fixed(shot_.time / 3);
        const float count = weather_.*kind.amount * box.drops, eye = camera.y - slice.segment.height;
        const float focal_x = slice.across * slice.distance, focal_y = cell.cut.down * slice.distance;
        const float rise = kind.fall * length_ * kind.exposure, behind = direction_ * shot_.speed * kind.exposure;
        const float bottom = std::min<float>(survey_.clip_y(step_), area_.bottom);
        // Most drops are well outside the picture, or under the ground.
        const float farthest = slice.distance + length_ / 2, aside = -(cell.x + camera.x) / wide;
        const float widest =
            (area_.width() / 2 * farthest / std::abs(focal_x) + (1 + std::abs(cell.slope)) * length_) / wide;
        const Span levels{(cell.cut.contour.lowest() - eye) / tall,
                          std::max<float>(frame_.horizon_y() - area_.top, 0) * farthest / focal_y / tall};
        for (int i = 0; static_cast<float>(i) < count; ++i) {
            const std::uint64_t dice = branch_seed(seed, static_cast<std::uint64_t>(i));
            const auto part = [dice](unsigned shift, std::uint32_t moved) { // from -0.5 to 0.5
                return static_cast<float>((static_cast<std::uint32_t>(dice >> shift) + moved) & 0xffffU) / 65536 - 0.5f;
            };
            // The wind shears the box. If it carried the drops, a change of wind would fling them further the later it
            // came.
            const float up = part(16, drop), blown = -weather_.wind * (eye + up * tall) / wide;
            const float across =
                part(0, drift + static_cast<std::uint32_t>(static_cast<int>(65536 * limited(blown, -1e4f, 1e4f))));
            if (std::max<float>({std::abs(across - aside) - widest, levels.left - up, up - levels.right}) > 0) continue;
            const float wave = part(48, swing);
            const float x = camera.x + across * wide + kind.sway * length_ * 16 * wave * (0.5f - std::abs(wave));
            const float deep = direction_ * part(32, 0) * length_, distance = slice.distance + deep;
            const auto project = [&](float further, float left, float higher) {
                const float per = 1 / std::max<float>(distance + further, length_ / 4);
                return Point{middle_ + focal_x * per * (cell.x + cell.slope * (deep + further) + x - left),
                             frame_.horizon_y() - focal_y * per * (up * tall + higher)};
            };
            const Point head = project(0, 0, 0);
            if (head.x < area_.left || head.x > area_.right || head.y < area_.top || head.y > bottom) continue;
            const float ground = cell.cut.contour.shape == nullptr ? 0 : cell.cut.contour.surface(x);
            const float lift = (eye + up * tall - ground) * survey_.ratio();
            const Site site{{x, ground + lift}, lift};
            if (lift < 0 || sheltered(site, cell.cover)) continue;
            // It fades at the sides of its box, at both ends of its range, and as the weather eases.
            const float edge =
                std::min<float>({4 - 8 * std::max<float>(std::abs(across), std::abs(up)), 3 - 3 * distance / reach,
                                 distance / length_ / 2 - 0.75f, count - static_cast<float>(i), 1});
            if (edge <= 0) continue;
            const Color color = glinting(kind.color, cell.spills.at(site, cell.cover, shade_.ambient));
            paint_drop(head, project(behind, weather_.wind * rise, rise),
                       kind.radius * length_ * std::abs(focal_x) / distance, color, edge * (1 - cell.haze));
        }
    }

    /// In little light a drop is faint, and not dark, so that it cannot blacken what is behind it.
    [[nodiscard]] static Color glinting(Color color, Color light) {
        const int most = std::max<int>({light.r, light.g, light.b, 1}), gain = 255 * 256 / most;
        const auto full = [gain](int channel) { return static_cast<std::uint8_t>(channel * gain / 256); };
        color.a = static_cast<std::uint8_t>(color.a * most / 255);
        return multiplied(color, {full(light.r), full(light.g), full(light.b)});
    }

    /// Whether a place is under a roof, or inside a building or hill beside the road.
    [[nodiscard]] static bool sheltered(const Site& site, const Cover& cover) {
        const auto& [left, right] = cover.ridges;
        const auto [x, height] = site.spot;
        return (cover.roof < max_size && site.lift < cover.roof) ||
               (x < left.x && height < left.height && left.height > 0) ||
               (x > right.x && height < right.height && right.height > 0);
    }

    /// A kite that is widest near its head. One that is thinner than a pixel is made paler instead.
    void paint_drop(Point head, Point tail, float radius, Color color, float opacity) {
        constexpr float thinnest = 0.8f;
        const float x = tail.x - head.x, y = tail.y - head.y - 0.01f, half = std::max<float>(radius, thinnest);
        const float per = half / std::sqrt(x * x + y * y + 1e-9f);
        const Point along{x * per, y * per};
        const std::array points{Point{head.x - along.x, head.y - along.y}, Point{head.x - along.y, head.y + along.x},
                                Point{tail.x + along.x, tail.y + along.y}, Point{head.x + along.y, head.y - along.x}};
        color.a = static_cast<std::uint8_t>(static_cast<float>(color.a) * opacity * std::sqrt(radius / half));
        if (color.a < 4) return;
        if (half > 2.5f && x * x + y * y < 100 * half * half) // a flake this near is out of focus
            return headlights_detail::paint_blur(
                head, {head.x - 1.6f * half, head.y - 1.6f * half, head.x + 1.6f * half, head.y + 1.6f * half}, color,
                area_, pen_);
        if (!pen_.has_patches) return pen_.paint(points, color, area_);
        pen_.fill(points, bounds_of(points[0], points[1], points[2], points[3]), color, area_);
    }

    const Shot& shot_;
    const Weather& weather_;
    const Frame& frame_;
    const Survey& survey_;
    const Shade& shade_;
    Pen& pen_;
    int step_; ///< the farthest drawn segment that is still to be painted
    Rect area_ = frame_.viewport().rect();
    float middle_ = (area_.left + area_.right) / 2, length_ = frame_.segment_length();
    float direction_ = frame_.camera().facing == Facing::ahead ? 1 : -1;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_WEATHER_HPP

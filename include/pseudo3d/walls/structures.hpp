// Internal to walls.hpp: writes buildings and overpasses as strips and panels.

#ifndef PSEUDO3D_WALLS_STRUCTURES_HPP
#define PSEUDO3D_WALLS_STRUCTURES_HPP

#include "features.hpp"

namespace pseudo3d::detail {

/// Takes each strip and panel of a feature.
template <class F>
concept SurfaceSink = std::invocable<F&, const Strip&> && std::invocable<F&, const Panel&>;

/// One building of a row, or one alone. It stands on the ground at its front, and refers to the row.
class House {
public:
    double from, to;

    House(const Building& row, int number)
        : from{row.from + number * row.every},
          to{row.every > 0 ? std::min<double>(from + row.every * (1 - row.gap), row.to) : row.to}, row_{row} {
        const auto seed = static_cast<std::int64_t>(row.offset * 64 + row.to - row.from);
        const auto dice = [&](int which, double sides) {
            return static_cast<int>(scatter(number, seed + which) * 0.9999 * sides);
        };
        floors_ = std::clamp(row.floors + dice(0, 2 * row.variety + 1) - row.variety, 1, 24);
        facade_ = row.facades.empty() ? Facade{row.wall}
                                      : row.facades[static_cast<std::size_t>(dice(1, count(row.facades.size())))];
    }

    void move(double by) {
        from += by;
        to += by;
    }

    /// `half_width` is the road's, beside it.
    template <SurfaceSink Add>
    void write(float half_width, Add add) const {
        const Color wall = facade_.wall;
        const auto top = static_cast<float>(floors_), roof = top + (facade_.texture ? 0.22f : 0.55f),
                   first = row_.shops ? 1.0f : 0.0f;
        const auto band = [&](Span up, Color color, const std::optional<GroundTexture>& texture, bool windows = false) {
            const auto [low, high] = up;
            const float inset = windows ? 0.1f : 0, glow = windows ? 1 : 0;
            std::optional<GroundTexture> front = shaded(texture, 0.8f), end = texture;
            if (front && end) {
                front->across *= high - low;
                front->length = static_cast<float>((to - from) / repeats(*front, to - from));
                end->length = row_.floor_height / end->across;
                end->across = static_cast<float>(repeats(*texture, 1.0 * row_.depth * half_width));
            }
            Strip face{from, to, knot(0, low), knot(0, high), {dim(wall), dim(color)}, 1, front};
            face.glow = {0, glow};
            add(face);
            const std::array knots{knot(inset, low), knot(inset, high), knot(1 - inset, high), knot(1 - inset, low)};
            add(Panel{from, knots, color, true, end, glow, PanelSide::before});
            add(Panel{to, knots, color, true, end, glow, PanelSide::beyond});
        };
        const auto outside = [&](Knot inner, Knot outer, Color color) {
            if (row_.offset < 0) std::swap(inner, outer);
            add(Strip{
                .from = from, .to = to, .first = inner, .second = outer, .colors = {color, color}, .one_sided = true});
        };
        outside(knot(1, roof), beside(row_.offset, row_.depth, 0), dim(wall));
        outside(knot(0, roof), knot(1, roof), wall);
        if (row_.shops) band({0, 1}, wall, row_.shops);
        if (facade_.texture && top > first) band({first, top}, wall, facade_.texture);
        band({facade_.texture ? top : first, roof}, wall, {});
        for (auto floor = static_cast<int>(first); floor < floors_ && !facade_.texture; ++floor)
            band({static_cast<float>(floor) + 0.45f, static_cast<float>(floor) + 0.95f}, row_.window, {}, true);
    }

private:
    /// A knot that is a fraction `back` of the way from its front to its back, and so many `floors` up.
    [[nodiscard]] Knot knot(float back, float floors) const {
        Knot at = beside(row_.offset, back * row_.depth, floors * row_.floor_height);
        if (back > 0) at.base = row_.offset;
        return at;
    }

    [[nodiscard]] static Color dim(Color color) { return mix(color, {40, 30, 90, color.a}, 0.35f); }

    /// The whole number of repeats that best fits a wall of this `width`.
    [[nodiscard]] static double repeats(const GroundTexture& texture, double width) {
        return std::max<double>(std::round(width / texture.length), 1);
    }

    const Building& row_;
    int floors_ = 1;
    Facade facade_;
};

template <SurfaceSink Add>
void write_overpass(const Overpass& over, Add add) {
    constexpr float reach = 60, column = 0.35f, bay = 3.5f; // in half-widths
    const auto level = [](float offset, float lift) { return Knot{offset, lift, anchor_beside(offset), 0, 0.0f}; };
    const auto side = [&](const Knot& first, const Knot& second, float light) {
        const Color color = shaded(over.color, light);
        add(Strip{.from = over.from,
                  .to = over.to,
                  .first = first,
                  .second = second,
                  .colors = {color, color},
                  .one_sided = true});
    };
    const auto faces = [&](const std::array<Knot, 4>& knots, float light, std::optional<GroundTexture> texture) {
        if (texture) texture->across *= knots[3].offset - knots[0].offset;
        for (const double z : {over.from, over.to})
            add(Panel{z, knots, shaded(over.color, light), true, shaded(texture, light)});
    };
    const float low = over.height, high = low + over.thickness, inner = over.offset;
    const auto beam = [&](float left, float right) {
        return std::array{level(left, low), level(left, high), level(right, high), level(right, low)};
    };
    for (const float way : {-1.0f, 1.0f}) {
        for (const float out : {0.0f, bay, 2 * bay, 3 * bay}) {
            const float left = way * (inner + out + column / 2) - column / 2, right = left + column;
            const std::array knots{beside(left, 0, 0), level(left, low), level(right, low), beside(right, 0, 0)};
            side(knots[0], knots[1], 0.62f);
            side(knots[2], knots[3], 0.62f);
            faces(knots, 0.86f, over.texture);
        }
    }
    for (const std::array<Knot, 4>& knots :
         {beam(-inner - reach, -inner), beam(inner, inner + reach), beam(-inner, inner)}) {
        side(knots[3], knots[0], 0.42f);
        side(knots[1], knots[2], 0.8f);
        faces(knots, 1, over.texture);
    }
    for (const Anchor road : {Anchor::left, Anchor::right}) {
        std::array<Knot, 4> knots = beam(-1, 1);
        for (Knot& knot : knots) knot.anchor = road;
        if (over.sign) faces(knots, 1, GroundTexture{*over.sign, 0.5f, over.thickness, over.thickness});
    }
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_WALLS_STRUCTURES_HPP

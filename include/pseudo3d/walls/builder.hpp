// Part of walls.hpp: checks strips and panels, and makes guardrails, cliffs, tunnels and buildings out of them.

#ifndef PSEUDO3D_WALLS_BUILDER_HPP
#define PSEUDO3D_WALLS_BUILDER_HPP

#include "data.hpp"

namespace pseudo3d {

// In these four, `from` and `to` are as in Strip. An offset is measured from the carriageway on its own side, so
// that a wall stays outside a road that forks.

/// A steel rail on posts.
struct Guardrail {
    double from = 0, to = 0;
    float offset = 1.25f;
    float height = 330;
    Color color{226, 232, 240};
    int post_segments = 3;          ///< from one post to the next
    std::optional<Anchor> anchor{}; ///< the carriageway that its offset is measured from, if not that on its own side
    friend bool operator==(const Guardrail&, const Guardrail&) = default;
};

/// A rock face that rises from the ground at its ends and leans away from the road.
struct Cliff {
    double from = 0, to = 0;
    float offset = 1.4f; ///< of its foot
    float height = 6000;
    Color rock{186, 146, 112};
    Color top{104, 168, 78};
    friend bool operator==(const Cliff&, const Cliff&) = default;
};

/// A lit bore through a hill, with a mouth at each end.
struct Tunnel {
    double from = 0, to = 0;
    float offset = 1.3f; ///< of each wall, above 0
    float height = 3000; ///< of the ceiling
    float hill = 6000;   ///< how far the hill rises above the mouth
    Color wall{150, 122, 104};
    Color lamp{255, 214, 130};
    Color rock{186, 146, 112}; ///< around the mouths
    Color top{104, 168, 78};
    Color light{196, 166, 146}; ///< in which a View shows the road and the cars inside, by day and by night
    friend bool operator==(const Tunnel&, const Tunnel&) = default;
};

/// A box beside the road, with a band of windows on each floor.
struct Building {
    double from = 0, to = 0;
    float offset = 1.9f; ///< of its front
    float depth = 2.1f;  ///< from its front to its back, in half-widths
    int floors = 4;      ///< 1 to 24
    float floor_height = 900;
    Color wall{236, 150, 140};
    Color window{255, 232, 160};
    friend bool operator==(const Building&, const Building&) = default;
};

/// Gathers strips and panels for one Track. Each call that adds something returns the builder. Messages count all
/// that was added, of any kind, from 0.
class WallsBuilder {
public:
    explicit WallsBuilder(const Track& track)
        : length_{track.length()}, segment_length_{track.segment_length()}, loop_{track.lap_segments() > 0} {}

    WallsBuilder& strip(const Strip& strip) & {
        begin("strip", strip.from, strip.to);
        inspect(strip.first);
        inspect(strip.second);
        checker_.range("stripe_segments", strip.stripe_segments, 1, max_segments);
        checker_.range("taper", strip.taper, 0, max_size).range("roughness", strip.roughness, 0, 1);
        if (strip.texture) {
            checker_.range("texture.across", strip.texture->across, 0.001, 1e6);
            checker_.range("texture.length", strip.texture->length, 0.001, max_size);
            checker_.range("texture.grain", strip.texture->grain, 0.001, max_size);
            if (!strip.on_ground()) checker_.fail("it has a texture but is not on the ground");
        }
        return add(strip);
    }

    WallsBuilder& panel(const Panel& panel) & {
        begin("panel").range("z", panel.z, 0, length_);
        for (const Knot& knot : panel.knots) inspect(knot);
        return add(panel);
    }

    WallsBuilder& guardrail(const Guardrail& rail) & {
        begin("guardrail", rail.from, rail.to).range("offset", rail.offset, -max_offset, max_offset);
        checker_.range("height", rail.height, 0.001, max_size)
            .range("post_segments", rail.post_segments, 1, max_segments);
        if (!sound()) return *this;
        const auto knot = [&](float up, float out = 0) {
            const Knot own = beside(rail.offset, out, rail.height * up);
            return Knot{own.offset, own.lift, rail.anchor.value_or(own.anchor)};
        };
        add({rail.from, rail.to, knot(0.48f), knot(1), {rail.color, shaded(rail.color, 0.93f)}});
        add({rail.from, rail.to, knot(0.68f), knot(0.8f), {shaded(rail.color, 0.66f), shaded(rail.color, 0.6f)}});
        const double every = static_cast<double>(rail.post_segments) * segment_length_;
        const double posts = std::floor((rail.to - rail.from) / every) + 1;
        checker_.range("number of panels with its posts", static_cast<double>(panels_.size()) + posts, 0, max_strips);
        for (int i = 0; sound() && i < posts; ++i)
            add({rail.from + i * every,
                 {knot(0), knot(0.48f), knot(0.48f, 0.03f), knot(0, 0.03f)},
                 shaded(rail.color, 0.5f),
                 false}); // a car slides along the rail, and does not catch on its posts
        return *this;
    }

    WallsBuilder& cliff(const Cliff& cliff) & {
        begin("cliff", cliff.from, cliff.to).range("offset", cliff.offset, -max_offset, max_offset);
        checker_.range("height", cliff.height, 0.001, max_size);
        const auto knot = [&](float out, float up) { return beside(cliff.offset, out, 0, cliff.height * up); };
        const std::array knots{knot(0, 0),       knot(0.12f, 0.16f), knot(0.5f, 0.34f), knot(0.7f, 0.62f),
                               knot(1.3f, 0.9f), knot(2.4f, 1.15f),  knot(9, 0)};
        const std::array colors{
            shaded(cliff.rock, 0.74f), cliff.rock, shaded(cliff.rock, 0.86f), cliff.rock, cliff.top, cliff.top};
        for (std::size_t i = 0; i < colors.size(); ++i) {
            const bool right = cliff.offset >= 0;
            add(terrain(cliff.from, cliff.to, knots[right ? i : i + 1], knots[right ? i + 1 : i], colors[i]));
        }
        return *this;
    }

    WallsBuilder& tunnel(const Tunnel& tunnel) & {
        begin("tunnel", tunnel.from, tunnel.to).range("offset", tunnel.offset, 0.001, max_offset);
        checker_.range("height", tunnel.height, 0.001, max_size).range("hill", tunnel.hill, 0, max_size);
        const auto knot = [&](float across, float up, float hump = 0) {
            return beside(tunnel.offset * across, 0, tunnel.height * up, tunnel.hill * hump);
        };
        const Outline bore = both_sides({knot(1, 0), knot(1, 0.2f), knot(1, 0.62f), knot(0.8f, 0.87f), knot(0.42f, 1)});
        const Outline frame =
            both_sides({knot(1.14f, 0), knot(1.14f, 0.2f), knot(1.14f, 0.68f), knot(0.9f, 0.99f), knot(0.46f, 1.14f)});
        const Outline hill = both_sides({knot(6, 0), knot(3.8f, 0.16f, 0.45f), knot(2.5f, 0.6f, 0.7f),
                                         knot(1.6f, 1.12f, 0.85f), knot(0.6f, 1.36f, 1)});
        constexpr std::array light{0.7f, 1.0f, 0.78f, 0.56f, 0.42f};
        for (std::size_t i = 0; i + 1 < bore.size(); ++i) {
            const std::size_t level = std::min<std::size_t>(i, bore.size() - 2 - i);
            const Color wall = shaded(tunnel.wall, light[level]);
            const float sun = 1 - 0.025f * static_cast<float>(i) - (i % 2 == 0 ? 0 : 0.1f);
            Strip slope = terrain(tunnel.from, tunnel.to, hill[i], hill[i + 1], shaded(tunnel.top, sun));
            slope.tunnel_part = TunnelPart::hill;
            add(slope);
            add({.from = tunnel.from,
                 .to = tunnel.to,
                 .first = bore[i + 1],
                 .second = bore[i],
                 .colors = {wall, shaded(wall, 0.86f)},
                 .one_sided = true,
                 .cuts_sprites = level < 2,
                 .tunnel_part = TunnelPart::lining});
            for (const double z : {tunnel.from, tunnel.to}) {
                add({z, {frame[i], hill[i], hill[i + 1], frame[i]}, shaded(tunnel.rock, sun * 0.86f)});
                add({z, {frame[i], hill[i + 1], frame[i + 1], frame[i]}, shaded(tunnel.rock, sun)});
                add({z,
                     {bore[i], frame[i], frame[i + 1], bore[i + 1]},
                     mix(tunnel.wall, white, i % 2 == 0 ? 0.62f : 0.5f)});
            }
        }
        for (const float side : {-1.0f, 1.0f})
            add({.from = tunnel.from,
                 .to = tunnel.to,
                 .first = knot(side * 0.92f, 0.72f),
                 .second = knot(side * 0.88f, 0.77f),
                 .colors = {tunnel.lamp, shaded(tunnel.wall, light[2] * 0.86f)},
                 .tunnel_part = TunnelPart::lamp});
        if (sound()) bores_.push_back({tunnel.from, tunnel.to, tunnel.offset, 0.62f * tunnel.height, tunnel.light});
        return *this;
    }

    WallsBuilder& building(const Building& house) & {
        begin("building", house.from, house.to).range("offset", house.offset, -max_offset, max_offset);
        checker_.range("depth", house.depth, 0.001, max_offset).range("floors", house.floors, 1, 24);
        checker_.range("floor_height", house.floor_height, 0.001, max_size / 25);
        const auto knot = [&](float out, float floors) {
            return beside(house.offset, out * house.depth, floors * house.floor_height);
        };
        const auto dim = [](Color color) { return mix(color, {40, 30, 90, color.a}, 0.35f); };
        const auto band = [&](float low, float high, float inset, Color color) {
            add({house.from, house.to, knot(0, low), knot(0, high), {dim(house.wall), dim(color)}, 1});
            for (const double z : {house.from, house.to})
                add({z, {knot(inset, low), knot(inset, high), knot(1 - inset, high), knot(1 - inset, low)}, color});
        };
        const float roof = static_cast<float>(house.floors) + 0.55f;
        add({house.from, house.to, knot(1, 0), knot(1, roof), {dim(house.wall), dim(house.wall)}, 1});
        add({house.from, house.to, knot(0, roof), knot(1, roof), {house.wall, house.wall}, 1});
        band(0, roof, 0, house.wall);
        for (int floor = 0; sound() && floor < house.floors; ++floor)
            band(static_cast<float>(floor) + 0.45f, static_cast<float>(floor) + 0.95f, 0.1f, house.window);
        return *this;
    }

    WallsBuilder strip(const Strip& added) && { return std::move(strip(added)); }
    WallsBuilder panel(const Panel& added) && { return std::move(panel(added)); }
    WallsBuilder guardrail(const Guardrail& added) && { return std::move(guardrail(added)); }
    WallsBuilder cliff(const Cliff& added) && { return std::move(cliff(added)); }
    WallsBuilder tunnel(const Tunnel& added) && { return std::move(tunnel(added)); }
    WallsBuilder building(const Building& added) && { return std::move(building(added)); }

    /// Makes messages about what is added from now on start with `place`, and not with a count.
    void set_place(std::string place) { place_ = std::move(place); }

    /// The first fault in what was given; empty if build() will succeed.
    [[nodiscard]] std::string error() const {
        if (!sound()) return checker_.error();
        std::vector<std::pair<double, int>> changes; // a segment, and the strips that start or stop there
        for (const Strip& strip : strips_) {
            for (const double lap : {0.0, length_}) {
                if (strip.to <= lap) continue;
                changes.emplace_back(std::floor(std::max<double>(strip.from - lap, 0) / segment_length_), 1);
                changes.emplace_back(std::ceil(std::min<double>(strip.to - lap, length_) / segment_length_), -1);
            }
        }
        std::sort(changes.begin(), changes.end());
        Checker checker;
        const std::string name = place_.empty() ? "segment" : place_ + ", segment";
        int abreast = 0;
        for (const auto& [segment, change] : changes) {
            abreast += change;
            checker.item(name, static_cast<std::size_t>(segment))
                .range("number of strips", abreast, 0, max_strips_abreast);
        }
        return checker.error();
    }

    /// Throws std::invalid_argument if there is an error().
    [[nodiscard]] Walls build() const {
        refuse(error());
        std::vector<std::pair<double, std::size_t>> order;
        order.reserve(panels_.size());
        for (const Panel& panel : panels_) order.emplace_back(panel.z, order.size());
        std::sort(order.begin(), order.end());
        std::vector<Panel> panels;
        panels.reserve(order.size());
        for (const auto& entry : order) panels.push_back(panels_[entry.second]);
        return {strips_, std::move(panels), bores_, length_};
    }

private:
    using Outline = std::array<Knot, 10>; ///< left to right

    [[nodiscard]] bool sound() const { return checker_.error().empty(); }

    Checker& begin(std::string_view kind) {
        ++items_;
        return place_.empty() ? checker_.item(kind, items_ - 1) : checker_.item(place_ + ", " + std::string{kind});
    }

    Checker& begin(std::string_view kind, double from, double to) {
        begin(kind).range("from", from, 0, length_);
        if (sound() && is_finite(to) && to <= from)
            return checker_.fail("it ends at " + Checker::text(to) + ", which is not past its start at " +
                                 Checker::text(from));
        return checker_.range("to", to, from, loop_ ? from + length_ : length_);
    }

    void inspect(const Knot& knot) {
        checker_.range("offset", knot.offset, -max_offset, max_offset);
        checker_.range("lift", knot.lift, 0, max_size).range("hump", knot.hump, 0, max_size);
    }

    WallsBuilder& add(const Strip& strip) {
        checker_.range("number of strips", static_cast<double>(strips_.size() + 1), 0, max_strips);
        if (sound()) strips_.push_back(strip);
        return *this;
    }

    WallsBuilder& add(Panel panel) {
        checker_.range("number of panels", static_cast<double>(panels_.size() + 1), 0, max_strips);
        // One at the very end belongs to the last segment.
        panel.z = loop_ && panel.z > length_ ? panel.z - length_
                                             : std::min<double>(panel.z, length_ - segment_length_ / 4096);
        if (sound()) panels_.push_back(panel);
        return *this;
    }

    [[nodiscard]] Strip terrain(double from, double to, const Knot& left, const Knot& right, Color color) const {
        return {.from = from,
                .to = to,
                .first = left,
                .second = right,
                .colors = {color, shaded(color, 0.78f)},
                .stripe_segments = 4,
                .taper = 24 * segment_length_,
                .roughness = 0.22f,
                .one_sided = true};
    }

    /// A knot `out` half-widths further from the road than `offset`.
    [[nodiscard]] static Knot beside(float offset, float out, float lift, float hump = 0) {
        return {offset < 0 ? offset - out : offset + out, lift, anchor_beside(offset), hump};
    }

    [[nodiscard]] static Outline both_sides(const std::array<Knot, 5>& right) {
        Outline section;
        for (std::size_t i = 0; i < right.size(); ++i) {
            section[i] = beside(-right[i].offset, 0, right[i].lift, right[i].hump);
            section[section.size() - 1 - i] = right[i];
        }
        return section;
    }

    [[nodiscard]] static Color shaded(Color color, float light) {
        return mix(Color{10, 12, 34, color.a}, color, light);
    }

    double length_;
    float segment_length_;
    bool loop_;
    std::vector<Strip> strips_;
    std::vector<Panel> panels_;
    std::vector<Bore> bores_;
    std::string place_;
    Checker checker_;
    std::size_t items_ = 0;
};

} // namespace pseudo3d

#endif // PSEUDO3D_WALLS_BUILDER_HPP

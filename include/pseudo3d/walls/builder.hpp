// Part of walls.hpp: checks strips and panels, and makes the features of features.hpp out of them.

#ifndef PSEUDO3D_WALLS_BUILDER_HPP
#define PSEUDO3D_WALLS_BUILDER_HPP

#include "../detail/sorted.hpp"
#include "fields.hpp"
#include "structures.hpp"

namespace pseudo3d {

/// Gathers strips and panels for one Track. Each call that adds something returns the builder. Messages count all
/// that was added, of any kind, from 0.
class WallsBuilder {
public:
    explicit WallsBuilder(const Track& track)
        : track_{track}, length_{track.length()}, segment_length_{track.segment_length()},
          loop_{track.lap_segments() > 0} {}

    WallsBuilder& strip(const Strip& strip) & {
        detail::inspect_fields(begin("strip", strip.from, strip.to), strip);
        return add(strip);
    }

    WallsBuilder& panel(const Panel& panel) & {
        detail::inspect_fields(begin("panel").range("z", panel.z, 0, length_), panel);
        return add(panel);
    }

    WallsBuilder& guardrail(const Guardrail& rail) & {
        detail::inspect_fields(begin("guardrail", rail.from, rail.to), rail);
        if (!sound()) return *this;
        const auto knot = [&](float up, float out = 0) {
            const Knot own = detail::beside(rail.offset, out, rail.height * up);
            return Knot{own.offset, own.lift, rail.anchor.value_or(own.anchor)};
        };
        if (rail.texture)
            return add({rail.from, rail.to, knot(0), knot(1), {Color{0, 0, 0, 0}, {0, 0, 0, 0}}, 3, rail.texture});
        add({rail.from, rail.to, knot(0.48f), knot(1), {rail.color, detail::shaded(rail.color, 0.93f)}});
        add({rail.from,
             rail.to,
             knot(0.68f),
             knot(0.8f),
             {detail::shaded(rail.color, 0.66f), detail::shaded(rail.color, 0.6f)}});
        const double every = static_cast<double>(rail.post_segments) * segment_length_;
        const double posts = std::floor((rail.to - rail.from) / every) + 1;
        checker_.range("number of panels with its posts", static_cast<double>(panels_.size()) + posts, 0, max_strips);
        for (int i = 0; sound() && i < posts; ++i)
            add({rail.from + i * every,
                 {knot(0), knot(0.48f), knot(0.48f, 0.03f), knot(0, 0.03f)},
                 detail::shaded(rail.color, 0.5f),
                 false}); // a car slides along the rail, and does not catch on its posts
        return *this;
    }

    WallsBuilder& cliff(const Cliff& cliff) & {
        detail::inspect_fields(begin("cliff", cliff.from, cliff.to), cliff);
        const auto knot = [&](float out, float up) { return detail::beside(cliff.offset, out, 0, cliff.height * up); };
        const std::array knots{knot(0, 0),       knot(0.12f, 0.16f), knot(0.5f, 0.34f), knot(0.7f, 0.62f),
                               knot(1.3f, 0.9f), knot(2.4f, 1.15f),  knot(9, 0)};
        constexpr std::array sun{0.74f, 1.0f, 0.86f, 1.0f}; // on the ledges; the rest is its top
        for (std::size_t i = 0; i + 1 < knots.size(); ++i) {
            const bool right = cliff.offset >= 0, rock = i < sun.size();
            Strip face = terrain(cliff.from, cliff.to, knots[right ? i : i + 1], knots[right ? i + 1 : i],
                                 rock ? detail::shaded(cliff.rock, sun[i]) : cliff.top);
            if (rock) face.texture = detail::shaded(cliff.texture, sun[i]);
            add(face);
        }
        return *this;
    }

    WallsBuilder& tunnel(const Tunnel& tunnel) & {
        detail::inspect_fields(begin("tunnel", tunnel.from, tunnel.to), tunnel);
        const auto knot = [&](float across, float up, float hump = 0) {
            Knot at = detail::beside(tunnel.offset * across, 0, tunnel.height * up, tunnel.hill * hump);
            if (up > 1 && across > 1) at.base = tunnel.offset; // so that a drop beside it does not lay the bore bare
            return at;
        };
        const auto inner = [&](std::size_t i) { return knot(detail::tunnel_side[i].x, detail::tunnel_side[i].y); };
        const Outline bore = both_sides({inner(0), inner(1), inner(2), inner(3), inner(4)});
        const Outline frame =
            both_sides({knot(1.14f, 0), knot(1.14f, 0.2f), knot(1.14f, 0.68f), knot(0.9f, 0.99f), knot(0.46f, 1.14f)});
        const Outline hill = both_sides({knot(6, 0), knot(3.8f, 0.16f, 0.45f), knot(2.5f, 0.6f, 0.7f),
                                         knot(1.6f, 1.12f, 0.85f), knot(0.6f, 1.36f, 1)});
        constexpr std::array light{0.7f, 1.0f, 0.78f, 0.56f, 0.42f};
        for (std::size_t i = 0; i + 1 < bore.size(); ++i) {
            const std::size_t level = std::min<std::size_t>(i, bore.size() - 2 - i);
            const Color wall = detail::shaded(tunnel.wall, light[level]);
            const float sun = 1 - 0.025f * static_cast<float>(i) - (i % 2 == 0 ? 0 : 0.1f);
            Strip slope = terrain(tunnel.from, tunnel.to, hill[i], hill[i + 1], detail::shaded(tunnel.top, sun));
            slope.tunnel_part = TunnelPart::hill;
            add(slope);
            add({.from = tunnel.from,
                 .to = tunnel.to,
                 .first = bore[i + 1],
                 .second = bore[i],
                 .colors = {wall, detail::shaded(wall, 0.86f)},
                 .texture = level == 1 ? tunnel.texture : std::nullopt,
                 .one_sided = true,
                 .cuts_sprites = level < 2,
                 .tunnel_part = TunnelPart::lining});
            for (const double z : {tunnel.from, tunnel.to}) {
                add({z, {frame[i], hill[i], hill[i + 1], frame[i]}, detail::shaded(tunnel.rock, sun * 0.86f)});
                add({z, {frame[i], hill[i + 1], frame[i + 1], frame[i]}, detail::shaded(tunnel.rock, sun)});
                add({z,
                     {bore[i], frame[i], frame[i + 1], bore[i + 1]},
                     mix(tunnel.wall, white, i % 2 == 0 ? 0.62f : 0.5f)});
            }
        }
        const bool lit = tunnel.lamp.a > 0;
        for (const float side : {-1.0f, 1.0f})
            if (lit)
                add({.from = tunnel.from,
                     .to = tunnel.to,
                     .first = knot(side * 0.92f, 0.72f),
                     .second = knot(side * 0.88f, 0.77f),
                     .colors = {tunnel.lamp, detail::shaded(tunnel.wall, light[2] * 0.86f)},
                     .tunnel_part = TunnelPart::lamp,
                     .glow = {1, 0}});
        if (sound())
            bores_.push_back({tunnel.from, tunnel.to, tunnel.offset, 0.62f * tunnel.height, tunnel.light, false,
                              tunnel.height, lit});
        return *this;
    }

    WallsBuilder& building(const Building& house) & {
        detail::inspect_fields(begin("building", house.from, house.to), house);
        if (!sound()) return *this;
        const double length = house.to - house.from;
        const double count = house.every > 0 ? std::max<double>(std::floor(length / house.every + house.gap), 1) : 1;
        checker_.range("number of buildings in the row", count, 1, max_strips);
        for (int i = 0; sound() && i < count; ++i) {
            detail::House one{house, i};
            if (one.from >= length_) one.move(-length_);
            one.write(segment_at(track_, one.from).half_width, [this](const auto& surface) { add(surface); });
        }
        return *this;
    }

    WallsBuilder& overpass(const Overpass& over) & {
        detail::inspect_fields(begin("overpass", over.from, over.to), over);
        detail::write_overpass(over, [this](const auto& surface) { add(surface); });
        if (sound()) bores_.push_back({over.from, over.to, over.offset, over.height, white, true});
        return *this;
    }

    WallsBuilder strip(const Strip& added) && { return std::move(strip(added)); }
    WallsBuilder panel(const Panel& added) && { return std::move(panel(added)); }
    WallsBuilder guardrail(const Guardrail& added) && { return std::move(guardrail(added)); }
    WallsBuilder cliff(const Cliff& added) && { return std::move(cliff(added)); }
    WallsBuilder tunnel(const Tunnel& added) && { return std::move(tunnel(added)); }
    WallsBuilder building(const Building& added) && { return std::move(building(added)); }
    WallsBuilder overpass(const Overpass& added) && { return std::move(overpass(added)); }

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
        return {strips_, detail::sorted(panels_, [](const Panel& panel) { return panel.z; }), bores_, length_};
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
        if (panel.texture) stand_up(panel.knots);
        if (sound()) panels_.push_back(panel);
        return *this;
    }

    [[nodiscard]] Strip terrain(double from, double to, const Knot& left, const Knot& right, Color color) const {
        return {.from = from,
                .to = to,
                .first = left,
                .second = right,
                .colors = {color, detail::shaded(color, 0.78f)},
                .taper = 24 * segment_length_,
                .roughness = 0.22f,
                .one_sided = true};
    }

    /// Puts knots in the order in which a texture is laid: bottom left, top left, top right and bottom right.
    static void stand_up(std::array<Knot, 4>& knots) {
        const auto height = [&](std::size_t i) {
            return 1.0 * knots[i].lift - knots[i].depth + knots[(i + 3) % 4].lift - knots[(i + 3) % 4].depth;
        };
        std::size_t lowest = 0;
        for (std::size_t i = 1; i < knots.size(); ++i) lowest = height(i) < height(lowest) ? i : lowest;
        std::rotate(knots.begin(), knots.begin() + static_cast<std::ptrdiff_t>(lowest), knots.end());
        if (knots[0].offset + knots[1].offset > knots[2].offset + knots[3].offset)
            std::reverse(knots.begin(), knots.end());
    }

    [[nodiscard]] static Outline both_sides(const std::array<Knot, 5>& right) {
        Outline section;
        for (std::size_t i = 0; i < right.size(); ++i) {
            section[i] = detail::beside(-right[i].offset, 0, right[i].lift, right[i].hump);
            if (right[i].base) section[i].base = -right[i].base.value_or(0);
            section[section.size() - 1 - i] = right[i];
        }
        return section;
    }

    Track track_;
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

// Internal to view.hpp and walls.hpp: paints one slab of ground that has a shape: sea, slopes, road and markings.
//
// Ground has no overhang, so a piece can hide only those that are further to the side of the camera than itself. The
// pieces are painted from both sides inward, and those that face away are left out.

#ifndef PSEUDO3D_VIEW_LAND_HPP
#define PSEUDO3D_VIEW_LAND_HPP

#include "ground.hpp"

namespace pseudo3d::detail {

/// What lies between two distances that are close together.
struct Slab {
    const Cut &farther, &nearer;
    Rect clip{};
    Rect open{}; ///< the part of `clip` that nearer ground may leave in view
    float fog = 0;
    std::span<const PlacedStrip> lying{}; ///< the strips on its ground

    [[nodiscard]] const Cut& end(std::size_t which) const { return which == 0 ? farther : nearer; }
    [[nodiscard]] double z() const { return (farther.slice.z + nearer.slice.z) / 2; }
};

class LandPainter {
public:
    LandPainter(const Frame& frame, const Theme& theme, const Shade& shade, Pen& pen)
        : frame_{frame}, theme_{theme}, shade_{shade}, pen_{pen} {}

    [[nodiscard]] const RoadLayout& layout() const { return layout_; }

    /// Before ground that may hide walls, it calls `uncover(kept, deck)` to paint those that lie outside the world x
    /// of `kept` and, if `deck`, those that hang under it.
    template <std::invocable<Span, bool> Uncover>
    void paint(const Slab& slab, Uncover uncover) {
        slab_ = &slab;
        shape_ = slab.nearer.contour.shape;
        const std::size_t road = find_creases();
        const Faces behind = std::exchange(faces_, find_faces());
        const Faces& faces = faces_;
        if (!in_view()) return;
        find_colors();
        for (const std::size_t side : {0U, 1U}) paint_sea(side, road);
        Span kept{-max_size, max_size};
        bool hidden = false; // some ground has faced away since the last that was painted
        for (std::size_t left = 0, right = count_ - 1; left < right;) {
            const bool from_left = left + 1 == right || left_of_camera(creases_[left + 1]);
            const std::size_t index = from_left ? left++ : --right;
            const Span x{creases_[index].spots[1].x, creases_[index + 1].spots[1].x};
            const bool deck = index == road && shape_ != nullptr && shape_->deck;
            if (!faces[index + 1] && index != road) {
                hidden = true;
                kept = from_left ? Span{x.right, kept.right} : Span{kept.left, x.left};
                continue;
            }
            if (std::exchange(hidden, false)) uncover(kept, false);
            const Piece piece = piece_between(creases_[index], creases_[index + 1]);
            // Only an edge that is seen against something else needs to be smooth.
            edges_ = behind[index + 1] && faces[index] && faces[index + 2] ? Edges::hard : Edges::grown;
            if (index != road || (deck && faces[index + 1])) paint_dry(piece, index < road ? 0 : 1, deck);
            if (deck)
                uncover(Span{from_left ? x.left : kept.left, from_left && left < right ? kept.right : x.right}, true);
            if (index != road) continue;
            faces_.back() = paint_deck(piece, behind.back());
            hidden = !faces.back();
            if (hidden) kept = from_left ? Span{x.right, kept.right} : Span{kept.left, x.left};
        }
    }

private:
    /// Whether each piece faces the camera, from 1 on the left. The road itself is the last.
    using Faces = std::array<bool, 2 * max_profile_points + 6>;

    /// A line along the slab at which the ground bends. Its far end comes first, here and in all such pairs.
    struct Crease {
        std::array<Spot, 2> spots{};
        std::array<Point, 2> points{};
    };

    /// The ground between two creases. The measure of its rungs runs from 0 on the left to 1 on the right.
    struct Piece {
        Rungs rungs{};
        std::array<Span, 2> xs{}, heights{};

        /// The same rungs, measured in world x.
        [[nodiscard]] Rungs in_x() const {
            return {rungs[0].scaled(xs[0].right - xs[0].left, xs[0].left),
                    rungs[1].scaled(xs[1].right - xs[1].left, xs[1].left)};
        }
    };

    /// Lists the creases from left to right, and returns the number of the one at the road's left edge.
    std::size_t find_creases() {
        const Contour& contour = slab_->nearer.contour;
        const std::size_t road = contour.points(0);
        count_ = road + contour.points(1) + 2;
        for (std::size_t i = 1; i + 1 < count_; ++i)
            creases_[i] = crease(
                [&](const Contour& at) { return i <= road ? at.point(0, road - i) : at.point(1, i - road - 1); });
        creases_[0] = at_screen_edge(creases_[1], -1);
        creases_[count_ - 1] = at_screen_edge(creases_[count_ - 2], 1);
        return road;
    }

    /// A piece with no width on the screen counts as facing the camera, as do the two beyond the screen's sides.
    [[nodiscard]] Faces find_faces() const {
        Faces faces{true};
        for (std::size_t i = 0; i + 1 < count_; ++i) {
            const auto& [b, a] = creases_[i].points;
            const auto& [c, d] = creases_[i + 1].points;
            const float across = slab_->nearer.slice.across;
            faces[i + 1] = turn(a, b, c) * across > 0 || turn(a, c, d) * across > 0 ||
                           (a.x == d.x && a.y == d.y && b.x == c.x && b.y == c.y);
        }
        faces[count_] = true;
        return faces;
    }

    /// Whether any of the ground may rise above that which is nearer. The road may be higher than its edges' creases.
    [[nodiscard]] bool in_view() const {
        const auto above = [bottom = slab_->open.bottom](const Crease& line) {
            return std::min<float>(line.points[0].y, line.points[1].y) < bottom;
        };
        return (shape_ != nullptr && (shape_->deck || !slab_->nearer.contour.planar())) ||
               std::any_of(creases_.data(), creases_.data() + count_, above);
    }

    void find_colors() {
        look_ = &theme_.look_of(slab_->nearer.slice.segment.look);
        first_ = frame_.stripe_share(slab_->farther.slice.z, slab_->nearer.slice.z, layout_.period);
        const Bore* bore = shade_.bore_at({slab_->z()});
        around_ = bore == nullptr ? shade_.ambient : shade_.ambient_at({slab_->z()});
        beside_ = bore == shade_.own_bore ? around_ : shade_.ambient;
        for (std::size_t end = 0; shade_.beam != nullptr && end < 2; ++end)
            beams_[end] = shade_.beam->slice(slab_->end(end).slice.z);
    }

    template <std::invocable<const Contour&> SpotOn>
    [[nodiscard]] Crease crease(SpotOn spot_on) const {
        const Spot one = spot_on(slab_->farther.contour), other = spot_on(slab_->nearer.contour);
        return {{one, other}, {slab_->farther.at(one), slab_->nearer.at(other)}};
    }

    /// `last`, carried on level to the edge of the screen, in the direction `outward` of world x.
    [[nodiscard]] Crease at_screen_edge(Crease last, float outward) const {
        for (const std::size_t end : {0U, 1U}) {
            const Slice& slice = slab_->end(end).slice;
            const float column = outward * slice.across < 0 ? slab_->clip.left : slab_->clip.right;
            const float x = (column - slice.x) / slice.across;
            if ((x - last.spots[end].x) * outward <= 0) continue;
            last.spots[end].x = x;
            last.points[end].x = column;
        }
        return last;
    }

    /// Whether a crease moves toward the left of the world as it comes nearer.
    [[nodiscard]] bool left_of_camera(const Crease& line) const {
        return (line.points[1].x - line.points[0].x) * slab_->nearer.slice.across < 0;
    }

    [[nodiscard]] Piece piece_between(const Crease& left, const Crease& right) const {
        Piece piece;
        for (const std::size_t end : {0U, 1U}) {
            const Slice& slice = slab_->end(end).slice;
            piece.rungs[end] = {left.points[end], right.points[end], {0, 1}, slice.distance, slice.z};
            piece.xs[end] = {left.spots[end].x, right.spots[end].x};
            piece.heights[end] = {left.spots[end].height, right.spots[end].height};
        }
        return piece;
    }

    [[nodiscard]] bool shows(const Facet& facet) const {
        return !overlap(facet.bounds, slab_->open).empty() && !facet.faces_away(slab_->nearer.slice.across);
    }

    /// The sea of one side is one sheet, out from the last crease that is dry. The land is painted over it.
    void paint_sea(std::size_t side, std::size_t road) {
        const std::optional<Sea>* sea = shape_ == nullptr ? nullptr : &shape_->sides[side].sea;
        if (sea == nullptr || !*sea) return;
        const auto dry = [&](std::size_t i) {
            return creases_[i].spots[0].height >= slab_->farther.contour.sea(side) &&
                   creases_[i].spots[1].height >= slab_->nearer.contour.sea(side);
        };
        std::size_t wet = side == 0 ? road + 1 : road;
        while (wet < count_ && dry(wet)) wet = side == 0 ? wet - 1 : wet + 1;
        if (wet >= count_) return;
        const std::size_t shore =
            side == 0 ? std::min<std::size_t>(wet + 1, road + 1) : std::max<std::size_t>(wet - 1, road + 1);
        const auto afloat = [&](Crease line) {
            for (const std::size_t end : {0U, 1U})
                line.points[end].y = slab_->end(end).at({0, slab_->end(end).contour.sea(side)}).y;
            return line;
        };
        const Rungs rungs =
            piece_between(afloat(creases_[side == 0 ? 0 : shore]), afloat(creases_[side == 0 ? shore : count_ - 1]))
                .in_x();
        Facet facet{corners_of(rungs), shade_(sea->value_or(Sea{}).color, shade_.ambient, slab_->fog), Edges::tiled};
        if (!shows(facet)) return;
        paint_facet(facet, slab_->clip, pen_);
        if (const std::optional<GroundTexture> waves = sea->value_or(Sea{}).texture) {
            const auto counted = [&](std::size_t end) {
                return rungs[end].scaled(waves->across / slab_->end(end).slice.segment.half_width);
            };
            const Coat coat{*waves, shade_.frame_of(waves->id), false,
                            faded(multiplied(waves->tint, shade_.ambient), 1 - slab_->fog)};
            Tiler{{counted(0), counted(1)}, coat, slab_->clip, pen_}.paint();
        }
    }

    /// Paints what is above the sea of a piece on one `side` of the road, or `under` it. That is cut in depth wherever
    /// the shore crosses a crease, and each part is then cut along the shore.
    void paint_dry(const Piece& piece, std::size_t side, bool under) {
        const auto above = [&](std::size_t end) {
            const float sea = slab_->end(end).contour.sea(side);
            return Span{piece.heights[end].left - sea, piece.heights[end].right - sea};
        };
        const Span one = above(0), other = above(1);
        if (std::min<float>({one.left, one.right, other.left, other.right}) >= 0)
            return paint_slope(piece, side, under);
        const auto crossing = [](float from, float to) { return (from < 0) == (to < 0) ? 0 : from / (from - to); };
        const float left = crossing(one.left, other.left), right = crossing(one.right, other.right);
        const std::array cuts{0.0f, std::min<float>(left, right), std::max<float>(left, right), 1.0f};
        for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
            const auto heights = [&](float t) {
                return Span{mix(one.left, other.left, t), mix(one.right, other.right, t)};
            };
            const Span middle = heights((cuts[i] + cuts[i + 1]) / 2);
            if (cuts[i] == cuts[i + 1] || (middle.left < 0 && middle.right < 0)) continue;
            Piece part = piece;
            edges_ = Edges::grown;
            for (const std::size_t end : {0U, 1U}) {
                const float t = cuts[i + end];
                const Span at = heights(t);
                const float shore = at.left == at.right ? 0 : at.left / (at.left - at.right);
                const Rung whole = t > 0 && t < 1 ? rung_at(piece.rungs, t) : piece.rungs[end];
                part.rungs[end] = whole.part(middle.left < 0 ? shore : 0, middle.right < 0 ? shore : 1);
                part.xs[end] = {mix(piece.xs[0].left, piece.xs[1].left, t),
                                mix(piece.xs[0].right, piece.xs[1].right, t)};
            }
            paint_slope(part, side, under);
        }
    }

    /// The fraction of the first of two stripes on a piece. They blend as they shrink toward a pixel.
    [[nodiscard]] float stripe(const Rungs& rungs, float first, double period) const {
        const float pixels = thickness(rungs) * static_cast<float>(period) /
                             std::max<float>(rungs[0].distance - rungs[1].distance, 1e-9f);
        return 0.5f + (first - 0.5f) * smoothstep((pixels - 1) / 3);
    }

    [[nodiscard]] static Color striped(const Stripes& colors, float first) {
        return first > 0.999f ? colors[0] : first < 0.001f ? colors[1] : mix(colors[1], colors[0], first);
    }

    /// Slopes face the sun or turn from it, and steep ones are rock.
    PSEUDO3D_KERNEL void paint_slope(const Piece& piece, std::size_t side, bool under) {
        const Facet facet{corners_of(piece.rungs), {}, edges_};
        if (overlap(facet.bounds, slab_->open).empty()) return;
        const float rise =
            piece.heights[0].right + piece.heights[1].right - piece.heights[0].left - piece.heights[1].left;
        const float run = piece.xs[0].right + piece.xs[1].right - piece.xs[0].left - piece.xs[1].left;
        const float steep = rise == 0 ? 0 : std::abs(rise) / (std::abs(rise) + run),
                    sun = 1 - steep * (rise > 0 ? 0.16f : 0.34f);
        const float bare = shape_ == nullptr ? 0 : smoothstep(5 * steep - 1);
        Color material = striped(look_->ground, stripe(piece.rungs, first_, layout_.period));
        const Side* own = bare > 0 && !under ? &shape_->sides[side] : nullptr;
        if (own != nullptr) material = mix(material, own->rock.value_or(material), bare);
        if (steep > 0) material = shaded(material, sun);
        if (own != nullptr && own->texture)
            paint_rock(facet, piece, material, *own->texture, faded(shaded(own->texture->tint, sun), bare), side);
        else
            fill(facet, material, beside_, [&piece] { return piece.in_x(); });
        if (!slab_->lying.empty()) paint_lying(piece);
    }

    PSEUDO3D_APART void paint_rock(Facet facet, const Piece& piece, Color material, const GroundTexture& texture,
                                   Color tint, std::size_t side) {
        Rungs rungs = piece.rungs;
        const bool rises =
            piece.heights[0].right + piece.heights[1].right > piece.heights[0].left + piece.heights[1].left;
        for (Rung& rung : rungs) {
            rung = rises ? rung.scaled(texture.across) : rung.scaled(-texture.across, texture.across);
            if (side == 1) rung.along = -rung.along;
        }
        const float x = (piece.xs[1].left + piece.xs[1].right) / 2;
        const Color light =
            beamed() ? shade_.with_beam(beside_, brightness(1, x, (piece.heights[1].left + piece.heights[1].right) / 2))
                     : beside_;
        facet.color = shade_(material, light, slab_->fog);
        paint_coated(facet, rungs, {texture, shade_.frame_of(texture.id), true, multiplied(tint, light)},
                     shade_(material, light, 0), shade_.veil(slab_->fog), slab_->clip, pen_);
    }

    /// Paints the road between two edges, and the walkways beside it if it has any. Returns whether it faces the
    /// camera.
    bool paint_deck(const Piece& between, bool joined) {
        const auto kerb = [this](std::size_t side, bool inner) {
            return crease([=](const Contour& at) { return Spot{at.kerb(side, inner), at.road(at.kerb(side, inner))}; });
        };
        const Crease left = kerb(0, false), right = kerb(1, false);
        const Piece road = piece_between(left, right);
        const bool planar = slab_->farther.contour.planar() && slab_->nearer.contour.planar();
        const Facet whole{corners_of(road.rungs)};
        paint_walkways(between, left, right);
        if (planar && whole.faces_away(slab_->nearer.slice.across)) return false;
        if (planar && overlap(whole.bounds, slab_->open).empty()) return true;
        paint_lanes(road, joined && planar);
        if (planar) paint_lying(road);
        const std::array creases{left, kerb(0, true), kerb(1, true), right};
        for (std::size_t i = 0; !planar && !slab_->lying.empty() && i < 3; ++i)
            paint_lying(piece_between(creases[i], creases[i + 1]));
        return true;
    }

    void paint_walkways(const Piece& between, const Crease& left, const Crease& right) {
        if (between.xs[0].left == left.spots[0].x && between.xs[1].left == left.spots[1].x) return;
        for (const std::size_t side : {0U, 1U}) {
            Crease edge = side == 0 ? left : right;
            for (const std::size_t end : {0U, 1U}) {
                edge.spots[end].x = side == 0 ? between.xs[end].left : between.xs[end].right;
                edge.points[end] = slab_->end(end).at(edge.spots[end]);
            }
            const Piece piece = side == 0 ? piece_between(edge, left) : piece_between(right, edge);
            const Facet facet{corners_of(piece.rungs)};
            if (!shows(facet)) continue;
            const float first = stripe(piece.rungs, first_, layout_.period);
            const Color grass = striped(look_->ground, first);
            fill(facet, shape_->deck ? shaded(*shape_->deck, 0.86f + 0.05f * first) : grass, around_,
                 [&piece] { return piece.in_x(); });
            paint_lying(piece);
        }
    }

    /// The wide cells of the road tile exactly, and run on under the kerbs and dashes, which then get smooth sides.
    PSEUDO3D_KERNEL void paint_lanes(const Piece& road, bool joined) {
        const Palette colors = RoadLayout::palette(*look_, stripe(road.rungs, first_, layout_.period));
        for (const std::size_t end : {0U, 1U}) layout_.measure(lines_[end], slab_->end(end).slice);
        RoadLayout::lay_out(lines_[0], lines_[1], colors, cells_);
        if (cells_.count < 3) return;
        const std::array units{1 / slab_->farther.slice.across, 1 / slab_->nearer.slice.across};
        for_each_cell(cells_, 1, cells_.count - 1, [&](Border left, Border right, Layer layer, bool narrow) {
            if (units[1] < 0) std::swap(left, right);
            const auto x = [&](std::size_t end, float column) {
                return (column - slab_->end(end).slice.x) * units[end];
            };
            const auto point = [&](std::size_t end, float column) {
                const Cut& cut = slab_->end(end);
                return Point{column, cut.slice.y - cut.down * cut.contour.road(x(end, column))};
            };
            const Facet facet{{point(1, left.bottom), point(0, left.top), point(0, right.top), point(1, right.bottom)},
                              {},
                              narrow   ? Edges::marking
                              : joined ? Edges::hard
                                       : Edges::grown};
            if (!shows(facet)) return;
            fill(facet, colors[layer], around_, [&] {
                return Rungs{Rung{facet.points[1], facet.points[2], {x(0, left.top), x(0, right.top)}},
                             Rung{facet.points[0], facet.points[3], {x(1, left.bottom), x(1, right.bottom)}}};
            });
        });
    }

    /// Paints the parts of the strips on the ground that lie on `piece`.
    PSEUDO3D_APART void paint_lying(const Piece& piece) {
        if (slab_->lying.empty()) return;
        const Rungs whole = piece.in_x();
        for (const PlacedStrip& placed : slab_->lying) {
            const Strip& strip = *placed.strip;
            const auto across = [&](const Cut& cut) {
                return Span{cut.slice.segment.x_at(strip.first.offset, strip.first.anchor),
                            cut.slice.segment.x_at(strip.second.offset, strip.second.anchor)};
            };
            const std::array xs{across(slab_->farther), across(slab_->nearer)};
            const auto on_it = [&](std::size_t end) {
                return std::max<float>(xs[end].left, xs[end].right) > whole[end].measure.left &&
                       std::min<float>(xs[end].left, xs[end].right) < whole[end].measure.right;
            };
            if (on_it(0) || on_it(1)) paint_strip(placed, xs, whole);
        }
    }

    /// Paints a strip whose knots are at `xs` on the ground between two rungs, which are measured in world x.
    void paint_strip(const PlacedStrip& placed, const std::array<Span, 2>& xs, const Rungs& ground) {
        const Strip& strip = *placed.strip;
        const auto part = [&](std::size_t end) {
            Rung rung = ground[end].part(std::min<float>(xs[end].left, xs[end].right),
                                         std::max<float>(xs[end].left, xs[end].right));
            rung.along -= placed.origin + strip.from;
            return rung;
        };
        const Rungs rungs{part(0), part(1)};
        const bool goes_on =
            rungs[1].measure.left == ground[1].measure.left || rungs[1].measure.right == ground[1].measure.right;
        const Facet facet{corners_of(rungs), {}, strip.texture || goes_on ? Edges::tiled : Edges::marking};
        if (!shows(facet)) return;
        const double period = 2.0 * strip.stripe_segments * frame_.segment_length();
        const float first = strip.colors[0] == strip.colors[1]
                                ? 1
                                : stripe(rungs, frame_.stripe_share(rungs[0].along, rungs[1].along, period), period);
        const Color light =
            shade_.ambient_at({slab_->z(), (strip.first.offset + strip.second.offset) / 2, 0, strip.first.anchor});
        fill(facet, striped(strip.colors, first), light, [&rungs] { return rungs; });
        if (!strip.texture || xs[0].left == xs[0].right || xs[1].left == xs[1].right) return;
        const auto counted = [&, across = strip.texture->across](std::size_t end) {
            const float rate = across / (xs[end].right - xs[end].left);
            return rungs[end].scaled(rate, -xs[end].left * rate);
        };
        draw(*strip.texture, rungs[1], {counted(0), counted(1)}, light);
    }

    /// Lays a texture on the ground. `nearer` is the near end of `counted`, measured in world x.
    void draw(const GroundTexture& texture, const Rung& nearer, const Rungs& counted, Color light) {
        const auto tint = [&](Color by) { return faded(multiplied(texture.tint, by), 1 - slab_->fog); };
        Coat coat{texture, shade_.frame_of(texture.id), false, tint(light)};
        const Span x = nearer.measure, repeats = counted[1].measure;
        if (beamed() && x.left < x.right) {
            const float rate = (repeats.right - repeats.left) / (x.right - x.left);
            const float reach = shade_.reach(slab_->nearer.drop(std::clamp(beams_[1].x, x.left, x.right)));
            coat.lit = tint(shade_.with_beam(light, 1));
            coat.beam = {repeats.left + (beams_[1].x - x.left) * rate,
                         std::max<float>(std::abs(beams_[1].half_width * rate), 1e-6f),
                         (beams_[0].peak + beams_[1].peak) / 2 * reach};
        }
        Tiler{counted, coat, slab_->clip, pen_}.paint();
    }

    [[nodiscard]] bool beamed() const { return std::max<float>(beams_[0].peak, beams_[1].peak) >= 0.01f; }

    [[nodiscard]] float brightness(std::size_t end, float x, float height) const {
        return beams_[end].at(x) * shade_.reach(slab_->end(end).contour.road(x) - height);
    }

    /// Fills a facet in some `light`. If the beam reaches it, `rungs` is asked for its ends, measured in world x.
    template <std::invocable Ends>
    void fill(const Facet& facet, Color material, Color light, Ends rungs) {
        if (material.a == 0) return;
        const Color color = shade_(material, light, slab_->fog);
        if (pen_.exact && !beamed()) return pen_.fill(facet.points, facet.bounds, color, slab_->clip);
        const bool covered = facet.edges != Edges::marking && (beamed() || !slab_->lying.empty());
        const Facet shaded{facet.points, color, covered ? Edges::tiled : facet.edges, facet.bounds};
        beamed() ? fill_lit(shaded, rungs(), material, light) : paint_facet(shaded, slab_->clip, pen_);
    }

    /// Lays the beam over a facet as gradients.
    PSEUDO3D_APART void fill_lit(Facet facet, const Rungs& rungs, Color material, Color light) {
        const Color dark = facet.color, bright = shade_(material, shade_.with_beam(light, 1), slab_->fog);
        const auto corner = [&](std::size_t end, float x) {
            x = std::min<float>(std::max<float>(x, rungs[end].measure.left), rungs[end].measure.right);
            const Point at = rungs[end].at(x);
            const Cut& cut = slab_->end(end);
            return Corner{at.x, at.y, x, 0, mix(dark, bright, brightness(end, x, (cut.slice.y - at.y) / cut.down))};
        };
        if (facet.edges == Edges::marking) {
            const auto middle = [&](std::size_t end) {
                return corner(end, (rungs[end].measure.left + rungs[end].measure.right) / 2).color;
            };
            facet.color = mix(middle(0), middle(1), 0.5f);
        }
        if (material.a == 255 || facet.edges == Edges::marking) paint_facet(facet, slab_->clip, pen_);
        std::array<Corner, 2> from{corner(0, -max_size), corner(1, -max_size)};
        for (std::size_t i = 0; i <= beam_samples.size() && facet.edges != Edges::marking; ++i) {
            const auto rib = [&](std::size_t end) {
                return corner(end, i == beam_samples.size() ? max_size
                                                            : beams_[end].x + beams_[end].half_width * beam_samples[i]);
            };
            const std::array<Corner, 2> to{rib(0), rib(1)};
            const bool wide = to[0].u > from[0].u || to[1].u > from[1].u;
            const bool lit =
                from[0].color != dark || from[1].color != dark || to[0].color != dark || to[1].color != dark;
            if (wide && (lit || material.a < 255)) pen_.draw({}, {from[0], from[1], to[1], to[0]}, slab_->clip);
            from = to;
        }
    }

    const Frame& frame_;
    const Theme& theme_;
    const Shade& shade_;
    Pen& pen_;
    RoadLayout layout_{frame_, theme_};
    std::array<RoadLayout::Line, 2> lines_;
    Cells cells_;

    // These are of the slab in hand.
    const Slab* slab_ = nullptr;
    const Shape* shape_ = nullptr;
    const Look* look_ = nullptr;
    Faces faces_{};
    float first_ = 0;       ///< how much of it has the first stripe
    Color around_, beside_; ///< the light on the road, and on the land
    std::array<BeamSlice, 2> beams_{};
    std::array<Crease, 2 * max_profile_points + 4> creases_;
    std::size_t count_ = 0;
    Edges edges_ = Edges::grown; ///< of the piece in hand
};

/// Carries the sea on from the end of the ground to the horizon. It comes and goes over some segments.
inline void paint_open_sea(const Frame& frame, const Survey& survey, const Shade& shade, Pen& pen) {
    constexpr int fade = 24;
    const int last = survey.step_at(survey.end());
    const float part =
        limited(static_cast<float>(survey.end() - frame.distance_at(last)) / frame.segment_length(), 0, 1);
    float opacity = 0, level = 0;
    Color color{};
    for (int step = std::max<int>(last - fade, survey.first()); step <= last; ++step) {
        const Cut cut = survey.cut(step, 0);
        for (const std::size_t side : {1U, 0U}) {
            if (cut.contour.point(side, cut.contour.points(side) - 1).height >= cut.contour.sea(side)) continue;
            opacity += (step == last ? part : step == last - fade ? 1 - part : 1) / fade;
            level = cut.slice.segment.height + cut.contour.sea(side);
            color = cut.contour.shape->sides[side].sea.value_or(Sea{}).color;
            break;
        }
    }
    if (opacity <= 0) return;
    const Cut end = survey.cut(survey.end());
    const Rect area = frame.viewport().rect();
    const float shore = end.at({0, level - end.slice.segment.height}).y;
    const float top = std::max<float>(snap(frame.horizon_y()), area.top),
                bottom = std::min<float>(snap(shore) + 2, survey.skyline());
    if (top < bottom && shore > frame.horizon_y())
        pen.fill({top, bottom, area.left, area.right, area.left, area.right},
                 faded(shade(color, shade.ambient, shade.fog(end.slice.distance)), smoothstep(1.001f * opacity)));
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_LAND_HPP

// pseudo3d/mesh/rims.hpp: draws an image that has no padding, or was trimmed or rotated. Part of mesh.hpp.
//
// In the rim of a region, which is its outer half texel, a bilinear filter would read the neighbours. Clamping u and
// v at the corners of a shape prevents that, but stretches all the texels in between. So the shape is cut where the
// rim begins, and each piece is clamped on its own. That gives the picture of a texture that clamps at its edges.
//
// The margins of a trimmed image are not in the texture at all, so the parts of a shape that show them are cut off.

#ifndef PSEUDO3D_MESH_RIMS_HPP
#define PSEUDO3D_MESH_RIMS_HPP

#include "../detail/kernels.hpp"
#include "../shapes.hpp"
#include "catalog.hpp"

namespace pseudo3d::mesh_detail {

/// As snap(), and quicker, for a place that is known to be finite.
[[nodiscard]] inline float whole(float place) {
    return static_cast<float>(pixel_from(std::min<float>(std::max<float>(place, -1e6f), 1e6f)));
}

/// A range of pixels along one axis of a blit, and the u or v at its ends. It is empty unless from < to.
struct Slice {
    float from = 0, to = 0;
    float first = 0, last = 0;
    bool thin = false; ///< it shows less than a texel
};

using Slices = std::array<Slice, 3>;

/// Cuts the whole pixels `from` to `to` into a rim, the inside and the other rim. `first` and `last` are the fractions
/// of the region at those two ends. The cuts lie on whole pixels too, so that no renderer shows a crack.
[[nodiscard]] inline Slices sliced(const Axis& axis, float from, float to, float first, float last) {
    const float pixels = to - from, start = first * axis.size, end = last * axis.size;
    const float rate = std::max<float>(std::abs(end - start) / pixels, 1e-12f); // in texels a pixel
    const auto rim = [&](float texels) { return static_cast<float>(round_up(limited(texels / rate, 0, pixels))); };
    const float head = rim(0.5f - (start <= end ? start : axis.size - start));
    const float tail = std::min<float>(rim(0.5f - (start <= end ? axis.size - end : end)), pixels - head);
    const auto at = [&](float pixel) { return axis.at(mix(start, end, pixel / pixels)); };
    const float in_head = at(head / 2), in_tail = at(pixels - tail / 2);
    return {{{from, from + head, in_head, in_head, true},
             {from + head, to - tail, at(head), at(pixels - tail), (pixels - head - tail) * rate < 1.01f},
             {to - tail, to, in_tail, in_tail, true}}};
}

/// The pixels of `all` whose centres are in no margin. It has fractions of the image, and they have those of the
/// region.
[[nodiscard]] inline Slice without_margins(const Axis& axis, const Slice& all) {
    const float pixels = all.to - all.from, start = axis.texel_of(all.first), end = axis.texel_of(all.last);
    const float rate = std::max<float>(std::abs(end - start) / pixels, 1e-12f);
    const auto margin = [&](float size, float texels) { return size > 0 ? limited(texels / rate, 0, pixels) : 0; };
    const float low = margin(axis.before, -std::min<float>(start, end));
    const float high = margin(axis.after, std::max<float>(start, end) - axis.size);
    const float head = whole(start <= end ? low : high), tail = whole(pixels - (start <= end ? high : low));
    const auto at = [&](float pixel) { return mix(start, end, pixel / pixels) / axis.size; };
    return {all.from + head, all.from + tail, at(head), at(tail)};
}

/// The slices that draw one axis of a blit. `all` has whole pixels, and fractions of the stored image.
[[nodiscard]] PSEUDO3D_STEP inline Slices slices_of(const Axis& axis, bool padded, Slice all) {
    if (axis.trimmed()) all = without_margins(axis, all);
    if (all.from >= all.to) return {};
    if (!padded) return sliced(axis, all.from, all.to, all.first, all.last);
    const auto [first, last] = axis.ends(all.first, all.last, all.to - all.from);
    return {Slice{all.from, all.to, first, last}};
}

/// The quad where two slices meet.
[[nodiscard]] inline Patch quad_of(const Slice& across, const Slice& down, Color tint) {
    // SDL's software renderer leaves the texture off an exact rectangle that shows less than a texel. Moving one
    // corner by this much makes it draw two triangles instead, over the same pixels.
    constexpr float nudge = 1.0f / 256;
    return {Corner{across.from + (across.thin ? nudge : 0), down.from + (down.thin ? nudge : 0), across.first,
                   down.first, tint},
            Corner{across.from, down.to, across.first, down.last, tint},
            Corner{across.to, down.to, across.last, down.last, tint},
            Corner{across.to, down.from, across.last, down.first, tint}};
}

/// As quad_of(), for a rotated image: `across` has the v of the texture, and `down` its u.
[[nodiscard]] inline Patch rotated_quad_of(const Slice& across, const Slice& down, Color tint) {
    // It is nudged as a thin one is, since SDL's software renderer takes the texture of an exact rectangle to be
    // upright.
    Patch quad = quad_of({across.from, across.to, across.first, across.last, true}, down, tint);
    for (Corner& corner : quad) std::swap(corner.u, corner.v);
    return quad;
}

/// A convex part of a triangle, whose u and v are in texels from the corner of the region.
struct Piece {
    std::array<Corner, 8> corners{}; ///< each of four cuts adds one at most
    std::size_t count = 0;

    void add(const Corner& corner) {
        if (count == corners.size()) return;
        corners[count] = corner;
        ++count;
    }
};

/// The place between two corners where `axis` is `limit`. It is below that at `low`, and above it at `high`.
[[nodiscard]] inline Corner corner_at(const Corner& low, const Corner& high, float Corner::* axis, float limit) {
    const float t = (limit - low.*axis) / std::max<float>(high.*axis - low.*axis, 1e-30f);
    const auto between = [t](float a, float b) {
        return std::clamp(mix(a, b, t), std::min<float>(a, b), std::max<float>(a, b));
    };
    Corner corner{between(low.x, high.x), between(low.y, high.y), between(low.u, high.u), between(low.v, high.v),
                  mix(low.color, high.color, t)};
    corner.*axis = limit;
    return corner;
}

/// The parts of `piece` where `axis` is below `limit` and above it. An edge is cut at the same point whichever way it
/// runs, so the pieces on its two sides leave no crack.
[[nodiscard]] inline std::array<Piece, 2> split(const Piece& piece, float Corner::* axis, float limit) {
    std::array<Piece, 2> parts{};
    auto& [below, above] = parts;
    for (std::size_t i = 0; i < piece.count; ++i) {
        const Corner &here = piece.corners[i], &next = piece.corners[i + 1 == piece.count ? 0 : i + 1];
        if (here.*axis <= limit) below.add(here);
        if (here.*axis >= limit) above.add(here);
        const Corner &low = here.*axis < next.*axis ? here : next, &high = here.*axis < next.*axis ? next : here;
        if (low.*axis >= limit || high.*axis <= limit) continue;
        const Corner crossing = corner_at(low, high, axis, limit);
        below.add(crossing);
        above.add(crossing);
    }
    const auto under = [&](const Corner& corner) { return corner.*axis < limit; };
    // A piece that lies along the limit must not be drawn twice.
    if (std::none_of(piece.corners.data(), piece.corners.data() + piece.count, under)) below.count = 0;
    return parts;
}

/// Cuts `piece` into a rim, the inside and the other rim of a region that is `size` texels long on `axis`.
[[nodiscard]] inline std::array<Piece, 3> sliced(const Piece& piece, float Corner::* axis, float size) {
    const auto [head, rest] = split(piece, axis, 0.5f);
    const auto [inside, tail] = split(rest, axis, size - 0.5f);
    return {head, inside, tail};
}

/// The part of `piece` that is in neither margin of `axis`, along which its corners have `place`.
[[nodiscard]] inline Piece without_margins(Piece piece, float Corner::* place, const Axis& axis) {
    if (axis.before > 0) piece = split(piece, place, 0)[1];
    if (axis.after > 0) piece = split(piece, place, axis.size)[0];
    return piece;
}

/// Whether `patch` shows any of the margins of `copy`, or of a rim that has no padding.
[[nodiscard]] inline bool needs_cutting(const Patch& patch, const Copy& copy) {
    const auto outside = [rim = copy.padded ? 0 : 0.5f](float fraction, const Axis& axis) {
        const float texel = axis.texel_of(fraction);
        return std::min<float>(texel, axis.size - texel) < rim;
    };
    return std::any_of(patch.begin(), patch.end(),
                       [&](const Corner& at) { return outside(at.u, copy.u) || outside(at.v, copy.v); });
}

/// Calls `visit` with patches that tile `patch` but for the margins, none of which reaches across the edge of a rim
/// that has no padding. The u and v of `patch` are fractions of the stored image, and theirs are fractions of the
/// texture.
template <std::invocable<const Patch&> Visit>
void for_each_piece(const Patch& patch, const Copy& copy, Visit visit) {
    const auto in_texels = [&](const Corner& at) {
        return Corner{at.x, at.y, copy.u.texel_of(at.u), copy.v.texel_of(at.v), at.color};
    };
    const auto fan = [&](const Piece& piece) {
        const auto corner = [&](std::size_t i) {
            const Corner& at = piece.corners[std::min<std::size_t>(i, piece.count - 1)];
            return Corner{at.x, at.y, copy.u.at(at.u), copy.v.at(at.v), at.color};
        };
        for (std::size_t i = 1; i + 1 < piece.count; i += 2)
            visit(Patch{corner(0), corner(i), corner(i + 1), corner(i + 2)});
    };
    for (std::size_t second = 1; second <= 2; ++second) {
        const Piece triangle{{in_texels(patch[0]), in_texels(patch[second]), in_texels(patch[second + 1])}, 3};
        const Piece kept = without_margins(without_margins(triangle, &Corner::u, copy.u), &Corner::v, copy.v);
        if (copy.padded) {
            fan(kept);
            continue;
        }
        for (const Piece& column : sliced(kept, &Corner::u, copy.u.size))
            for (const Piece& cell : sliced(column, &Corner::v, copy.v.size)) fan(cell);
    }
}

} // namespace pseudo3d::mesh_detail

#endif // PSEUDO3D_MESH_RIMS_HPP

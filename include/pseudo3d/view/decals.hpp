// Internal to view.hpp and walls.hpp: things that lie on the ground for one frame, such as shadows and pools of light.
//
// They are gathered first, as patches. Each is painted once the ground under it has been, before whatever is nearer.

#ifndef PSEUDO3D_VIEW_DECALS_HPP
#define PSEUDO3D_VIEW_DECALS_HPP

#include "pen.hpp"
#include "survey.hpp"

namespace pseudo3d::detail {

struct Decal {
    Patch patch{};
    std::optional<int> id{};
    float distance = 0; ///< of its near end
    float x = 0;        ///< in the world
    bool painted = false;
};

/// A Pen that keeps the patches that it is given, and nothing else. It refers to the vectors, and empties them.
class Decals final : public Pen {
public:
    float distance = 0, x = 0; ///< as in Decal, for the patches that come next

    Decals(std::vector<Decal>& kept, std::vector<Rank>& order) : Pen{{}, true, false}, kept_{kept}, order_{order} {
        kept.clear();
        order.clear();
    }

    /// Call it after the last patch.
    void sort(const Survey& survey) {
        for (std::size_t i = 0; i < kept_.size(); ++i) order_.push_back({-kept_[i].distance, i});
        if (survey.shaped()) detail::sort(order_);
    }

    /// Paints those that lie at `nearest` or beyond. With `outside`, it leaves those inside that span of x for later.
    void paint_beyond(float nearest, const Survey& survey, Pen& pen, std::optional<Span> outside = {}) {
        const Rect area = pen.rotation.upright().rect();
        for (std::size_t i = next_; i < order_.size() && -order_[i].key >= nearest; ++i) {
            if (!outside) next_ = i + 1;
            Decal& decal = kept_[order_[i].index];
            if (decal.painted || (outside && within(decal.x, outside->left, outside->right))) continue;
            decal.painted = true;
            const int step = survey.step_at(decal.distance);
            const float crest = survey.shaped(step) ? survey.level_top() : survey.clip_y(step);
            const bool cut = bounds_of(decal.patch).bottom > crest + 0.5f;
            pen.draw(decal.id, decal.patch, {area.left, area.top, area.right, cut ? snap(crest) : area.bottom});
        }
    }

private:
    void send(const Patch& patch, const std::optional<int>& id) override { kept_.push_back({patch, id, distance, x}); }
    void send(const std::array<Point, 4>& points, Color color) override { send(patch_of(points, color), {}); }
    void send(const Trapezoid& /*shape*/, Color /*color*/) override {}
    void send(const Blit& /*blit*/) override {}
    void send(Outline& /*outline*/, Color /*color*/, const Rect& /*clip*/) override {}

    std::vector<Decal>& kept_;
    std::vector<Rank>& order_; ///< far to near
    std::size_t next_ = 0;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_DECALS_HPP

// Part of world.hpp: marks that are laid on the ground during play, such as skids and oil.

#ifndef PSEUDO3D_WORLD_MARKS_HPP
#define PSEUDO3D_WORLD_MARKS_HPP

#include "way.hpp"

namespace pseudo3d {

/// A line on the ground, or an image stretched along one. It follows hills, banks and slopes.
struct Mark {
    Position from{}, to{}; ///< their lifts are not used; what lies more than 64 segments from the first is left out
    float width = 90;      ///< in world units
    Color color{16, 16, 22, 120}; ///< its opacity lets the ground show through
    std::optional<int> id{};      ///< an image, tinted by `color`, with its top toward the greater z
};

/// The latest marks. They stay on their stage, so that they show on the next lap, and to a player who came another way.
class Marks {
public:
    /// It holds `capacity` marks, kept between 1 and 65,536, and then forgets the oldest.
    explicit Marks(int capacity = 1024) : capacity_{static_cast<std::size_t>(std::clamp(capacity, 1, 65'536))} {}

    /// Lays a mark whose z are on `way`. It ignores one with a number that is out of range, or with no length. Only
    /// the first call allocates.
    void add(const Way& way, Mark mark) {
        const auto sound = [](const Position& at) {
            return within(at.z, -1e15, 1e15) && within(at.offset, -max_offset, max_offset);
        };
        if (!sound(mark.from) || !sound(mark.to) || !within(mark.width, 0, max_size) || mark.from.z == mark.to.z)
            return;
        const double reach = longest * way.segment_length();
        mark.to.z = std::clamp(mark.to.z, mark.from.z - reach, mark.from.z + reach);
        if (mark.to.z < mark.from.z) std::swap(mark.from, mark.to);
        const detail::Pass& pass = detail::WayAccess::pass_at(way, mark.from.z);
        for (Position* end : {&mark.from, &mark.to}) {
            // The centre line of a junction depends on the branch that is taken, and its carriageways do not.
            const Segment road = segment_at(way, end->z);
            const float x = road.x_at(end->offset, end->anchor);
            end->anchor = detail::nearer_carriageway(road, x);
            end->offset = (x - road.x_at(0, end->anchor)) / road.half_width;
            end->z -= pass.from;
        }
        reserve();
        if (laid_.size() < capacity_) return laid_.push_back({mark, pass.key});
        laid_[oldest_] = {mark, pass.key};
        oldest_ = (oldest_ + 1) % capacity_;
    }

    /// Allocates now, so that add() never does.
    void reserve() { laid_.reserve(capacity_); }

    void clear() {
        laid_.clear();
        oldest_ = 0;
    }

    [[nodiscard]] std::size_t size() const { return laid_.size(); }

    /// Calls `visit(mark)` for each that reaches between two z of `way`, with its own z on that way.
    template <std::invocable<const Mark&> Visit>
    void for_each(const Way& way, double from, double to, Visit visit) const {
        if (laid_.empty()) return;
        for (const detail::Pass& pass : detail::WayAccess::between(way, from - longest * way.segment_length(), to)) {
            for (std::size_t i = 0; i < laid_.size(); ++i) {
                const Laid& laid = laid_[oldest_ + i < laid_.size() ? oldest_ + i : oldest_ + i - laid_.size()];
                if (laid.part != pass.key || pass.from + laid.mark.to.z <= from || pass.from + laid.mark.from.z >= to)
                    continue;
                Mark mark = laid.mark;
                mark.from.z += pass.from;
                mark.to.z += pass.from;
                visit(static_cast<const Mark&>(mark));
            }
        }
    }

private:
    static constexpr double longest = 64; ///< in segments

    struct Laid {
        Mark mark;              ///< its z count from the start of its part of the road
        std::uint64_t part = 0; ///< as Pass::key
    };

    std::size_t capacity_, oldest_ = 0;
    std::vector<Laid> laid_;
};

} // namespace pseudo3d

#endif // PSEUDO3D_WORLD_MARKS_HPP

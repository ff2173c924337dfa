// Internal to walls.hpp: finds which of many stretches of z reach into a range.

#ifndef PSEUDO3D_DETAIL_INTERVALS_HPP
#define PSEUDO3D_DETAIL_INTERVALS_HPP

#include "../road.hpp"

namespace pseudo3d::detail {

/// A search tree that lies in an array sorted by `from`, with the root of each range in its middle.
class Intervals {
public:
    struct Interval {
        double from = 0, to = 0;
        std::size_t index = 0; ///< among the items given
        double reach = 0;      ///< the greatest `to` under this root
    };

    Intervals() = default;

    /// Each item has a `from` and a `to`.
    template <class Item>
    explicit Intervals(const std::vector<Item>& items) {
        all_.reserve(items.size());
        for (const Item& item : items) all_.push_back({item.from, item.to, all_.size()});
        std::sort(all_.begin(), all_.end(),
                  [](auto& a, auto& b) { return a.from != b.from ? a.from < b.from : a.index < b.index; });
        find_reach(0, all_.size());
    }

    /// Visits each that touches `low` to `high`, in order of `from`.
    template <std::invocable<const Interval&> Visit>
    void for_each(double low, double high, const Visit& visit) const {
        search(0, all_.size(), low, high, visit);
    }

private:
    double find_reach(std::size_t first, std::size_t end) { // NOLINT(misc-no-recursion): each level halves the range
        if (first == end) return -1e300;
        const std::size_t root = (first + end) / 2;
        all_[root].reach = std::max<double>({all_[root].to, find_reach(first, root), find_reach(root + 1, end)});
        return all_[root].reach;
    }

    template <class Visit> // NOLINTNEXTLINE(misc-no-recursion): each level halves the range
    void search(std::size_t first, std::size_t end, double low, double high, const Visit& visit) const {
        while (first < end) {
            const std::size_t root = (first + end) / 2;
            if (all_[root].reach < low) return;
            search(first, root, low, high, visit);
            if (all_[root].from > high) return;
            if (all_[root].to >= low) visit(all_[root]);
            first = root + 1;
        }
    }

    std::vector<Interval> all_;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_DETAIL_INTERVALS_HPP

// Internal: a stable sort. Some standard libraries warn about their own.

#ifndef PSEUDO3D_DETAIL_SORTED_HPP
#define PSEUDO3D_DETAIL_SORTED_HPP

#include "../road.hpp"

namespace pseudo3d::detail {

/// `items` from the least `key` to the greatest. Those with one key keep their order.
template <class Item, std::invocable<const Item&> Key>
[[nodiscard]] std::vector<Item> sorted(const std::vector<Item>& items, Key key) {
    std::vector<Rank> order;
    order.reserve(items.size());
    for (const Item& item : items) order.push_back({static_cast<double>(key(item)), order.size()});
    sort(order);
    std::vector<Item> result;
    result.reserve(items.size());
    for (const Rank& rank : order) result.push_back(items[rank.index]);
    return result;
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_DETAIL_SORTED_HPP

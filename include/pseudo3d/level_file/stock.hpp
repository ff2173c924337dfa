// Part of level_file.hpp: how a file's images get their ids, and what they start from.

#ifndef PSEUDO3D_LEVEL_FILE_STOCK_HPP
#define PSEUDO3D_LEVEL_FILE_STOCK_HPP

#include "../world/level.hpp"

#include <set>

namespace pseudo3d {

inline constexpr int level_file_version = 1;

/// Images that have a file and no `id` are numbered from here, in order of name. Keep a game's own ids below it.
inline constexpr int first_file_id = 1'000'000;

/// A game's own images, which a level can use by name with no entry of its own. Only those that it names join it.
using Stock = std::map<std::string, Image, std::less<>>;

namespace detail {

/// What an image is before its keys are read.
[[nodiscard]] inline Image default_image(std::string_view name, bool has_file, const Stock& stock) {
    if (has_file) return {.width = 0, .height = 0};
    const auto found = stock.find(name);
    return found == stock.end() ? Image{} : found->second;
}

/// Hands out ids in order, from first_file_id on.
class IdSource {
public:
    void reserve(int id) { taken_.insert(id); }

    int next() {
        while (taken_.contains(next_)) ++next_;
        return next_++;
    }

private:
    std::set<int> taken_;
    int next_ = first_file_id;
};

} // namespace detail
} // namespace pseudo3d

#endif // PSEUDO3D_LEVEL_FILE_STOCK_HPP

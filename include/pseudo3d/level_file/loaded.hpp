// Part of level_file.hpp: what every reader gives, and the limits that they share.

#ifndef PSEUDO3D_LEVEL_FILE_LOADED_HPP
#define PSEUDO3D_LEVEL_FILE_LOADED_HPP

#include "../road.hpp"

namespace pseudo3d {

inline constexpr int max_file_bytes = 16'777'216; ///< in a level, a sprite sheet's data or a centre line
inline constexpr int max_file_values = 2'000'000; ///< numbers, texts, lists and objects in one file
inline constexpr int max_file_depth = 32;         ///< lists and objects inside one another
inline constexpr int max_file_errors = 100;       ///< a reader stops listing them here, and says so

/// What was read from a file. The value is whole only if there are no errors.
template <class T>
struct Loaded {
    T value{};                         ///< as much as could be read
    std::vector<std::string> errors{}; ///< each names a place, and says what is wrong there

    /// All the errors, one to a line; empty if there are none.
    [[nodiscard]] std::string error() const {
        std::string lines;
        for (const std::string& each : errors) lines.append(lines.empty() ? "" : "\n").append(each);
        return lines;
    }
};

namespace detail {

/// Adds `fault` at `place`, up to max_file_errors.
inline void report(std::vector<std::string>& errors, std::string_view place, std::string_view fault) {
    if (std::ssize(errors) < max_file_errors) errors.push_back(std::string{place}.append(": ").append(fault));
    if (std::ssize(errors) == max_file_errors) errors.emplace_back("there may be more errors than these");
}

/// Why a file cannot be read at all; empty if it may be.
[[nodiscard]] inline std::string unreadable(std::string_view text) {
    if (text.size() > max_file_bytes)
        return "the file has " + std::to_string(text.size()) + " bytes; allowed: " + std::to_string(max_file_bytes);
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) return "the file is in UTF-16; save it as UTF-8";
    return {};
}

/// Whether two words differ only in the case of ASCII letters.
[[nodiscard]] inline bool same_word(std::string_view one, std::string_view other) {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return one.size() == other.size() &&
           std::equal(one.begin(), one.end(), other.begin(), [&](char a, char b) { return lower(a) == lower(b); });
}

} // namespace detail
} // namespace pseudo3d

#endif // PSEUDO3D_LEVEL_FILE_LOADED_HPP

// Internal to level_file.hpp: bytes as text, in the base64 of RFC 4648.

#ifndef PSEUDO3D_LEVEL_FILE_BASE64_HPP
#define PSEUDO3D_LEVEL_FILE_BASE64_HPP

#include "../road.hpp"

namespace pseudo3d::detail {

inline constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

[[nodiscard]] inline std::string to_base64(std::string_view bytes) {
    std::string text;
    for (std::size_t first = 0; first < bytes.size(); first += 3) {
        const std::string_view group = bytes.substr(first, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i)
            bits = bits << 8U | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
        for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? base64_digits[bits >> (18 - 6 * i) & 63U] : '=';
    }
    return text;
}

/// Nothing if `text` is not base64. The padding may be left out.
[[nodiscard]] inline std::optional<std::string> from_base64(std::string_view text) {
    text = text.substr(0, text.find_last_not_of('=') + 1);
    if (text.size() % 4 == 1) return {};
    std::string bytes;
    std::uint32_t bits = 0, held = 0;
    for (const char digit : text) {
        const std::size_t value = base64_digits.find(digit);
        if (value == std::string_view::npos) return {};
        bits = bits << 6U | static_cast<std::uint32_t>(value);
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes += static_cast<char>(bits >> held & 255U);
    }
    return bytes;
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_LEVEL_FILE_BASE64_HPP

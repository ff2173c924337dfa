// Never built with -ffast-math, so that the bad numbers arrive as they are.
#include "input.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <stdexcept>

namespace fuzz {

using Real = std::numeric_limits<double>;
const std::array<double, 9> bad_numbers{
    Real::quiet_NaN(), Real::infinity(), -Real::infinity(), 0, -1, Real::denorm_min(), 1e14,
    Real::max(),       Real::lowest()};

Input::Input(std::span<const std::uint8_t> bytes) : bytes_{bytes} {
    state_ = byte();
    wild_ = state_ >= 128;
}

int Input::below(int count) {
    state_ = state_ * 6'364'136'223'846'793'005U + 1'442'695'040'888'963'407U;
    if (bytes_.empty()) return static_cast<int>(state_ >> 40U) % count;
    const int next = bytes_.front();
    bytes_ = bytes_.subspan(1);
    return next % count;
}

Input Input::aside() {
    Input other{{}};
    other.state_ = ~state_;
    for (const std::uint8_t next : bytes_.first(std::min<std::size_t>(bytes_.size(), 8)))
        other.state_ = other.state_ * 257 + next;
    other.wild_ = wild_;
    if (spoil) other.spoil = std::ref(spoil);
    return other;
}

Input Input::tame() {
    Input other{{}};
    const std::uint8_t seed = byte();
    other.state_ = state_ ^ seed;
    other.wild_ = false;
    return other;
}

double Input::offer(double value, const Origin& origin) const {
    if (spoil) spoil(origin, value);
    return value;
}

std::string_view Input::text() {
    const auto size = static_cast<std::size_t>(std::ranges::find(bytes_, 0) - bytes_.begin());
    const std::string_view found{reinterpret_cast<const char*>(bytes_.data()), size};
    bytes_ = bytes_.subspan(std::min(size + 1, bytes_.size()));
    return found;
}

double Input::real(Range usual, Range allowed, Site site) {
    constexpr int usual_kinds = 224;
    const int kind = below(!bytes_.empty() ? 256 : wild_ ? 255 : usual_kinds), fine = below(256);
    const double sign = kind % 2 == 0 ? 1 : -1;
    double value = usual.low + (usual.high - usual.low) * (kind + fine / 255.0) / usual_kinds;
    if (kind >= usual_kinds) value = sign * std::exp2((fine - 96) * (kind < 250 ? 0.33 : 1.6));
    if (kind == usual_kinds) value = 0;
    value = std::fmin(std::fmax(value, allowed.low), allowed.high);
    if (kind == 255) value = bad_numbers[static_cast<std::size_t>(fine) % bad_numbers.size()];
    return offer(value, {site, allowed});
}

float Input::number(Range usual, Range allowed, Site site) { return to_float(real(usual, allowed, site)); }

int Input::whole(Range usual, Range allowed, Site site) { return to_int(real(usual, allowed, site)); }

float to_float(double value) {
    using Limits = std::numeric_limits<float>;
    if (std::fpclassify(value) == FP_SUBNORMAL) return Limits::denorm_min();
    return static_cast<float>(std::isfinite(value) ? std::clamp<double>(value, Limits::lowest(), Limits::max())
                                                   : value);
}

int to_int(double value) {
    using Limits = std::numeric_limits<int>;
    return std::isnan(value) ? Limits::min()
                             : static_cast<int>(std::clamp<double>(std::round(value), Limits::min(), Limits::max()));
}

void require(bool kept, const char* promise, Site site) {
    if (kept) return;
    std::fprintf(stderr, "%s:%u: broken promise: %s\n", site.file_name(), site.line(), promise);
    std::abort();
}

bool made(const std::string& error, const std::function<void()>& make, Site site) {
    std::string refusal;
    try {
        make();
    } catch (const std::invalid_argument& fault) {
        refusal = fault.what();
    }
    if (refusal != error) std::fprintf(stderr, "foretold: '%s'\nrefused:  '%s'\n", error.c_str(), refusal.c_str());
    require(refusal == error, "what is refused is foretold, in the same words", site);
    return error.empty();
}

} // namespace fuzz

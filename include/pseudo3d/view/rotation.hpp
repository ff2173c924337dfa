// Internal to view.hpp and walls.hpp: the camera's roll, as a turn of the finished picture.

#ifndef PSEUDO3D_VIEW_ROTATION_HPP
#define PSEUDO3D_VIEW_ROTATION_HPP

#include "../road.hpp"

namespace pseudo3d::detail {

/// Turns an upright picture anticlockwise about the middle of a viewport.
class Rotation {
public:
    Rotation() = default;

    /// It does not turn at all if the upright picture would need more than max_pixels on a side.
    Rotation(float angle, const Viewport& viewport) : screen_{viewport.rect()}, upright_{viewport} {
        if (angle == 0) return;
        angle = std::remainder(limited(angle, -1e9f, 1e9f), 360.0f);
        const float cosine = std::cos(radians(angle)), sine = std::sin(radians(angle));
        const auto margin = [&](float side, float other) {
            return round_up((std::abs(cosine) * side + std::abs(sine) * other - side) / 2 + 0.5f);
        };
        const int x = margin(screen_.width(), screen_.height()), y = margin(screen_.height(), screen_.width());
        const Viewport needed{viewport.width + 2 * x, viewport.height + 2 * y, viewport.x - x, viewport.y - y};
        if (std::abs(angle) < 0.005f || !needed.valid()) return;
        angle_ = angle;
        cosine_ = std::abs(cosine) < 1e-6f ? 1e-6f : cosine;
        sine_ = std::abs(sine) < 1e-6f ? 1e-6f : sine;
        upright_ = needed;
        slopes_ = {-sine_ / cosine_, cosine_ / sine_};
        // A hair more than the screen, so that what is cut to a chord ends exactly on its edge once it is clamped.
        const float wide = screen_.width() / 2 + 1.0f / 32, tall = screen_.height() / 2 + 1.0f / 32;
        reaches_ = {wide / std::abs(cosine_), tall / std::abs(sine_)};
        const float across = std::abs(wide * sine_), down = std::abs(tall * cosine_);
        corners_ = {across + down, std::abs(across - down)};
    }

    [[nodiscard]] bool turns() const { return angle_ != 0; }
    [[nodiscard]] float angle() const { return angle_; }
    [[nodiscard]] const Rect& screen() const { return screen_; }
    /// The part of the upright picture that is needed to fill the screen.
    [[nodiscard]] const Viewport& upright() const { return upright_; }
    /// The width of a pixel of the screen in the upright picture.
    [[nodiscard]] float pixel() const { return std::abs(cosine_) + std::abs(sine_); }

    [[nodiscard]] Point operator()(Point at) const {
        const float x = at.x - middle_.x, y = at.y - middle_.y;
        return {middle_.x + cosine_ * x + sine_ * y, middle_.y + cosine_ * y - sine_ * x};
    }

    /// What the screen shows of row `y` of the upright picture. Its left is past its right if that is nothing.
    [[nodiscard]] Span chord(float y) const {
        const float one = (y - middle_.y) * slopes_[0], other = (y - middle_.y) * slopes_[1];
        return {middle_.x + std::max<float>(one - reaches_[0], other - reaches_[1]),
                middle_.x + std::min<float>(one + reaches_[0], other + reaches_[1])};
    }

    /// Whether a corner of the screen lies between two rows of the upright picture, so that chord() bends there.
    [[nodiscard]] bool has_corner(float top, float bottom) const {
        const float middle = std::abs((top + bottom) / 2 - middle_.y), half = (bottom - top) / 2;
        return std::min<float>(std::abs(middle - corners_[0]), std::abs(middle - corners_[1])) < half;
    }

private:
    Rect screen_{};
    Viewport upright_{};
    Point middle_{(screen_.left + screen_.right) / 2, (screen_.top + screen_.bottom) / 2};
    float angle_ = 0, cosine_ = 1, sine_ = 0;
    // In the upright picture, the screen is where two slanted bands cross.
    std::array<float, 2> slopes_{}, reaches_{}; ///< the x that each moves in a row, and half its width
    std::array<float, 2> corners_{};            ///< how far the corners are above and below the middle
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_ROTATION_HPP

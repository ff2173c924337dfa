// Painters that hold each call to the Painter contract, and hand it on to a Canvas and a Mesh.
#pragma once

#include "input.hpp"

#include <pseudo3d/shapes.hpp>

namespace p3 = pseudo3d;

namespace fuzz {

inline constexpr int image_count = 4; ///< their ids start at 0

p3::Color color(Input& in);

/// Of at most 16,384 pixels in all if it is valid, so that painting is quick.
p3::Viewport viewport(Input& in);

/// Has the two required operations. Its pixels are allocated exactly, so a sanitizer sees any stray write.
/// Only one lives at a time.
class Screen {
public:
    /// Every call must lie inside `area`. With none, the calls go to the Canvas and the Mesh unchecked.
    Screen(Input& in, const p3::Viewport& size, std::optional<p3::Rect> area);
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    /// Checks what the Mesh has gathered.
    ~Screen();

    void fill(const p3::Trapezoid& shape, p3::Color color);
    void draw(const p3::Blit& blit);

    /// Blanks the Canvas and the Mesh, and returns a digest of what they held.
    std::uint64_t take_picture();

protected:
    static void check_mesh();
    void check(const p3::Rect& rect) const;
    void check(const p3::Blit& blit) const;
    void check(const p3::Patch& patch, bool textured) const;
    void check(const p3::Band& band) const;

private:
    std::optional<p3::Rect> area_;
    std::vector<p3::Color> pixels_;
};

/// Has every optional operation too.
class RichScreen : public Screen {
public:
    using Screen::Screen;

    void fill_band(const p3::Band& band);
    void fill_patch(const p3::Patch& patch);
    void draw_patch(int id, const p3::Patch& patch);
    void draw_hazed(const p3::Blit& blit, p3::Color haze);
    void draw_hazed(int id, const p3::Patch& patch, p3::Color haze);
    void draw_columns(std::span<const p3::Blit> blits, p3::Color behind);
    bool draw_repeats(int id, const p3::PatchRow& row, p3::Point spread, p3::Color tint, p3::Color behind);
};

/// The same, and it says that it antialiases, as a Canvas does. The other is painted as a Mesh is.
class SmoothScreen : public RichScreen {
public:
    using RichScreen::RichScreen;
    static constexpr bool antialiases = true;
};

/// Calls `paint` with one kind of screen or the other.
template <class Paint>
void on_screen(Input& in, const p3::Viewport& size, const p3::Rect& area, Paint paint) {
    RichScreen screen{in, size, area};
    in.flag() ? paint(screen) : paint(static_cast<Screen&>(screen));
}

} // namespace fuzz

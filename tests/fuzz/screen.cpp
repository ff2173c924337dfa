#include "screen.hpp"

#include <bit>
#include <pseudo3d/atlas.hpp>
#include <pseudo3d/canvas.hpp>

namespace fuzz {
namespace {

struct BackEnds {
    p3::Color first_target;
    p3::Canvas canvas{{&first_target, 1}, 1, 1};
    p3::Mesh<> mesh;

    BackEnds() {
        constexpr std::array<p3::Texel, image_count> sizes{{{1, 1}, {16, 16}, {37, 5}, {2, 64}}};
        std::array<std::vector<p3::Color>, image_count> pixels;
        std::vector<p3::AtlasImage> images;
        for (std::size_t id = 0; id < sizes.size(); ++id) {
            const auto [width, height] = sizes[id];
            for (int i = 0; i < width * height; ++i)
                pixels[id].push_back(p3::faded({200, 90, 40}, id < 2 ? 1 : static_cast<float>(i / 5 % 3) / 2));
            canvas.set_image(static_cast<int>(id), pixels[id], width, height);
            images.push_back({static_cast<int>(id), pixels[id], width, height});
        }
        images.pop_back();
        mesh.add(p3::pack_atlas(images).sheet);
        mesh.add({.width = 2, .height = 64, .regions = {{image_count - 1, 0, 0, 2, 64}}, .texture = 1});
    }
};

BackEnds back;

bool in_order(const float& low, const float& a, const float& b, const float& high) {
    return p3::within(a, low, high) && p3::within(b, a, high);
}

} // namespace

p3::Color color(Input& in) { return {in.byte(), in.byte(), 90, in.below(4) == 0 ? in.byte() : std::uint8_t{255}}; }

p3::Viewport viewport(Input& in) {
    constexpr Range side{1, p3::max_pixels}, origin{-p3::max_pixels, p3::max_pixels};
    p3::Viewport view{
        .width = in.whole({1, 96}, side),
        .height = in.whole({1, 64}, side),
        .x = in.whole({-1, 1}, origin),
        .y = in.whole({-1, 1}, origin),
    };
    if (view.valid()) view.height = std::min(view.height, std::min(512, p3::max_pixels / view.width));
    return view;
}

Screen::Screen(Input& in, const p3::Viewport& size, std::optional<p3::Rect> area) : area_{area} {
    const int width = size.valid() ? size.width : 1, height = size.valid() ? size.height : 1;
    const int stride = width + in.below(2), count = (height - 1) * stride + width;
    pixels_ = std::vector<p3::Color>(static_cast<std::size_t>(count));
    back.canvas.set_target(pixels_, width, height, stride);
    back.canvas.set_crisp(in.flag());
    back.mesh.clear();
}

Screen::~Screen() { check_mesh(); }

std::uint64_t Screen::take_picture() {
    check_mesh();
    std::uint64_t digest = back.mesh.vertices().size();
    for (p3::Color& pixel : pixels_)
        digest = digest * 1'000'003 + std::bit_cast<std::uint32_t>(std::exchange(pixel, {}));
    back.mesh.clear();
    return digest;
}

void Screen::check_mesh() {
    for (const p3::Corner& at : back.mesh.vertices()) {
        require(p3::is_finite(at.x) && p3::is_finite(at.y), "a mesh's vertices are finite");
        require(p3::within(at.u, 0, 1.000001f) && p3::within(at.v, 0, 1.000001f), "a mesh's u and v are 0 to 1");
    }
}

void Screen::check(const p3::Rect& rect) const {
    if (!area_) return;
    require(in_order(area_->left, rect.left, rect.right, area_->right), "left to right, inside the viewport");
    require(in_order(area_->top, rect.top, rect.bottom, area_->bottom), "top to bottom, inside the viewport");
}

void Screen::check(const p3::Blit& blit) const {
    if (!area_) return;
    check(blit.target);
    const p3::Rect& source = blit.source;
    require(in_order(0, source.left, source.right, 1) && in_order(0, source.top, source.bottom, 1) && !source.empty(),
            "a blit's source is part of its image");
}

void Screen::check(const p3::Patch& patch, bool textured) const {
    for (const p3::Corner& at : patch) {
        check(p3::Rect{at.x, at.y, at.x, at.y});
        require(!area_ || !textured || (p3::within(at.u, 0, 1) && p3::within(at.v, 0, 1)), "u and v are 0 to 1");
    }
}

void Screen::check(const p3::Band& band) const {
    require(band.borders.size() == band.colors.size() + 1, "a band has one more border than colours");
    const p3::Border first = band.borders.front(), last = band.borders.back();
    require(!area_ ||
                (std::max(first.top, first.bottom) == area_->left && std::min(last.top, last.bottom) == area_->right),
            "a band reaches from side to side");
    const auto top = static_cast<float>(band.top), bottom = static_cast<float>(band.bottom);
    for (std::size_t i = 0; i < band.colors.size(); ++i) {
        check(p3::Rect{band.borders[i].top, top, band.borders[i + 1].top, bottom});
        check(p3::Rect{band.borders[i].bottom, top, band.borders[i + 1].bottom, bottom});
    }
}

void Screen::fill(const p3::Trapezoid& shape, p3::Color color) {
    check(p3::Rect{shape.top_left, shape.top, shape.top_right, shape.bottom});
    check(p3::Rect{shape.bottom_left, shape.top, shape.bottom_right, shape.bottom});
    back.canvas.fill(shape, color);
    back.mesh.fill(shape, color);
}

void Screen::draw(const p3::Blit& blit) {
    check(blit);
    back.canvas.draw(blit);
    back.mesh.draw(blit);
}

void RichScreen::fill_band(const p3::Band& band) {
    check(band);
    back.canvas.fill_band(band);
    back.mesh.fill_band(band);
}

void RichScreen::fill_patch(const p3::Patch& patch) {
    check(patch, false);
    back.canvas.fill_patch(patch);
    back.mesh.fill_patch(patch);
}

void RichScreen::draw_patch(int id, const p3::Patch& patch) {
    check(patch, true);
    back.canvas.draw_patch(id, patch);
    back.mesh.draw_patch(id, patch);
}

void RichScreen::draw_hazed(const p3::Blit& blit, p3::Color haze) {
    check(blit);
    back.canvas.draw_hazed(blit, haze);
    back.mesh.draw_hazed(blit, haze);
}

void RichScreen::draw_hazed(int id, const p3::Patch& patch, p3::Color haze) {
    check(patch, true);
    back.canvas.draw_hazed(id, patch, haze);
    back.mesh.draw_hazed(id, patch, haze);
}

void RichScreen::draw_columns(std::span<const p3::Blit> blits, p3::Color behind) {
    for (const p3::Blit& blit : blits) check(blit);
    back.canvas.draw_columns(blits, behind);
}

bool RichScreen::draw_repeats(int id, const p3::PatchRow& row, p3::Point spread, p3::Color tint, p3::Color behind) {
    const auto y = static_cast<float>(row.y);
    check(p3::Rect{static_cast<float>(row.left), y, static_cast<float>(row.right), y + 1});
    return back.canvas.draw_repeats(id, row, spread, tint, behind);
}

} // namespace fuzz

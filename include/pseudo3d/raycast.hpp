// pseudo3d/raycast.hpp: grid walls in first person, on the same Painter as the road.
//
//     Map -> Projector::project(pose) -> Frame -> paint(theme) -> your Painter
//
//     namespace rc = p3::raycast;
//     const rc::Map map{"11111\n"
//                       "1E002\n"
//                       "11111"};
//     rc::Walker walker{map.start()};
//     rc::Projector eye{{.field_of_view = 75}};
//     walker.step(map, {.walk = 1}, 1.0 / 60); // each frame
//     rc::paint(eye.project(map, walker.pose, viewport), rc::Theme{}, painter);
//
// Coordinates. Cell (i, j) covers [i, i+1) x [j, j+1); x points east and y south, as the text reads. Walls are one
// cell high. Headings are in degrees, clockwise from north. The map, cast() and Walker are in raycast/grid.hpp.
//
// Errors. A map and the options are checked once, when built. Calls made each frame never throw, and allocate
// nothing once warm; a bad pose or viewport gives an empty Frame that says why.
//
// Limits. 4,096 cells a side. The view is level, and there is one floor and one ceiling for the whole map.

#ifndef PSEUDO3D_RAYCAST_HPP
#define PSEUDO3D_RAYCAST_HPP

#include "raycast/grid.hpp"
#include "road.hpp"
#include "shapes.hpp"

namespace pseudo3d::raycast {

// ==== Projecting =================================================================================================

/// An image that stands on the map and always faces the viewer. One with a number out of range is left out.
struct Prop {
    double x = 0, y = 0;         ///< on the map, in cells
    float width = 1, height = 1; ///< in cells, up to 1000
    int id = 0;                  ///< which image
    float lift = 0;              ///< of its foot above the floor, -1000 to 1000
    Color tint = white;          ///< multiplies the image's colours
    bool mirrored = false;       ///< left for right
};

struct ProjectorOptions {
    float field_of_view = 60; ///< from side to side, 1 to 170 degrees
    int rays = max_pixels;    ///< 1 to max_pixels, and never more than one for each column; fewer give wider strips
    float eye_height = 0.5f;  ///< above the floor, 0.05 to 0.95
    float range = 1e4f;       ///< how far ahead walls and props are seen, 0.01 to 1,000,000 cells
};

/// Describes the first fault in `options`. Returns an empty string if a Projector will accept them.
[[nodiscard]] inline std::string error_in(const ProjectorOptions& options) {
    Checker checker;
    checker.item("projector").range("field_of_view", options.field_of_view, 1, 170);
    checker.range("rays", options.rays, 1, max_pixels).range("eye_height", options.eye_height, 0.05f, 0.95f);
    checker.range("range", options.range, 0.01f, 1e6);
    return checker.error();
}

/// What one ray saw, through the middle of its columns.
struct Strip {
    Rect rect{};              ///< of the wall: whole columns, and rows that may pass the viewport; no height on a miss
    float depth = 0;          ///< along the view direction, at least 0.001; the range on a miss
    Vector end{};             ///< where the ray stopped
    std::optional<Hit> hit{}; ///< nothing on a miss
    float breadth = 0;        ///< how much of the face the columns span
    float slant = 0; ///< the fraction by which the wall is taller at the right side than in the middle; 0 if wide
};

/// One view, as plain data. A Projector overwrites its own Frame each time, so copy one that you want to keep.
struct Frame {
    std::vector<Strip> strips{};   ///< left to right, filling the viewport
    std::vector<Sprite> sprites{}; ///< far to near; `distance` is the depth, and `index` the place among the props
    Pose pose{};                   ///< from which it is seen
    Viewport viewport{};           ///< which it fills
    Point center{};                ///< the point straight ahead, on the horizon
    float scale = 0;               ///< pixels to a cell, at a depth of 1
    float eye_height = 0;          ///< above the floor, in cells
    std::string_view error{};      ///< why the frame is empty, if it is
};

/// Makes the frames of one view. Keep it from frame to frame, so that its memory is reused.
class Projector {
public:
    Projector() = default;
    /// Throws std::invalid_argument if error_in(options) finds a fault.
    explicit Projector(const ProjectorOptions& options) { set_options(options); }

    /// Changes the options, and may be called each frame. Throws std::invalid_argument if error_in(options) finds a
    /// fault, and keeps the old ones.
    void set_options(const ProjectorOptions& options) {
        refuse(error_in(options));
        options_ = options;
    }

    [[nodiscard]] const ProjectorOptions& options() const& { return options_; }
    [[nodiscard]] ProjectorOptions options() const&& { return options_; }

    /// The view from `pose`, with `props` as its sprites, valid until the next call. A pose or viewport that is not
    /// valid() gives an empty frame that says why.
    const Frame& project(const Map& map, const Pose& pose, const Viewport& viewport,
                         std::span<const Prop> props = {}) & {
        frame_.strips.clear();
        frame_.sprites.clear();
        frame_.error = !pose.valid()       ? "the pose is not finite, or is past max_place"
                       : !viewport.valid() ? "the viewport is empty or too large"
                                           : "";
        if (!frame_.error.empty()) return frame_;
        const Rect area = viewport.rect();
        frame_.pose = pose;
        frame_.viewport = viewport;
        frame_.center = {(area.left + area.right) / 2, (area.top + area.bottom) / 2};
        frame_.scale = area.width() / 2 / std::tan(radians(options_.field_of_view / 2));
        frame_.eye_height = options_.eye_height;
        ahead_ = pose.toward(1);

        const int rays = std::min<int>(options_.rays, viewport.width);
        const auto edge = [&](int i) {
            const int column = i * viewport.width / rays;
            return area.left + static_cast<float>(column);
        };
        for (int i = 0; i < rays; ++i)
            frame_.strips.push_back(strip(map, edge(i), edge(i + 1), rays == viewport.width));

        frame_.sprites.reserve(props.size());
        for (std::size_t i = 0; i < props.size(); ++i) add(props[i], static_cast<int>(i));
        std::sort(frame_.sprites.begin(), frame_.sprites.end(), [](const Sprite& a, const Sprite& b) {
            return a.distance != b.distance ? a.distance > b.distance : a.index < b.index;
        });
        return frame_;
    }

    /// The Frame lives in the Projector, so a temporary one cannot project.
    void project(const Map& map, const Pose& pose, const Viewport& viewport,
                 std::span<const Prop> props = {}) const&& = delete;

private:
    static constexpr float nearest = 0.001f;

    [[nodiscard]] Strip strip(const Map& map, float left, float right, bool fine) const {
        const Vector from{frame_.pose.x, frame_.pose.y};
        const double aside = (double{left + right} / 2 - frame_.center.x) / frame_.scale;
        const Vector ray{ahead_.x - ahead_.y * aside, ahead_.y + ahead_.x * aside};
        const double length = std::sqrt(1 + aside * aside);
        const std::optional<Hit> hit = cast(map, from, ray, options_.range * length);
        const double depth = hit ? std::max<double>(hit->distance / length, nearest) : options_.range;
        const float height = hit ? frame_.scale / static_cast<float>(depth) : 0;
        const float bottom = frame_.center.y + height * options_.eye_height;
        Strip strip{{left, bottom - height, right, bottom},
                    static_cast<float>(depth),
                    {from.x + ray.x * depth, from.y + ray.y * depth},
                    hit};
        if (!hit) return strip;
        const bool sideways = hit->face == Face::east || hit->face == Face::west;
        const double into = sideways ? ray.x : ray.y; // the ray's part across the face
        const double rate = (right - left) / frame_.scale / std::copysign(std::abs(into) + 1e-12, into);
        strip.breadth = static_cast<float>(std::min<double>(depth * std::abs(rate), 1));
        if (fine && depth > nearest)
            strip.slant = static_cast<float>(std::clamp(rate * (sideways ? -ahead_.y : ahead_.x) / 2, -1.0, 1.0));
        return strip;
    }

    void add(const Prop& prop, int index) {
        if (!Pose{prop.x, prop.y}.valid() || !within(prop.lift, -1000, 1000)) return;
        if (!within(prop.width, 1e-6f, 1000) || !within(prop.height, 1e-6f, 1000)) return;
        const Vector to{prop.x - frame_.pose.x, prop.y - frame_.pose.y};
        const auto depth = static_cast<float>(to.x * ahead_.x + to.y * ahead_.y);
        if (depth < nearest || depth > options_.range) return;
        const float scale = frame_.scale / depth, aside = static_cast<float>(to.y * ahead_.x - to.x * ahead_.y);
        if ((std::abs(aside) - prop.width / 2) * scale >= frame_.viewport.rect().width() / 2) return;
        frame_.sprites.push_back({.x = frame_.center.x + aside * scale,
                                  .y = frame_.center.y + (options_.eye_height - prop.lift) * scale,
                                  .width = prop.width * scale,
                                  .height = prop.height * scale,
                                  .clip_y = frame_.center.y + options_.eye_height * scale + 1, // the floor
                                  .id = prop.id,
                                  .distance = depth,
                                  .tint = prop.tint,
                                  .mirrored = prop.mirrored,
                                  .index = index});
    }

    ProjectorOptions options_;
    Frame frame_;
    Vector ahead_;
};

// ==== Painting ===================================================================================================

/// How a wall, the floor or the ceiling looks.
struct Surface {
    Color color{160, 160, 160}; ///< opaque; with an image, it shows only from above and where cells are under 4 pixels
    std::optional<int> image{}; ///< covers one cell or face; fog shows where it is clear or missing
};

struct Theme {
    /// For cell values 1 to 9.
    std::array<Surface, 9> walls{{{{200, 196, 186}},
                                  {{204, 88, 66}},
                                  {{96, 168, 96}},
                                  {{82, 128, 208}},
                                  {{228, 188, 76}},
                                  {{156, 104, 196}},
                                  {{76, 184, 188}},
                                  {{226, 136, 60}},
                                  {{220, 124, 164}}}};
    Surface floor{{104, 96, 88}}, ceiling{{56, 62, 80}}; ///< each covers the whole map
    std::array<float, 4> shades{0.56f, 0.7f, 1, 0.82f};  ///< the light on each Face, 0 to 1
    Color haze{14, 16, 28};                              ///< the colour of fog; opaque
    float fog = 1;                                       ///< the fraction of haze at `fog_depth` and beyond, 0 to 1
    float fog_depth = 24;                                ///< in cells, 0.01 to 1,000,000

    /// The fraction of haze at a depth.
    [[nodiscard]] float fog_at(float depth) const {
        const float clear = 1 - limited(depth / limited(fog_depth, 0.01f, 1e6f), 0, 1);
        return limited(fog, 0, 1) * (1 - clear * clear);
    }

    /// The look of a cell value, or that of the floor if it is not 1 to 9. A temporary Theme gives a copy.
    [[nodiscard]] const Surface& surface(int value) const& {
        return value >= 1 && value <= 9 ? walls[static_cast<std::size_t>(value - 1)] : floor;
    }
    [[nodiscard]] Surface surface(int value) const&& { return surface(value); }
};

/// Optional: takes many narrow blits on whole columns, left to right, and draws each over its target filled with an
/// opaque colour. A software Painter can then write them row by row. Without it, paint() calls fill() and draw().
template <class P>
concept ColumnPainter = Painter<P> && requires(P& painter, std::span<const Blit> blits, Color behind) {
    painter.draw_columns(blits, behind);
};

/// Optional: sets a row to a repeating image, as Canvas::draw_repeats() does, and returns true. If it returns false or
/// is missing, paint() fills the row and draws a patch for each repeat.
template <class P>
concept RepeatPainter = Painter<P> && requires(P& painter, int id, const PatchRow& row, Point spread, Color color) {
    { painter.draw_repeats(id, row, spread, color, color) } -> std::same_as<bool>;
};

} // namespace pseudo3d::raycast

namespace pseudo3d::raycast_detail {

[[nodiscard]] inline Trapezoid upright(const Rect& rect) {
    return {rect.top, rect.bottom, rect.left, rect.right, rect.left, rect.right};
}

/// Part of one row of the floor or the ceiling. It lies at one depth, so its image runs evenly along it.
struct Tiling {
    Rect run{};
    raycast::Vector start{};          ///< the place on the map that the first pixel shows
    raycast::Vector across{}, down{}; ///< its change to the next pixel, and to the next row
    int image = 0;
    Color tint{};

    template <Painter P>
    void paint(Color behind, P& painter) const {
        if constexpr (raycast::RepeatPainter<P>) {
            const PatchRow row{static_cast<int>(run.top),
                               static_cast<int>(run.left),
                               static_cast<int>(run.right),
                               {fraction(start.x - cell_of(start.x)), fraction(start.y - cell_of(start.y))},
                               {static_cast<float>(across.x), static_cast<float>(across.y)}};
            const Point spread{fraction(std::abs(across.x) + std::abs(down.x) / 2),
                               fraction(std::abs(across.y) + std::abs(down.y) / 2)};
            if (painter.draw_repeats(image, row, spread, tint, behind)) return;
        }
        painter.fill(upright(run), behind);
        for (float left = run.left; left < run.right;) left = paint_cell(left, painter);
    }

private:
    static float fraction(double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); }

    [[nodiscard]] raycast::Vector place(float x, float y) const {
        const double right = x - run.left - 0.5, below = y - run.top - 0.5;
        return {start.x + across.x * right + down.x * below, start.y + across.y * right + down.y * below};
    }

    /// Paints from column `left` to where the row leaves that cell, and returns that column.
    template <Painter P>
    float paint_cell(float left, P& painter) const {
        const raycast::Vector first = place(left + 0.5f, run.top + 0.5f);
        const int column = cell_of(first.x), row = cell_of(first.y);
        const auto pixels = [](double inside, double rate) {
            return (rate > 0 ? 1 - inside : inside) / std::max<double>(std::abs(rate), 1e-9);
        };
        const double room = std::min<double>(
            {pixels(first.x - column, across.x), pixels(first.y - row, across.y), run.right - left - 1});
        const float right = left + 1 + static_cast<float>(static_cast<int>(room));
        const auto corner = [&](float x, float y) {
            return Corner{x, y, fraction(place(x, y).x - column), fraction(place(x, y).y - row), tint};
        };
        paint_patch(
            {corner(left, run.top), corner(left, run.bottom), corner(right, run.bottom), corner(right, run.top)}, image,
            run, painter);
        return right;
    }
};

/// Paints the parts of one frame, which is not empty.
template <Painter P>
class Scene {
public:
    using Strip = raycast::Strip;

    Scene(const raycast::Frame& frame, const raycast::Theme& theme, P& painter)
        : frame_{frame}, theme_{theme}, painter_{painter}, area_{frame.viewport.rect()}, ahead_{frame.pose.toward(1)} {}

    /// Paints the floor (side 1) or the ceiling (side -1) where walls leave it open. It sweeps the strips once for
    /// each block of rows, counted from the viewport's edge, and paints a run of a row when a wall closes it.
    void paint_plane(float side) {
        constexpr int block = 1024;
        const int rows = (frame_.viewport.height + (side > 0 ? 1 : 0)) / 2;
        std::array<float, block> starts{};
        for (int first = 0; first < rows; first += block) {
            std::size_t open = 0;
            const auto reach = [&](int count, float x) {
                const auto wanted =
                    static_cast<std::size_t>(std::clamp(count - first, 0, std::min<int>(block, rows - first)));
                for (; open < wanted; ++open) starts[open] = x;
                while (open > wanted) {
                    --open;
                    const auto inward = static_cast<float>(first + static_cast<int>(open));
                    const float top = side > 0 ? area_.bottom - 1 - inward : area_.top + inward;
                    paint_run({starts[open], top, x, top + 1}, side);
                }
            };
            for (const Strip& strip : frame_.strips) reach(open_rows(strip, side), strip.rect.left);
            reach(0, area_.right);
        }
    }

    /// Paints the walls that have no image. Neighbouring strips on one face and in one colour make one polygon.
    void paint_flat_walls() {
        const auto flat = [&](const Strip& strip) { return strip.hit && !theme_.surface(strip.hit->wall).image; };
        for (auto next = frame_.strips.begin(); next != frame_.strips.end();) {
            const Strip& first = *next;
            ++next;
            if (!flat(first)) continue;
            const Color color = color_of(first);
            while (next != frame_.strips.end() && in_line(first, *next) && color_of(*next) == color) ++next;
            const Strip& last = next[-1];
            const auto corner = [&](const Strip& strip, float x, float y, float side) {
                return Point{x, y + (y - frame_.center.y) * strip.slant * side};
            };
            const std::array corners{corner(first, first.rect.left, first.rect.top, -1),
                                     corner(first, first.rect.left, first.rect.bottom, -1),
                                     corner(last, last.rect.right, last.rect.bottom, 1),
                                     corner(last, last.rect.right, last.rect.top, 1)};
            paint_polygon(corners, color, area_, painter_);
        }
    }

    /// Paints the walls that have an image. A blit for each strip keeps the perspective right on any Painter.
    void paint_textured_walls() {
        std::array<Blit, 128> blits{};
        std::size_t count = 0;
        for (const Strip& strip : frame_.strips) {
            const std::optional<int> image = strip.hit ? theme_.surface(strip.hit->wall).image : std::nullopt;
            if (!image || strip.rect.empty()) continue;
            blits[count] = blit_of(strip, *image);
            ++count;
            if (count < blits.size()) continue;
            send(blits);
            count = 0;
        }
        if (count > 0) send(std::span{blits}.first(count));
    }

    /// Draws a sprite once for each run of strips that it stands in front of.
    void paint_prop(Sprite sprite) {
        const float fog = theme_.fog_at(sprite.distance);
        sprite.tint = multiplied(sprite.tint, mix(white, theme_.haze, fog));
        sprite.opacity *= 1 - fog * fog * fog; // a tint can only darken, so the last of the fog is opacity
        const auto before = [&](float x) { return [x](const Strip& strip) { return strip.rect.right <= x; }; };
        const auto hides = [&](const Strip& strip) { return strip.depth < sprite.distance; };
        auto next =
            std::partition_point(frame_.strips.begin(), frame_.strips.end(), before(sprite.x - sprite.width / 2));
        auto end = std::partition_point(next, frame_.strips.end(), before(sprite.x + sprite.width / 2));
        if (end != frame_.strips.end()) ++end;
        for (next = std::find_if_not(next, end, hides); next != end; next = std::find_if_not(next, end, hides)) {
            const float left = next->rect.left;
            next = std::find_if(next, end, hides);
            paint_sprite(sprite, {left, area_.top, next[-1].rect.right, area_.bottom}, painter_);
        }
    }

private:
    /// How many rows, from the viewport's edge, the wall does not cover in full.
    [[nodiscard]] int open_rows(const Strip& strip, float side) const {
        const auto reach = [&](float y) { return std::abs(y - frame_.center.y) * (1 - std::abs(strip.slant)) - 0.01f; };
        if (reach(strip.rect.top) < 0.5f) return max_pixels; // the horizon may run through a row
        return round_up(std::max<float>(area_.height() / 2 - reach(side > 0 ? strip.rect.bottom : strip.rect.top), 0));
    }

    void paint_run(const Rect& run, float side) {
        const raycast::Surface& surface = side > 0 ? theme_.floor : theme_.ceiling;
        const float drop = frame_.scale * (side > 0 ? frame_.eye_height : 1 - frame_.eye_height);
        const auto depth_at = [&](float y) { return drop / std::max<float>((y - frame_.center.y) * side, 0.001f); };
        const float depth = depth_at(run.top + 0.5f), fog = theme_.fog_at(depth);
        if (!surface.image || fog >= 1 || depth * 4 >= frame_.scale)
            return static_cast<void>(painter_.fill(upright(run), mix(surface.color, theme_.haze, fog)));
        const double pixel = double{depth} / frame_.scale, aside = (run.left + 0.5 - frame_.center.x) * pixel;
        const double thickness = depth_at(run.bottom) - depth_at(run.top);
        const Tiling tiling{
            run,
            {frame_.pose.x + ahead_.x * depth - ahead_.y * aside, frame_.pose.y + ahead_.y * depth + ahead_.x * aside},
            {-ahead_.y * pixel, ahead_.x * pixel},
            {ahead_.x * thickness, ahead_.y * thickness},
            *surface.image,
            faded(white, 1 - fog)};
        tiling.paint(theme_.haze, painter_);
    }

    /// Whether the tops of two strips lie on one straight line.
    [[nodiscard]] bool in_line(const Strip& a, const Strip& b) const {
        return frame_.strips.size() == static_cast<std::size_t>(frame_.viewport.width) && b.hit &&
               a.hit->x == b.hit->x && a.hit->y == b.hit->y && a.hit->face == b.hit->face;
    }

    [[nodiscard]] Color shaded(Color color, const Strip& strip) const {
        return mix(Color{}, color, theme_.shades[static_cast<std::size_t>(strip.hit->face)]);
    }

    [[nodiscard]] Color color_of(const Strip& strip) const {
        return mix(shaded(theme_.surface(strip.hit->wall).color, strip), theme_.haze, theme_.fog_at(strip.depth));
    }

    [[nodiscard]] Blit blit_of(const Strip& strip, int image) const {
        constexpr float thin = 1.0f / 65536;
        const Rect &wall = strip.rect, target = overlap(wall, area_);
        const float breadth = std::max<float>(strip.breadth, thin);
        const float left = std::clamp<float>(strip.hit->along - breadth / 2, 0, 1 - breadth);
        const float top = std::min<float>((target.top - wall.top) / wall.height(), 1 - thin);
        const float bottom = std::max<float>((target.bottom - wall.top) / wall.height(), top + thin);
        return {image,
                {left, top, std::min<float>(left + breadth, 1), std::min<float>(bottom, 1)},
                target,
                false,
                faded(shaded(white, strip), 1 - theme_.fog_at(strip.depth))};
    }

    void send(std::span<const Blit> blits) {
        if constexpr (raycast::ColumnPainter<P>) {
            painter_.draw_columns(blits, theme_.haze);
        } else {
            for (const Blit& blit : blits) painter_.fill(upright(blit.target), theme_.haze);
            for (const Blit& blit : blits) painter_.draw(blit);
        }
    }

    const raycast::Frame& frame_;
    const raycast::Theme& theme_;
    P& painter_;
    Rect area_;
    raycast::Vector ahead_;
};

} // namespace pseudo3d::raycast_detail

namespace pseudo3d::raycast {

/// Paints ceiling, floor, walls and sprites, covering the viewport exactly. An empty frame paints nothing.
template <Painter P>
void paint(const Frame& frame, const Theme& theme, P& painter) {
    if (frame.strips.empty()) return;
    raycast_detail::Scene<P> scene{frame, theme, painter};
    scene.paint_plane(-1);
    scene.paint_plane(1);
    scene.paint_flat_walls();
    scene.paint_textured_walls();
    for (const Sprite& sprite : frame.sprites) scene.paint_prop(sprite);
}

/// How paint_map() shows the map. Walls take their colours from the Theme.
struct MapStyle {
    Viewport viewport{}; ///< where the map is drawn
    int cells = 48;      ///< the most shown on a side, 1 to max_cells; a larger map scrolls with the player
    int rays = 48;       ///< the most shown, evenly spaced
    /// The colours round the map, of its open cells, of the rays and of the player.
    Color background{12, 14, 22}, floor{34, 38, 52}, ray{255, 214, 110, 130}, player = white;
};

/// Paints the map from above, north up, with the player and the rays of `frame`.
template <Painter P>
void paint_map(const Map& map, const Frame& frame, const Theme& theme, const MapStyle& style, P& painter) {
    using raycast_detail::cell_of;
    const Rect area = style.viewport.rect();
    if (area.empty() || frame.strips.empty()) return;
    const int most = std::clamp(style.cells, 1, max_cells);
    const double columns = std::min<int>(map.width(), most), rows = std::min<int>(map.height(), most);
    const double size = std::min<double>(area.width() / columns, area.height() / rows);
    const Vector eye{frame.pose.x, frame.pose.y};
    const Vector middle{std::clamp(eye.x, columns / 2, map.width() - columns / 2),
                        std::clamp(eye.y, rows / 2, map.height() - rows / 2)};
    const auto point = [&](double x, double y) {
        return Point{static_cast<float>((area.left + area.right) / 2 + (x - middle.x) * size),
                     static_cast<float>((area.top + area.bottom) / 2 + (y - middle.y) * size)};
    };

    painter.fill(raycast_detail::upright(area), style.background);
    const float line = size >= 6 ? 1 : 0;
    for (int y = cell_of(middle.y - rows / 2); y < middle.y + rows / 2; ++y) {
        for (int x = cell_of(middle.x - columns / 2); x < middle.x + columns / 2; ++x) {
            const Point from = point(x, y), to = point(x + 1, y + 1);
            const Rect cell = overlap(area, {snap(from.x), snap(from.y), snap(to.x) - line, snap(to.y) - line});
            const Color color = map.at(x, y) == 0 ? style.floor : theme.surface(map.at(x, y)).color;
            if (!cell.empty()) painter.fill(raycast_detail::upright(cell), color);
        }
    }

    const auto beside = [&](Vector at, double ahead, double right) {
        const Vector way = frame.pose.toward(ahead, right);
        return point(at.x + way.x, at.y + way.y);
    };
    const double half = 0.6 / size; // of a ray's width
    const int count = static_cast<int>(frame.strips.size()), shown = std::min<int>(style.rays, count);
    for (int i = 0; i < shown; ++i) {
        const Vector end = frame.strips.data()[(2 * i + 1) * count / (2 * shown)].end;
        const std::array ray{beside(eye, 0, -half), beside(eye, 0, half), beside(end, 0, half), beside(end, 0, -half)};
        paint_polygon(ray, style.ray, area, painter);
    }
    const double tip = std::max<double>(0.45, 6 / size);
    const std::array arrow{beside(eye, tip, 0), beside(eye, -0.7 * tip, 0.7 * tip),
                           beside(eye, -0.7 * tip, -0.7 * tip)};
    paint_polygon(arrow, style.player, area, painter);
}

} // namespace pseudo3d::raycast

#endif // PSEUDO3D_RAYCAST_HPP

// pseudo3d/road.hpp: OutRun-style roads for any engine. One file, C++20, MIT licence.
//
// It turns a track into plain drawing calls, and owns no window, pixels or game loop.
//
//     TrackBuilder -> Track -> Projector::project(camera) -> Frame -> paint(theme) -> your Painter
//
//     namespace p3 = pseudo3d;
//     struct MyPainter {
//         void fill(const p3::Trapezoid&, p3::Color) {} // two triangles in one colour
//         void draw(const p3::Blit&) {}                 // a rectangle of an image
//     };
//     void drive(MyPainter& painter, double z) {
//         static const p3::Track track =
//             p3::TrackBuilder{}.section({.segments = 200, .curve = 3, .rise = 1600}).build();
//         static p3::Projector projector;
//         const p3::Camera camera = p3::chase(track, {.z = z});
//         p3::paint(projector.project(track, camera, {.width = 1280, .height = 720}), p3::Theme{}, painter);
//     }
//
// The interface comes first, with every contract. You can stop reading at "THE WORKINGS".
//
// Coordinates. World x points right, y up and z along the track; an `offset` is an x in half-widths of the road.
// Screen y points down, and pixel (i, j) covers [i, i+1) x [j, j+1). Angles are in degrees. A world unit is any length
// that you like; by default a segment is 200 long and the road 4,000 wide.
//
// Errors. Data is checked once, when something is built from it. A fault throws std::invalid_argument or, with
// exceptions off, goes to error_handler; error_in() and error() give the same message without either. Calls made each
// frame never throw, and allocate nothing once warm. Given a bad camera they yield an empty Frame that says why.
//
// Lifetimes. A call that would return a reference into a temporary returns a copy or does not compile. An object that
// has been moved from is safe to use.

#ifndef PSEUDO3D_ROAD_HPP
#define PSEUDO3D_ROAD_HPP

#if __cplusplus < 202002L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 202002L)
#error "pseudo3d needs C++20: compile with -std=c++20 or /std:c++20"
#else

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pseudo3d {

// Names in `detail` are for the other pseudo3d headers, and can change in any release.
namespace detail {
struct Layout;
struct Rank;
struct Run;
class Projection;
} // namespace detail

inline constexpr std::string_view version = "0.2.0";

inline constexpr int max_segments = 4'194'304;   ///< in one Track
inline constexpr int max_props = 4'194'304;      ///< in one Track
inline constexpr int max_draw_segments = 65'536; ///< in one Frame
inline constexpr int max_pixels = 16'384;        ///< on one side of a viewport
inline constexpr int max_lanes = 16;             ///< on one carriageway
inline constexpr float max_curve = 1000;         ///< to either side
inline constexpr float max_offset = 1e6f;        ///< in half-widths, to either side
inline constexpr float max_size = 1e9f;          ///< of any height, width or x, in world units

// ==== Colours, pixels and the Painter ============================================================================

/// Red, green, blue and opacity, in that order in memory. Not premultiplied.
struct Color {
    std::uint8_t r = 0, g = 0, b = 0, a = 255; ///< each 0 to 255
    friend constexpr bool operator==(Color, Color) = default;
};

inline constexpr Color white{255, 255, 255}; ///< as a tint, it changes nothing

/// A place on the screen, in pixels.
struct Point {
    float x = 0, y = 0; ///< to the right, and down
};

/// An upright rectangle. It is empty unless left < right and top < bottom.
struct Rect {
    float left = 0, top = 0, right = 0, bottom = 0; ///< its edges
    [[nodiscard]] constexpr float width() const { return right - left; }
    [[nodiscard]] constexpr float height() const { return bottom - top; }
    [[nodiscard]] constexpr bool empty() const { return !(left < right && top < bottom); }
};

/// The pixels that a view fills.
struct Viewport {
    int width = 0, height = 0;                  ///< 1 to max_pixels
    int x = 0, y = 0;                           ///< of its top left corner, within max_pixels of 0
    [[nodiscard]] constexpr bool valid() const; ///< whether it keeps to those limits
    [[nodiscard]] constexpr Rect rect() const;  ///< empty if it is not valid
};

/// A shape with level top and bottom: two y values, then the x of its four corners. Left is never past right.
struct Trapezoid {
    float top = 0, bottom = 0;                                            ///< y, in pixels
    float top_left = 0, top_right = 0, bottom_left = 0, bottom_right = 0; ///< x, in pixels
};

/// A rectangle of an image, stretched over a rectangle of the screen.
struct Blit {
    int id = 0;              ///< which image; a Painter skips an id that it has no image for
    Rect source{0, 0, 1, 1}; ///< in fractions of the image, from its top left; may be thinner than one texel
    Rect target{};           ///< in pixels
    bool mirrored = false;   ///< the source's left side goes to the target's right
    Color tint = white;      ///< multiplies each texel, opacity included
};

/// What paint() draws on. Blend source-over, in the order of the calls. Every call lies inside the viewport.
template <class P>
concept Painter = requires(P& painter, const Trapezoid& shape, Color color, const Blit& blit) {
    painter.fill(shape, color);
    painter.draw(blit);
};

/// A straight line down a Band: its x at the band's top and at its bottom.
struct Border {
    float top = 0, bottom = 0; ///< in pixels
};

/// Whole rows cut into abutting colours: colors[i] lies between borders[i] and borders[i + 1], left to right.
struct Band {
    int top = 0, bottom = 0;           ///< its first row, and the one after its last
    std::span<const Border> borders{}; ///< one more than there are colours
    std::span<const Color> colors{};   ///< from left to right
};

/// Optional: fills a Band with no seam between its colours. Without it, ground is painted in nested layers.
template <class P>
concept BandPainter = Painter<P> && requires(P& painter, const Band& band) { painter.fill_band(band); };

// ==== Tracks =====================================================================================================

/// What an offset is measured from: the track's centre line, or the centre of one of two carriageways.
enum class Anchor : std::uint8_t { center_line, left, right };

/// A place on or over the track.
struct Position {
    double z = 0;                        ///< along the track; it wraps on a loop
    float offset = 0;                    ///< to the right, in the road's half-widths at z: -1 and 1 are its edges
    float lift = 0;                      ///< above the road, in world units
    Anchor anchor = Anchor::center_line; ///< what `offset` is measured from
};

/// A sprite in the world: scenery that is built into a Track, or a car that is passed to project() each frame.
struct Prop {
    double z = 0;                        ///< along the track
    float offset = 0;                    ///< of its middle, as in Position
    float width = 1000, height = 1000;   ///< in world units
    int id = 0;                          ///< which image
    float lift = 0;                      ///< of its foot above the road
    Color tint = white;                  ///< multiplies the image's colours
    bool mirrored = false;               ///< left for right
    Anchor anchor = Anchor::center_line; ///< as in Position
    [[nodiscard]] Position position() const { return {z, offset, lift, anchor}; }
};

enum class CurveMeaning : std::uint8_t {
    turn,  ///< a segment's curve is added to the road's heading, so bends swing round
    slope, ///< it is the heading: the road moves `slope_step * curve` sideways in a segment, so bends shear
};

struct TrackOptions {
    float segment_length = 200;                      ///< in world units, 0.001 to 1,000,000
    bool loop = true;                                ///< the end joins the start; false gives an open track, which ends
    CurveMeaning curve_meaning = CurveMeaning::turn; ///< how each `curve` is read
    float slope_step = 86;                           ///< in world units, for CurveMeaning::slope; 0 to 10,000
};

/// A piece of road whose curve eases in over its first quarter and out over its last. Each of the last four fields
/// stays as it was if it is left out. A new lane count, width or split eases in over the first quarter.
struct Section {
    int segments = 0; ///< its length
    /// In world units: how much further to the right each segment goes than the one before. Each segment so turns
    /// the road by curve / segment_length radians. With segments of 200, 2 is a gentle bend and 6 a hard one.
    float curve = 0;
    float rise = 0;                    ///< from its start to its end, in world units
    std::optional<int> lanes{};        ///< 3 at first
    std::optional<float> half_width{}; ///< 2,000 at first, but kept between 5 and 20 segment lengths
    std::optional<float> split{};      ///< from the centre line to the centre of each of two carriageways
    std::optional<int> look{};         ///< an index into Theme::looks
};

/// A piece of road whose curve eases from one value to another. The other fields are as in Section.
struct Ramp {
    int segments = 0;                           ///< its length
    float from = 0, to = 0;                     ///< the curve at its start, and at its end
    float rise = 0;                             ///< as in Section
    std::optional<int> lanes{};                 ///< as in Section
    std::optional<float> half_width{}, split{}; ///< as in Section
    std::optional<int> look{};                  ///< as in Section
};

/// How a prop repeats along the track.
struct Repeat {
    double every = 1000;           ///< from one prop to the next, in world units
    std::optional<double> until{}; ///< the z that the row stops short of; the track's end if left out
};

/// From `left` to `right` across the road.
struct Span {
    float left = 0, right = 0; ///< its ends
};

/// One span, or two from left to right, or none.
struct Spans {
    std::array<Span, 2> items{}; ///< the first `count` are in use
    std::size_t count = 0;       ///< 0 to 2
    [[nodiscard]] const Span* begin() const { return items.data(); }
    [[nodiscard]] const Span* end() const { return items.data() + count; }
};

/// One segment's data. Height, width, lanes and centres hold at its near end, and run linearly to the next one's.
struct Segment {
    float curve = 0;                ///< as in Section
    float height = 0;               ///< in world units
    float half_width = 2000;        ///< of one carriageway, above 0
    float lanes = 3;                ///< 1 to max_lanes; a fraction is a lane that opens or closes on the right
    std::array<float, 2> centers{}; ///< x of the left and the right carriageway; equal where there is one
    int look = 0;                   ///< an index into Theme::looks

    /// The world x of an offset.
    [[nodiscard]] float x_at(float offset, Anchor anchor = Anchor::center_line) const;
    /// Where there is road, in world x: two spans once the carriageways have parted.
    [[nodiscard]] Spans drivable() const;
};

/// A Track as plain data, for an engine's own level format.
struct TrackData {
    TrackOptions options{};          ///< as for a TrackBuilder
    std::vector<Segment> segments{}; ///< from the start
    std::vector<Prop> props{};       ///< in any order; on an open track, z must lie on it
    /// The height of the last segment's far end. A loop is tilted to bring it level with the start. If left out,
    /// a loop ends at its first segment's height and an open track at its last one's.
    std::optional<float> end_height{};
};

/// The first fault in `data`, as in "segment 1: curve is NaN; allowed: -1000 to 1000"; empty if there is none.
[[nodiscard]] inline std::string error_in(const TrackData& data);

class Track;

/// One Track's place in a longer road.
struct Stretch {
    const Track* track = nullptr; ///< null where there is no road
    int first = 0;                ///< the road's number for the track's segment 0
    float lift = 0;               ///< added to the track's heights, so that it starts where the one before ends
    double turned = 0;            ///< the sum of the road's curves before the track, for the backdrop
    bool rigid = false;           ///< Camera::curve_strength leaves its bends alone
};

/// What a Projector reads: a Track, or Tracks of one segment length laid end to end.
template <class R>
concept Road = requires(const R& road, int segment) {
    /// The stretch that holds a segment or, where the road has ended, the nearest one.
    { road.stretch_at(segment) } -> std::same_as<Stretch>;
    { road.segment_length() } -> std::same_as<float>;
    /// The segments in one lap; 0 for a road that never repeats. A loop is asked only about its first lap.
    { road.lap_segments() } -> std::same_as<int>;
};

/// A road that never changes, so any number of views and threads can share it. Copies are cheap, and share their data.
/// An open track runs straight and level before its start, so that a camera behind the first car has ground.
class Track {
public:
    /// Throws std::invalid_argument if error_in(data) finds a fault.
    explicit Track(TrackData data);

    // There is no move: std::move makes a copy, and leaves the Track whole.
    Track(const Track&) = default;
    Track& operator=(const Track&) = default;
    ~Track() = default;

    /// Its data, with a loop's heights closed and the props in order of z. It makes the same Track again.
    [[nodiscard]] const TrackData& data() const&;
    [[nodiscard]] TrackData data() const&& { return data(); }
    [[nodiscard]] int segment_count() const;
    [[nodiscard]] float segment_length() const { return data().options.segment_length; }
    [[nodiscard]] double length() const;

    /// These treat a z that is off the track as segment_at() does.
    [[nodiscard]] float height_at(double z) const;
    [[nodiscard]] float curve_at(double z) const;
    [[nodiscard]] float slope_at(double z) const;

    /// These make it a Road.
    [[nodiscard]] int lap_segments() const { return data().options.loop ? segment_count() : 0; }
    [[nodiscard]] Stretch stretch_at(int segment) const&;
    void stretch_at(int segment) const&& = delete;

private:
    friend struct detail::Layout;
    std::shared_ptr<const detail::Layout> layout_;
    std::shared_ptr<const Track> lead_in_;
};

/// Gathers sections and props, and builds a Track. Each call that adds something returns the builder.
class TrackBuilder {
public:
    TrackBuilder();
    explicit TrackBuilder(TrackOptions options);

    TrackBuilder& section(const Section& section) &;
    TrackBuilder& ramp(const Ramp& ramp) &;
    TrackBuilder& prop(const Prop& prop) &;
    TrackBuilder& props(const Prop& first, const Repeat& repeat) &; ///< a row of them, from `first` on
    TrackBuilder section(const Section& added) &&;
    TrackBuilder ramp(const Ramp& added) &&;
    TrackBuilder prop(const Prop& added) &&;
    TrackBuilder props(const Prop& first, const Repeat& repeat) &&;

    /// The z at which the next section will start.
    [[nodiscard]] double length() const;
    /// The first fault in what was given; empty if there is none. It counts sections, ramps included, and props from 0.
    [[nodiscard]] std::string error() const;
    /// Throws std::invalid_argument if there is an error(). A loop is tilted so that its end meets its start.
    [[nodiscard]] Track build() const;

private:
    struct Piece;
    struct Row;
    TrackOptions options_;
    std::vector<Piece> pieces_;
    std::vector<Row> rows_;
};

/// The road at `z`, as if a segment began there. On a loop z wraps, past the end of an open road it gives that
/// end, and a z that is not finite counts as 0.
template <Road R>
[[nodiscard]] Segment segment_at(const R& road, double z);

/// The rise at `z` for each unit along the road.
template <Road R>
[[nodiscard]] float slope_at(const R& road, double z);

/// The length of one lap; 0 for a road that never repeats.
template <Road R>
[[nodiscard]] double lap_length(const R& road);

// ==== The camera =================================================================================================

enum class Facing : std::uint8_t {
    ahead,
    mirror, ///< backward, as in a rear-view mirror: what is on the car's right stays on the right
    behind, ///< backward, as over the shoulder
};

/// One view of the road. A value outside its range gives an empty Frame that names it.
struct Camera {
    float x = 0;               ///< from the centre line, in world units
    float y = 1000;            ///< world height, not height above the road
    double z = 0;              ///< any finite value; it wraps on a loop
    float field_of_view = 100; ///< 1 to 179
    float horizon = 0.5f;      ///< its row, as a fraction of the viewport's height; -10 to 10
    float pitch = 0;           ///< looking up moves the horizon down; -89 to 89
    float curve_strength = 1;  ///< multiplies every curve: 0 is straight; -100 to 100
    /// Up to this ratio of width to height the road fills the same fraction of any viewport; a wider one shows more
    /// scenery. 1 gives square pixels in landscape. 0.01 to 100.
    float widest = 16.0f / 9;
    /// How far the camera has moved since the last frame. Stripes fade before they could seem to run backwards.
    float travel = 0;
    Facing facing = Facing::ahead; ///< which way along the road it looks
};

/// How a chase camera follows, in world units.
struct Chase {
    /// Above the road at the player. If left out it is 1,000, but kept between 2.5 and 10 segment lengths.
    std::optional<float> height{};
    /// Behind the player. If left out, the player's foot is on the bottom edge of a viewport with a centred horizon.
    std::optional<float> distance{};
};

/// `camera`, with its x, y and z set to follow `player`. Where a hill would come between the two, it rises smoothly
/// to see over it. If that would push the player off the bottom of the screen, it lowers its pitch too.
template <Road R>
[[nodiscard]] Camera chase(const R& road, const Position& player, const Chase& how = {}, Camera camera = {});

/// `value` moved toward `target` over `seconds`, the same at any frame rate. It closes 63% of the gap in
/// 1 / `response` seconds. A time or response that is negative or not finite moves nothing.
template <std::floating_point T>
[[nodiscard]] T ease(T value, std::type_identity_t<T> target, double response, double seconds);

// ==== Projecting =================================================================================================

/// A level line across the road, in pixels.
struct Edge {
    float x = 0, y = 0;   ///< of the centre line
    float half_width = 0; ///< of one carriageway
    float distance = 0;   ///< from the camera, in world units
};

/// The visible part of one segment.
struct Quad {
    Edge bottom{}, top{}; ///< its near end, and its far one
    int segment = 0;      ///< its number on the road
    int step = 0;         ///< its number among the drawn segments; the camera's own is 0
    bool joined = false;  ///< its bottom is the top of the quad before; false where it comes out behind a crest
};

/// A Prop on the screen.
struct Sprite {
    float x = 0, y = 0;          ///< the middle of its foot
    float width = 0, height = 0; ///< in pixels
    float clip_y = 0;            ///< only what is above this row shows; nearer ground hides the rest
    int id = 0;                  ///< which image
    float distance = 0;          ///< from the camera, in world units
    int segment = 0;             ///< the number of the one that it stands on
    float opacity = 1;           ///< falls to 0 at the draw distance
    Color tint = white;          ///< as in Prop
    bool mirrored = false;       ///< as in Prop
    bool moving = false;         ///< it was passed to project(), and is not built into the track
    int index = 0;               ///< among the moving props, or in its Track's data().props
    Position position{};         ///< its z is as in Slice
};

/// The road at one distance from the camera.
struct Slice {
    float x = 0, y = 0; ///< of the centre line, in pixels
    float distance = 0; ///< from the camera, in world units
    float scale = 0;    ///< pixels to a world unit of width, or of height above the road
    float across = 0;   ///< pixels to the right for a world unit of x: `scale`, negated when facing behind
    double z = 0;       ///< the camera's wrapped z, plus or minus `distance`
    Segment segment{};  ///< the road's shape there

    /// The pixel at world `x` from the centre line, `lift` above the road.
    [[nodiscard]] Point at(float world_x, float lift = 0) const { return {x + across * world_x, y - scale * lift}; }
};

/// A Position on the screen.
struct Projected {
    float x = 0, y = 0; ///< in pixels
    float distance = 0; ///< from the camera, in world units
    float scale = 0;    ///< as in Slice
    float clip_y = 0;   ///< as in Sprite: the point is behind a hill if y > clip_y
};

/// One view of a road, in pixels. It keeps what it needs of its Tracks alive, and a copy stands alone.
class Frame {
public:
    /// The visible ground, near to far. The quads tile the rows from the viewport's bottom up, exactly.
    [[nodiscard]] std::span<const Quad> quads() const&;
    /// The props that may show, far to near. Once the laps or stages ahead hold 524,288, farther ones have none.
    [[nodiscard]] std::span<const Sprite> sprites() const& { return {sprites_.data(), sprites_.size()}; }
    /// The sprite of one of the moving props, such as the player's car; null if it does not show.
    [[nodiscard]] const Sprite* moving_sprite(int index) const&;
    void quads() const&& = delete;
    void sprites() const&& = delete;
    void moving_sprite(int index) const&& = delete;

    /// Why the frame is empty, as in "camera: z is not finite"; empty if it is not.
    [[nodiscard]] std::string_view error() const;
    [[nodiscard]] Camera camera() const { return camera_; }       ///< with z wrapped into the first lap
    [[nodiscard]] Viewport viewport() const { return viewport_; } ///< with no pixels if project() failed
    [[nodiscard]] float segment_length() const { return segment_length_; }
    [[nodiscard]] double lap_length() const { return lap_length_; }   ///< 0 for a road that never repeats
    [[nodiscard]] float horizon_y() const { return horizon_; }        ///< the row of the horizon
    [[nodiscard]] float skyline_y() const { return clip_y(steps()); } ///< the highest row that the ground reaches

    /// Where `position` is on the screen; nothing if it is not between the near plane and the last drawn segment.
    [[nodiscard]] std::optional<Projected> to_screen(const Position& position) const;
    /// The place on the ground that `pixel` shows; nothing for the sky. On a loop its z is in the first lap.
    [[nodiscard]] std::optional<Position> to_track(Point pixel) const;
    /// The ground that shows on row `y`, if any.
    [[nodiscard]] std::optional<Slice> slice_on_row(float y) const;
    /// Where row `y` shows road, not counting kerbs, in pixels that may lie outside the viewport.
    [[nodiscard]] Spans road_on_row(float y) const;

    /// The number of drawn segments, hidden ones included: fewer than draw_segments where an open road ends.
    [[nodiscard]] int steps() const;
    /// The distance to the near end of drawn segment `step`; zero or less for the camera's own.
    [[nodiscard]] float distance_at(int step) const { return static_cast<float>(step) * segment_length_ - passed_; }
    /// The highest row reached by ground nearer than drawn segment `step`; at most the viewport's bottom.
    [[nodiscard]] float clip_y(int step) const;
    /// The road at `distance`, which is kept inside drawn segment `step` and beyond the near plane.
    [[nodiscard]] Slice slice(int step, float distance) const;
    /// The road on row `y`, which is kept inside `quad`.
    [[nodiscard]] Slice slice(const Quad& quad, float y) const;

    /// The distance at which the ground is all haze.
    [[nodiscard]] float draw_distance() const { return static_cast<float>(quads_.size()) * segment_length_; }
    /// How far `z` lies in the direction of view. On a loop it is never negative.
    [[nodiscard]] double distance_to(double z) const;
    /// The fraction of haze at `distance`: from 0 at the camera to 1 at the draw distance.
    [[nodiscard]] float fog(float distance) const;
    /// The opacity of a sprite at `distance`. It is 0 before a segment enters the draw distance, so nothing pops.
    [[nodiscard]] float opacity(float distance) const;

    /// The period nearest to `period` that fits a whole number of times into a lap, so that a pattern closes.
    [[nodiscard]] double closed_period(double period) const;
    /// How much of the road from z = `from` to `to` has the first of two alternating stripes, 0 to 1. It settles at
    /// one half as that length, or the camera's travel, grows too long to show stripes without flicker.
    [[nodiscard]] float stripe_share(double from, double to, double period) const;
    /// How far a backdrop layer has moved to the left, in [0, period): `rate` for each unit of curve that the camera
    /// has passed. On a looping Track the bends are stretched a little so that a lap moves it by whole periods.
    [[nodiscard]] double backdrop_scroll(double rate, double period) const;

private:
    friend class Projector;
    friend class detail::Projection;
    [[nodiscard]] const detail::Run& run_at(int step) const;
    [[nodiscard]] int index_at(const detail::Run& run, int step) const;
    [[nodiscard]] int step_at(double distance) const;
    [[nodiscard]] Projected place(const Position& position, int step, float distance) const;

    std::vector<Quad> quads_; // room for one for each drawn segment
    std::size_t quad_count_ = 0;
    std::vector<Sprite> sprites_;
    std::vector<detail::Run> runs_;
    std::string_view error_;
    Camera camera_;
    Viewport viewport_;
    float segment_length_ = 1, nearest_ = 1;
    double lap_length_ = 0, turned_ = 0; // the second is that of the camera's Stretch
    double part_ = 0;                    // the fraction of the camera's segment that lies before its z
    float passed_ = 0;                   // the length of the camera's segment that is out of view
    int direction_ = 1;                  // of the view along z
    float flip_ = 1;                     // of world x on the screen
    float focal_x_ = 0, focal_y_ = 0, middle_ = 0, horizon_ = 0;
};

struct ProjectorOptions {
    int draw_segments = 140;           ///< counted from the camera's own; 1 to max_draw_segments
    std::optional<float> near_plane{}; ///< nothing nearer is drawn; above 0. If left out, 1/200 of a segment.
};

/// The first fault in `options`; empty if there is none.
[[nodiscard]] inline std::string error_in(const ProjectorOptions& options);

/// Turns a road and a camera into a Frame. It owns the Frame and reuses its memory: keep one for each view.
class Projector {
public:
    Projector();
    /// Throws std::invalid_argument if error_in(options) finds a fault.
    explicit Projector(const ProjectorOptions& options);

    /// The view from `camera`, valid until the next call. Each of `moving` joins the road's own props once, at its
    /// nearest; one with a number outside the range that a Track allows is left out.
    template <Road R>
    const Frame& project(const R& road, const Camera& camera, const Viewport& viewport,
                         std::span<const Prop> moving = {}) &;

private:
    friend class detail::Projection;
    Frame frame_;
    std::vector<detail::Rank> order_;
    std::optional<float> near_plane_;
    float field_of_view_ = 0, depth_ = 0; // of the last lens, to save working out a tangent
};

// ==== Painting ===================================================================================================

/// Two colours that alternate along the road.
using Stripes = std::array<Color, 2>;

struct Sky {
    Color top{74, 163, 255};      ///< the colour overhead
    Color horizon{214, 236, 255}; ///< the colour that it fades to, lower down
    Color haze{200, 225, 255};    ///< what the ground fades into
};

/// The colours of one stretch of road. Lane dashes lie on the first stripe.
struct Look {
    Sky sky{};                                                ///< while the camera is on it
    Stripes ground{Color{126, 217, 87}, Color{96, 190, 64}};  ///< beside the road
    Stripes kerb{Color{255, 90, 95}, white};                  ///< along its edges
    Stripes road{Color{110, 114, 130}, Color{102, 106, 122}}; ///< between the kerbs
    Color dash{255, 255, 240};                                ///< of the lines between lanes
};

/// An image that repeats along the horizon and scrolls in bends. A length of 1 is the viewport's shorter side.
struct Backdrop {
    int id = 0;                      ///< which image
    float width = 2, height = 0.25f; ///< of one repeat
    float gap = 0;                   ///< between repeats: wide for a sun
    float x = 0;                     ///< of one repeat's middle, right of the viewport's, before it scrolls
    float lift = 0;            ///< of its foot above the horizon; at 0 or less its last row reaches down to the ground
    float rate = 0.002f;       ///< how far it scrolls for each unit of curve passed
    Color tint = white;        ///< multiplies the image's colours
    std::optional<int> look{}; ///< if given, it fades in and out with the sky of that look
};

/// How a Frame is painted. The default is a clear arcade day. Numbers are clamped to what can be drawn.
struct Theme {
    Look look{};                      ///< for each Segment::look that `looks` does not have
    std::vector<Look> looks{};        ///< by Segment::look
    std::vector<Backdrop> backdrop{}; ///< far to near
    float kerb_width = 0.15f;         ///< outside the road's edge, in half-widths
    float dash_half_width = 0.03f;    ///< in half-widths
    float stripe_segments = 3;        ///< the length of one stripe
    float fog = 1;                    ///< the fraction of haze at the draw distance, 0 to 1
    int blend_segments = 40;          ///< the sky changes over this many segments before a new look

    [[nodiscard]] const Look& look_of(int index) const&; ///< the look of a Segment::look
    [[nodiscard]] Look look_of(int index) const&& { return look_of(index); }
};

/// Paints a whole frame: paint_sky(), paint_ground() and paint_sprites() in turn. An empty frame paints nothing.
template <Painter P>
void paint(const Frame& frame, const Theme& theme, P& painter);

/// Paints the sky and the backdrop, from the viewport's top down to the ground and no further.
template <Painter P>
void paint_sky(const Frame& frame, const Theme& theme, P& painter);

/// Paints ground, kerbs, road and lane dashes, in haze. With paint_sky() it covers the viewport exactly.
template <Painter P>
void paint_ground(const Frame& frame, const Theme& theme, P& painter);

/// Paints the frame's sprites, far to near.
template <Painter P>
void paint_sprites(const Frame& frame, P& painter);

/// Paints the part of one sprite that is inside `clip` and above its clip height.
template <Painter P>
void paint_sprite(const Sprite& sprite, Rect clip, P& painter);

/// Draws the part of `blit` that is inside `clip`, with its source cut to match.
template <Painter P>
void paint_blit(Blit blit, const Rect& clip, P& painter);

/// As paint_blit(), for one of a row of repeats. They meet on whole columns, so that no back end shows a seam.
template <Painter P>
void paint_tile(Blit blit, const Rect& clip, P& painter);

/// The sky and haze of a frame: a blend of the looks just ahead of the camera.
[[nodiscard]] inline Sky sky_of(const Frame& frame, const Theme& theme);

// ==== Helpers for those who extend it ============================================================================
// A first road needs none of these. Each is short, so it stands here with its body.
// std::min and std::max always name their type in this file, which keeps them clear of the macros in windows.h.

/// Where a fault in data is reported when exceptions are off. The program aborts if the handler returns.
inline void (*error_handler)(const char* message) = [](const char* message) {
    static_cast<void>(std::fprintf(stderr, "pseudo3d: %s\n", message));
};

/// Throws `error` as std::invalid_argument or, with exceptions off, hands it to error_handler and aborts.
/// Does nothing if `error` is empty.
inline void refuse(const std::string& error) {
    if (error.empty()) return;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw std::invalid_argument{error};
#else
    error_handler(error.c_str());
    std::abort();
#endif
}

/// False for NaN and infinity, also under -ffast-math, which removes std::isfinite.
template <std::floating_point T>
    requires(sizeof(T) <= 8)
[[nodiscard]] bool is_finite(const T& value) {
    using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    constexpr auto exponent = static_cast<Bits>(sizeof(T) == 4 ? 0x7f80'0000 : 0x7ff0'0000'0000'0000);
    Bits bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
    const volatile Bits hidden = bits; // or the optimiser knows the test for what it is, and removes it too
    bits = hidden;
#endif
    return (bits & exponent) != exponent;
}

/// Whether `value` is a number from `low` to `high`.
template <std::floating_point T>
[[nodiscard]] bool within(const T& value, std::type_identity_t<T> low, std::type_identity_t<T> high) {
    return is_finite(value) && value >= low && value <= high;
}

/// `value` clamped to `low`..`high`. NaN and infinity count as zero.
template <std::floating_point T>
[[nodiscard]] T limited(const T& value, std::type_identity_t<T> low, std::type_identity_t<T> high) {
    return std::clamp<T>(is_finite(value) ? value : 0, low, high);
}

/// Checks data field by field and keeps the first fault, as in "section 3: curve is NaN; allowed: -1000 to 1000".
class Checker {
    static constexpr auto alone = ~std::uint64_t{};

public:
    /// Names what the next fields belong to, with its index from 0 if it is one of many.
    Checker& item(std::string_view name, std::uint64_t index = alone) & {
        name_ = name;
        index_ = index;
        return *this;
    }

    /// Requires `value` to be a number from `low` to `high`.
    Checker& range(std::string_view field, double value, double low, double high) & {
        if (within(value, low, high)) return *this;
        std::string fault{field};
        fault.append(" is ").append(text(value));
        return fail(fault.append("; allowed: ").append(text(low)).append(" to ").append(text(high)));
    }

    /// Records any other fault of the current item.
    Checker& fail(std::string_view fault) & {
        if (!error_.empty()) return *this;
        error_ = name_;
        if (index_ != alone) error_.append(" ").append(std::to_string(index_));
        error_.append(": ").append(fault);
        return *this;
    }

    /// Records a message that names its own item, as error_in() gives. An empty one is no fault.
    Checker& include(std::string_view message) & {
        if (error_.empty()) error_ = message;
        return *this;
    }

    /// The first fault; empty if there is none.
    [[nodiscard]] const std::string& error() const& { return error_; }
    [[nodiscard]] std::string error() const&& { return error_; }

    /// A number as messages show it.
    [[nodiscard]] static std::string text(double value) {
        std::array<char, 32> digits{};
        const bool whole = within(value, -1e12, 1e12) && value == std::floor(value);
        static_cast<void>(std::snprintf(digits.data(), digits.size(), "%.*g", whole ? 13 : 7, value));
        return std::string_view{digits.data()}.find("nan") == std::string_view::npos ? digits.data() : "NaN";
    }

private:
    std::string name_;
    std::uint64_t index_ = alone;
    std::string error_;
};

/// Degrees to radians.
[[nodiscard]] constexpr float radians(float degrees) { return degrees * 0.017453292519943295f; }

/// `from` at t = 0, `to` at t = 1.
template <std::floating_point T>
[[nodiscard]] constexpr T mix(T from, std::type_identity_t<T> to, std::type_identity_t<T> t) {
    return from + (to - from) * t;
}

/// An S-curve from 0 at t <= 0 to 1 at t >= 1.
template <std::floating_point T>
[[nodiscard]] constexpr T smoothstep(T t) {
    t = std::clamp<T>(t, 0, 1);
    return t * t * (3 - 2 * t);
}

/// `value` modulo a positive `period`, in [0, period). Any other period gives 0, as do NaN and infinity.
[[nodiscard]] inline double wrap(double value, double period) {
    if (!is_finite(value)) return 0;
    if (value >= 0 && value < period) return value;
    const double rest = std::fmod(value, period);
    const double wrapped = rest < 0 ? rest + period : rest;
    return within(wrapped, 0, period) && wrapped < period ? wrapped : 0;
}

/// `from` at t = 0, `to` at t = 1, rounded; t is clamped.
[[nodiscard]] inline Color mix(Color from, Color to, float t) {
    const auto weight = static_cast<int>(limited(t, 0, 1) * 65536);
    const auto channel = [weight](int a, int b) {
        return static_cast<std::uint8_t>(a + (((b - a) * weight + 32768) >> 16));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

/// `color` with its opacity multiplied by `opacity`, 0 to 1.
[[nodiscard]] inline Color faded(Color color, float opacity) {
    return mix(Color{color.r, color.g, color.b, 0}, color, opacity);
}

/// `color` as it looks under `light`. Its opacity stays.
[[nodiscard]] constexpr Color multiplied(Color color, Color light) {
    const auto channel = [](int a, int b) { return static_cast<std::uint8_t>((a * b + 127) / 255); };
    return {channel(color.r, light.r), channel(color.g, light.g), channel(color.b, light.b), color.a};
}

/// The part that two rectangles have in common.
[[nodiscard]] constexpr Rect overlap(const Rect& a, const Rect& b) {
    return {std::max<float>(a.left, b.left), std::max<float>(a.top, b.top), std::min<float>(a.right, b.right),
            std::min<float>(a.bottom, b.bottom)};
}

/// The least whole number at or above `value`, which must fit an int. Without SSE4, std::ceil is slow.
[[nodiscard]] constexpr int round_up(float value) {
    const auto whole = static_cast<int>(value);
    return whole + static_cast<int>(static_cast<float>(whole) < value);
}

/// The first pixel whose centre is at or past `place`, which must fit an int.
[[nodiscard]] constexpr int pixel_from(float place) { return round_up(place - 0.5f); }

/// The whole row or column at which something that reaches `place` is cut when painted.
[[nodiscard]] inline float snap(float place) { return static_cast<float>(pixel_from(limited(place, -1e6f, 1e6f))); }

/// Whether a point is finite, and near enough to the screen for arithmetic on it to stay so.
[[nodiscard]] inline bool drawable(const Point& point) {
    return within(point.x, -1e15f, 1e15f) && within(point.y, -1e15f, 1e15f);
}

/// The same for a rectangle, which must not be empty either.
[[nodiscard]] inline bool drawable(const Rect& rect) {
    return drawable(Point{rect.left, rect.top}) && drawable(Point{rect.right, rect.bottom}) && !rect.empty();
}

/// The carriageway on an offset's own side. What is measured from it stays outside a road that forks.
[[nodiscard]] constexpr Anchor anchor_beside(float offset) { return offset < 0 ? Anchor::left : Anchor::right; }

/// `segment`, with its width, lanes and centres a fraction `t` of the way to those of `other`.
[[nodiscard]] inline Segment reshaped(Segment segment, const Segment& other, double t) {
    const auto toward = [t](float& value, float target) { value = static_cast<float>(mix<double>(value, target, t)); };
    const float narrowest = std::min<float>(segment.half_width, other.half_width);
    toward(segment.half_width, other.half_width);
    toward(segment.lanes, other.lanes);
    toward(segment.centers[0], other.centers[0]);
    toward(segment.centers[1], other.centers[1]);
    segment.half_width = std::max<float>(segment.half_width, narrowest); // rounding could take it to 0
    segment.centers[1] = std::max<float>(segment.centers[0], segment.centers[1]);
    return segment;
}

/// The edge on row `y` of the ground through `from` and `to`, kept between them.
[[nodiscard]] inline Edge edge_on_row(const Edge& from, const Edge& to, float y) {
    const float t = from.y == to.y ? 1 : std::clamp<float>((y - from.y) / (to.y - from.y), 0, 1);
    const float distance = from.distance * to.distance / (to.distance * (1 - t) + from.distance * t);
    return {mix(from.x, to.x, t), y, mix(from.half_width, to.half_width, t), distance};
}

// =================================================================================================================
// THE WORKINGS
// =================================================================================================================

constexpr bool Viewport::valid() const {
    return std::min<int>(width, height) >= 1 && std::max<int>(width, height) <= max_pixels &&
           std::min<int>(x, y) >= -max_pixels && std::max<int>(x, y) <= max_pixels;
}

constexpr Rect Viewport::rect() const {
    if (!valid()) return {};
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(x + width),
            static_cast<float>(y + height)};
}

template <std::floating_point T>
T ease(T value, std::type_identity_t<T> target, double response, double seconds) {
    return mix(value, target, static_cast<T>(1 - std::exp(-limited(response, 0, 1e9) * limited(seconds, 0, 1e9))));
}

inline float Segment::x_at(float offset, Anchor anchor) const {
    return offset * half_width + (anchor == Anchor::center_line ? 0 : centers[anchor == Anchor::left ? 0 : 1]);
}

inline Spans Segment::drivable() const {
    const Span left{centers[0] - half_width, centers[0] + half_width};
    const Span right{centers[1] - half_width, centers[1] + half_width};
    return left.right < right.left ? Spans{{left, right}, 2} : Spans{{Span{left.left, right.right}}, 1};
}

// ==== Checking a track ===========================================================================================

namespace detail {

inline constexpr float min_size = 0.001f;

/// What a default length is multiplied by, so that it suits a track in small or large units. It is 1 for segments
/// from 100 to 400 long.
[[nodiscard]] inline float default_scale(float segment_length) {
    return segment_length / std::clamp<float>(segment_length, 100, 400);
}

inline void inspect(Checker& checker, const Section& section, std::string_view curve_name = "curve") {
    checker.range("segments", section.segments, 1, max_segments);
    checker.range(curve_name, section.curve, -max_curve, max_curve).range("rise", section.rise, -max_size, max_size);
    checker.range("lanes", section.lanes.value_or(1), 1, max_lanes);
    checker.range("half_width", section.half_width.value_or(1), min_size, max_size);
    checker.range("split", section.split.value_or(0), 0, max_size).range("look", section.look.value_or(0), 0, 65'535);
}

inline void inspect(Checker& checker, const TrackOptions& options) {
    checker.item("track").range("segment_length", options.segment_length, min_size, 1e6);
    checker.range("slope_step", options.slope_step, 0, 1e4);
}

/// Calls `range(name, value, low, high)` for each number of a prop but z.
template <class Range>
void for_each_range(const Prop& prop, Range range) {
    range("offset", prop.offset, -max_offset, max_offset);
    range("width", prop.width, min_size, max_size);
    range("height", prop.height, min_size, max_size);
    range("lift", prop.lift, -max_size, max_size);
}

inline void inspect(Checker& checker, const Prop& prop, bool loop, double length) {
    checker.range("z", prop.z, loop ? -1e15 : 0, loop ? 1e15 : length);
    for_each_range(prop, [&](auto field, auto value, auto low, auto high) { checker.range(field, value, low, high); });
}

[[nodiscard]] inline double count(std::size_t size) { return static_cast<double>(size); }

} // namespace detail

inline std::string error_in(const TrackData& data) {
    Checker checker;
    detail::inspect(checker, data.options);
    checker.range("number of segments", detail::count(data.segments.size()), 1, max_segments);
    checker.range("number of props", detail::count(data.props.size()), 0, max_props);
    checker.range("end_height", data.end_height.value_or(0), -max_size, max_size);
    for (std::size_t i = 0; i < data.segments.size() && checker.error().empty(); ++i) {
        const Segment& segment = data.segments[i];
        checker.item("segment", i).range("curve", segment.curve, -max_curve, max_curve);
        checker.range("height", segment.height, -max_size, max_size);
        checker.range("half_width", segment.half_width, detail::min_size, max_size);
        checker.range("lanes", segment.lanes, 1, max_lanes).range("look", segment.look, 0, 65'535);
        checker.range("centers[0]", segment.centers[0], -max_size, max_size);
        checker.range("centers[1]", segment.centers[1], segment.centers[0], max_size);
    }
    const double length = detail::count(data.segments.size()) * data.options.segment_length;
    for (std::size_t i = 0; i < data.props.size() && checker.error().empty(); ++i)
        detail::inspect(checker.item("prop", i), data.props[i], data.options.loop, length);
    return checker.error();
}

// ==== Track ======================================================================================================

namespace detail {

/// A node is the near end of a segment. The Projector reads it as four floats: the centre line's x, the height, the
/// half-width, and zero. So that a float can hold it, x is measured afresh for each page of `page_size` nodes, from
/// the straight line on which the road enters that page.
using Floats = std::array<float, 4>;

inline constexpr double sum_scale = 1 << 20;
inline constexpr int page_size = 128, block_size = 16;

/// A summary of `block_size` segments, with which a search can skip them all at once.
struct Block {
    double turned = 0, swept = 0; ///< the sums of curve and of |curve| before the block
    std::size_t first_prop = 0;
    float summit = 0; ///< the greatest height in it, far end included
};

/// An item to be sorted by `key`. Items with equal keys keep the order of their `index`.
struct Rank {
    double key = 0;
    std::size_t index = 0;
    bool operator<(const Rank& other) const { return key != other.key ? key < other.key : index < other.index; }
};

inline void sort(std::vector<Rank>& ranks) {
    if (ranks.size() > 1) std::sort(ranks.data(), ranks.data() + ranks.size());
}

/// The number of items from `items` on that pass `test`, when all of those come first.
template <class Item, std::predicate<const Item&> Test>
[[nodiscard]] std::size_t count_leading(const Item* items, std::size_t size, Test test) {
    return static_cast<std::size_t>(std::partition_point(items, items + size, test) - items);
}

/// A checked TrackData, and what is worked out from it once.
struct Layout {
    TrackData data;
    Segment end; ///< the far end of the last segment
    /// The centre line's x at each node, in units of 1 / sum_scale, and one more for the last heading. The sums wrap
    /// around and only their differences are used, which are then exact however long the track is.
    std::vector<std::uint64_t> sums;
    std::vector<Floats> nodes;
    std::vector<Block> blocks; ///< one more than the segments need, for the totals

    [[nodiscard]] static const std::shared_ptr<const Layout>& of(const Track& track) { return track.layout_; }

    /// `source` must have passed error_in().
    explicit Layout(TrackData source)
        : data{std::move(source)}, sums(data.segments.size() + 2), nodes(data.segments.size() + 1),
          blocks((data.segments.size() - 1) / block_size + 2) {
        close();
        sum_curves();
        sort_props();
        fill_blocks();
    }

    [[nodiscard]] int size() const { return static_cast<int>(data.segments.size()); }
    [[nodiscard]] double length() const { return size() * static_cast<double>(data.options.segment_length); }
    [[nodiscard]] std::uint64_t sum(int index) const { return sums[static_cast<std::size_t>(index)]; }
    [[nodiscard]] const Block& block(int index) const { return blocks[static_cast<std::size_t>(index) / block_size]; }
    [[nodiscard]] const Segment& segment(int index) const {
        return index < size() ? data.segments[static_cast<std::size_t>(index)] : end;
    }

    /// The heading at a node, in the units of `sums`. Curves that are slopes never turn the view.
    [[nodiscard]] std::uint64_t heading(int index) const {
        return data.options.curve_meaning == CurveMeaning::turn ? sum(index + 1) - sum(index) : 0;
    }

    /// How far node `to` lies to the right of the heading at node `from`, and how far the heading has turned there.
    [[nodiscard]] double swing(int from, int to) const {
        return real(sum(to) - sum(from) - heading(from) * static_cast<std::uint64_t>(to - from));
    }
    [[nodiscard]] double turn(int from, int to) const { return real(heading(to) - heading(from)); }

    /// The segment that would start a fraction `t` of the way through segment `index`.
    [[nodiscard]] Segment inside(int index, float t) const {
        Segment between = reshaped(segment(index), segment(index + 1), t);
        between.height = mix(between.height, segment(index + 1).height, t);
        return between;
    }

    /// The index of the first prop at or past the start of segment `index`.
    [[nodiscard]] std::size_t first_prop(int index) const {
        if (index >= size()) return data.props.size();
        const double z = index * static_cast<double>(data.options.segment_length);
        const std::size_t first = block(index).first_prop, end_of_block = block(index + block_size).first_prop;
        return first +
               count_leading(data.props.data() + first, end_of_block - first, [z](auto& prop) { return prop.z < z; });
    }

private:
    static double real(std::uint64_t fixed) {
        return static_cast<double>(static_cast<std::int64_t>(fixed)) / sum_scale;
    }

    /// Works out the far end, and tilts a loop so that it meets the start.
    void close() {
        end = data.options.loop ? data.segments.front() : data.segments.back();
        const double rise = static_cast<double>(data.end_height.value_or(end.height)) - end.height;
        if (!data.options.loop) end.height = data.end_height.value_or(end.height);
        data.end_height = end.height;
        if (!data.options.loop) return;
        for (int i = 0; i < size(); ++i) {
            float& height = data.segments[static_cast<std::size_t>(i)].height;
            height = limited(static_cast<float>(height - rise * i / size()), -max_size, max_size);
        }
    }

    /// Sorts by z, and keeps ties in order. It avoids std::stable_sort, which makes clang warn with libstdc++ 12.
    void sort_props() {
        const std::vector<Prop> given = data.props;
        std::vector<Rank> order(given.size());
        for (std::size_t i = 0; i < order.size(); ++i)
            order[i] = {data.options.loop ? wrap(given[i].z, length()) : given[i].z, i};
        sort(order);
        for (std::size_t i = 0; i < order.size(); ++i) {
            data.props[i] = given[order[i].index];
            data.props[i].z = order[i].key;
        }
    }

    void sum_curves() {
        const auto fixed = [](double value) { return static_cast<std::uint64_t>(std::llround(value * sum_scale)); };
        std::uint64_t x = 0, step = 0;
        for (int i = 0; i <= size() + 1; ++i) {
            sums[static_cast<std::size_t>(i)] = x;
            const double curve = segment(i).curve;
            if (data.options.curve_meaning == CurveMeaning::slope) {
                x += fixed(data.options.slope_step * (curve + segment(i + 1).curve) / 2);
            } else {
                x += step;
                step += fixed(curve);
            }
        }
        for (int i = 0; i <= size(); ++i) {
            const auto swung = static_cast<float>(swing(i - i % page_size, i));
            nodes[static_cast<std::size_t>(i)] = {swung, segment(i).height, segment(i).half_width};
        }
    }

    void fill_blocks() {
        Block next;
        for (int first = 0; first < size() + block_size; first += block_size) {
            const double z = first * static_cast<double>(data.options.segment_length);
            while (next.first_prop < data.props.size() && data.props[next.first_prop].z < z) ++next.first_prop;
            next.summit = segment(first).height;
            Block& added = blocks[static_cast<std::size_t>(first / block_size)];
            added = next;
            for (int i = first; i < std::min<int>(first + block_size, size()); ++i) {
                added.summit = std::max<float>(added.summit, segment(i + 1).height);
                next.turned += segment(i).curve;
                next.swept += std::abs(segment(i).curve);
            }
        }
    }
};

/// A z as a segment's number, and the fraction of that segment that lies before it.
struct Place {
    int segment = 0;
    double part = 0;
};

template <Road R>
[[nodiscard]] Place locate(const R& road, double z) {
    constexpr double most = 2e9;
    const int lap = road.lap_segments();
    const double along = (lap > 0 ? wrap(z, lap_length(road)) : limited(z, -1e300, 1e300)) / road.segment_length();
    const double kept = std::clamp(along, -most, most);
    const int whole = static_cast<int>(kept) - static_cast<int>(static_cast<int>(kept) > kept);
    return lap > 0 && whole >= lap ? Place{} : Place{whole, kept - whole};
}

struct Located {
    Stretch stretch;
    Place place;
};

/// As locate(), but inside the stretch: a z past an end of the road gives that end.
template <Road R>
[[nodiscard]] Located locate_in_stretch(const R& road, double z) {
    const Place place = locate(road, z);
    const Stretch stretch = road.stretch_at(place.segment);
    const int last = stretch.track->segment_count() - 1;
    if (place.segment < stretch.first) return {stretch, {0, 0}};
    if (place.segment > stretch.first + last) return {stretch, {last, 1}};
    return {stretch, {place.segment - stretch.first, place.part}};
}

} // namespace detail

inline Track::Track(TrackData data) {
    refuse(error_in(data));
    layout_ = std::make_shared<const detail::Layout>(std::move(data));
    if (layout_->data.options.loop) return;
    TrackData straight{.options = {.segment_length = segment_length()}, .segments = {layout_->segment(0)}};
    straight.segments[0].curve = 0;
    lead_in_ = std::make_shared<const Track>(std::move(straight));
}

inline const TrackData& Track::data() const& { return layout_->data; }
inline int Track::segment_count() const { return layout_->size(); }
inline double Track::length() const { return layout_->length(); }

inline Stretch Track::stretch_at(int segment) const& {
    return segment < 0 && lead_in_ ? Stretch{lead_in_.get(), segment} : Stretch{this};
}

template <Road R>
double lap_length(const R& road) {
    return road.lap_segments() * static_cast<double>(road.segment_length());
}

template <Road R>
Segment segment_at(const R& road, double z) {
    const auto [stretch, place] = detail::locate_in_stretch(road, z);
    Segment segment = detail::Layout::of(*stretch.track)->inside(place.segment, static_cast<float>(place.part));
    segment.height += stretch.lift;
    return segment;
}

template <Road R>
float slope_at(const R& road, double z) {
    const auto [stretch, place] = detail::locate_in_stretch(road, z);
    const detail::Layout& layout = *detail::Layout::of(*stretch.track);
    return (layout.segment(place.segment + 1).height - layout.segment(place.segment).height) / road.segment_length();
}

inline float Track::height_at(double z) const { return segment_at(*this, z).height; }
inline float Track::curve_at(double z) const { return segment_at(*this, z).curve; }
inline float Track::slope_at(double z) const { return pseudo3d::slope_at(*this, z); }

// ==== TrackBuilder ===============================================================================================

/// A Section or a Ramp.
struct TrackBuilder::Piece {
    Section section;
    std::optional<float> from; ///< a ramp's first curve
    double end = 0;            ///< the number of segments in the track up to its end

    [[nodiscard]] float curve(int i) const {
        const double n = section.segments, to = section.curve;
        if (from) return static_cast<float>(n > 1 ? mix<double>(*from, to, smoothstep(i / (n - 1))) : to);
        return static_cast<float>(to * smoothstep(4 * std::min<double>(i, n - i) / n));
    }

    /// `shape`, with the fields that this piece sets.
    [[nodiscard]] Segment applied_to(Segment shape) const {
        if (section.lanes) shape.lanes = static_cast<float>(*section.lanes);
        if (section.split) shape.centers = {-*section.split, *section.split};
        shape.half_width = section.half_width.value_or(shape.half_width);
        shape.look = section.look.value_or(shape.look);
        return shape;
    }
};

/// One prop, or a row of them.
struct TrackBuilder::Row {
    Prop first;
    std::optional<Repeat> repeat;

    void inspect(Checker& checker, bool loop, double length) const {
        detail::inspect(checker, first, loop, length);
        if (!repeat) return;
        checker.range("every", repeat->every, 0.001, 1e15);
        checker.range("until", repeat->until.value_or(length), first.z, loop ? 1e15 : length);
    }

    [[nodiscard]] double count(double length) const {
        return repeat ? std::ceil((repeat->until.value_or(length) - first.z) / repeat->every - 1e-9) : 1;
    }

    [[nodiscard]] Prop copy(int i) const {
        Prop prop = first;
        if (repeat) prop.z += i * repeat->every;
        return prop;
    }
};

inline TrackBuilder::TrackBuilder() = default;
inline TrackBuilder::TrackBuilder(TrackOptions options) : options_{options} {}

inline TrackBuilder& TrackBuilder::section(const Section& section) & {
    pieces_.push_back({section, {}, (pieces_.empty() ? 0 : pieces_.back().end) + section.segments});
    return *this;
}

inline TrackBuilder& TrackBuilder::ramp(const Ramp& ramp) & {
    section({ramp.segments, ramp.to, ramp.rise, ramp.lanes, ramp.half_width, ramp.split, ramp.look});
    pieces_.back().from = ramp.from;
    return *this;
}

inline TrackBuilder& TrackBuilder::prop(const Prop& prop) & {
    rows_.push_back({prop, {}});
    return *this;
}

inline TrackBuilder& TrackBuilder::props(const Prop& first, const Repeat& repeat) & {
    rows_.push_back({first, repeat});
    return *this;
}

inline TrackBuilder TrackBuilder::section(const Section& added) && { return std::move(section(added)); }
inline TrackBuilder TrackBuilder::ramp(const Ramp& added) && { return std::move(ramp(added)); }
inline TrackBuilder TrackBuilder::prop(const Prop& added) && { return std::move(prop(added)); }
inline TrackBuilder TrackBuilder::props(const Prop& first, const Repeat& repeat) && {
    return std::move(props(first, repeat));
}

inline double TrackBuilder::length() const {
    return pieces_.empty() ? 0 : pieces_.back().end * options_.segment_length;
}

inline std::string TrackBuilder::error() const {
    Checker checker;
    detail::inspect(checker, options_);
    double height = 0, props = 0;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        const Piece& piece = pieces_[i];
        height += piece.section.rise;
        checker.item("section", i).range("from", piece.from.value_or(0), -max_curve, max_curve);
        detail::inspect(checker, piece.section, piece.from ? "to" : "curve");
        checker.range("height at its end", height, -max_size / 2, max_size / 2);
    }
    checker.item("track").range("number of segments", pieces_.empty() ? 0 : pieces_.back().end, 1, max_segments);
    for (std::size_t i = 0; i < rows_.size() && checker.error().empty(); ++i) {
        rows_[i].inspect(checker.item("prop", i), options_.loop, length());
        if (checker.error().empty()) props += rows_[i].count(length());
    }
    return checker.item("track").range("number of props", props, 0, max_props).error();
}

inline Track TrackBuilder::build() const {
    constexpr double half_turn = 3.14159265358979323846;
    refuse(error());
    TrackData data{options_};
    data.segments.reserve(static_cast<std::size_t>(pieces_.back().end));
    Segment shape = pieces_.front().applied_to({.half_width = 2000 * detail::default_scale(options_.segment_length)});
    double height = 0;
    for (const Piece& piece : pieces_) {
        const Segment before = shape;
        shape = piece.applied_to(before);
        const bool closes_loop = options_.loop && &piece == &pieces_.back();
        for (int i = 0; i < piece.section.segments; ++i) {
            const double k = static_cast<double>(i) / piece.section.segments;
            Segment segment = reshaped(shape, before, smoothstep(1 - 4 * k));
            if (closes_loop && !data.segments.empty())
                segment = reshaped(segment, data.segments.front(), smoothstep(4 * k - 3));
            segment.curve = piece.curve(i);
            segment.height = static_cast<float>(height + piece.section.rise * (1 - std::cos(half_turn * k)) / 2);
            data.segments.push_back(segment);
        }
        height += piece.section.rise;
    }
    data.end_height = static_cast<float>(height);
    for (const Row& row : rows_)
        for (int i = 0, copies = static_cast<int>(row.count(length())); i < copies; ++i)
            data.props.push_back(row.copy(i));
    return Track{std::move(data)};
}

// ==== The chase camera ===========================================================================================

namespace detail {

/// How far above the road at `from` an eye at `to` must be, to see that point over the ground in between.
template <Road R>
[[nodiscard]] double height_to_see(const R& road, double from, double to) {
    const double reach = std::abs(to - from), length = road.segment_length(), way = to < from ? -1 : 1;
    if (!within(reach, 1e-9, 1e15)) return 0;
    const double ground = segment_at(road, from).height;
    const auto over = [&](double along) {
        return (segment_at(road, from + way * along).height - ground) * reach / along;
    };
    // The ground right beside the point is left out, because its slope jumps from one segment to the next.
    const double start = reach / 16, first_end = start + length - wrap(way * from + start, length);
    double needed = std::max<double>(over(start), over(reach));
    for (int i = 0; i < max_draw_segments && first_end + i * length < reach; ++i)
        needed = std::max<double>(needed, over(first_end + i * length));
    return needed;
}

/// As std::max(value, 0), with the corner rounded off from -`width` to `width`.
[[nodiscard]] inline double soft_positive(double value, double width) {
    if (!(value > -width)) return 0;
    return value >= width ? value : (value + width) * (value + width) / (4 * width);
}

} // namespace detail

template <Road R>
Camera chase(const R& road, const Position& player, const Chase& how, Camera camera) {
    const Segment segment = segment_at(road, player.z);
    const float height = how.height.value_or(1000 * detail::default_scale(road.segment_length()));
    const float lens = std::tan(radians(camera.field_of_view) / 2), distance = how.distance.value_or(height / lens);
    camera.x = segment.x_at(player.offset, player.anchor);
    camera.z = player.z + (camera.facing == Facing::ahead ? -distance : distance);

    const double clearance = 0.2 * limited(height, 0, max_size);
    const double lacking = detail::height_to_see(road, player.z, camera.z) + clearance - height;
    const double raised = limited(detail::soft_positive(lacking, clearance), 0, max_size);
    camera.y = segment.height + height + static_cast<float>(raised);
    if (raised <= 0 || !(distance > 0)) return camera;

    // These are slopes of sight lines: up to the middle of the view, and down from there to the bottom edge.
    const double tilt = std::tan(radians(camera.pitch)), to_bottom = 2 * (1 - camera.horizon) * lens;
    const double room = std::max<double>(to_bottom - tilt - height / distance, 0), excess = raised / distance - room;
    if (excess > 0) camera.pitch = static_cast<float>(limited(std::atan(tilt - excess) / radians(1), -89, 89));
    return camera;
}

// ==== Frame ======================================================================================================

namespace detail {

/// The drawn segments that come from one Track.
struct Run {
    std::shared_ptr<const Layout> layout;
    int first_step = 0, end_step = 0;
    int first_node = 0; ///< the near end of the first step
    int number = 0;     ///< the road's number for the track's segment 0
    float lift = 0;
    bool joins = true;       ///< its carriageways start where those of the run before end
    int origin = 0;          ///< the node at which these hold:
    double x = 0, drift = 0; ///< the centre line's x, and its change to the next node
    double strength = 1;

    [[nodiscard]] double x_at(int node) const {
        return x + drift * (node - origin) + strength * layout->swing(origin, node);
    }
    [[nodiscard]] double drift_at(int node) const { return drift + strength * layout->turn(origin, node); }
};

} // namespace detail

inline std::span<const Quad> Frame::quads() const& {
    return {quads_.data(),
            std::min<std::size_t>(quad_count_, quads_.size())}; // a move takes the quads but not the count
}

inline const Sprite* Frame::moving_sprite(int index) const& {
    for (const Sprite& sprite : sprites())
        if (sprite.moving && sprite.index == index) return &sprite;
    return nullptr;
}

inline std::string_view Frame::error() const {
    return error_.empty() && quads_.empty() ? "frame: nothing has been projected" : error_;
}

inline int Frame::steps() const { return runs_.empty() ? 0 : runs_.back().end_step; }

inline double Frame::distance_to(double z) const {
    if (lap_length_ <= 0) return (z - camera_.z) * direction_;
    return wrap((wrap(z, lap_length_) - camera_.z) * direction_, lap_length_);
}

inline float Frame::clip_y(int step) const {
    const auto nearer =
        detail::count_leading(quads_.data(), quads().size(), [&](auto& quad) { return quad.step < step; });
    return nearer == 0 ? viewport_.rect().bottom : quads_[nearer - 1].top.y;
}

inline float Frame::fog(float distance) const {
    const float gone = limited(distance / draw_distance(), 0, 1);
    return gone * std::sqrt(gone);
}

inline float Frame::opacity(float distance) const {
    const float gone = limited(distance / std::max<float>(draw_distance() - segment_length_, nearest_), 0, 1);
    return 1 - gone * gone * gone * gone;
}

inline Slice Frame::slice(int step, float distance) const {
    if (runs_.empty()) return {};
    step = std::clamp(step, 0, steps() - 1);
    distance = std::max<float>(limited(distance, distance_at(step), distance_at(step + 1)), nearest_);
    const detail::Run& run = run_at(step);
    const int index = index_at(run, step);
    const float gone = std::clamp<float>((distance - distance_at(step)) / segment_length_, 0, 1);
    const float t = direction_ > 0 ? gone : 1 - gone;
    const double x = mix(run.x_at(index), run.x_at(index + 1), t);
    const float scale = focal_x_ / distance;
    const Segment &from = run.layout->segment(index), &to = run.layout->segment(index + 1);
    const float height = mix(from.height, to.height, t) + run.lift;
    Slice result{middle_ + scale * flip_ * static_cast<float>(x),
                 horizon_ - focal_y_ * (height - camera_.y) / distance,
                 distance,
                 scale,
                 scale * flip_,
                 camera_.z + static_cast<double>(distance) * direction_,
                 from};
    if (from.half_width != to.half_width || from.lanes != to.lanes || from.centers != to.centers)
        result.segment = reshaped(from, to, t);
    result.segment.height = height;
    return result;
}

inline Slice Frame::slice(const Quad& quad, float y) const {
    return slice(quad.step, edge_on_row(quad.top, quad.bottom, y).distance);
}

inline std::optional<Slice> Frame::slice_on_row(float y) const {
    if (quads().empty() || !within(y, quads_[quad_count_ - 1].top.y, quads_[0].bottom.y)) return {};
    return slice(quads_[detail::count_leading(quads_.data(), quad_count_, [y](auto& quad) { return quad.top.y > y; })],
                 y);
}

inline Spans Frame::road_on_row(float y) const {
    const std::optional<Slice> ground = slice_on_row(y);
    if (!ground) return {};
    Spans spans = ground->segment.drivable();
    for (Span& span : spans.items) span = {ground->at(span.left).x, ground->at(span.right).x};
    if (flip_ > 0) return spans;
    for (Span& span : spans.items) std::swap(span.left, span.right);
    if (spans.count == 2) std::swap(spans.items[0], spans.items[1]);
    return spans;
}

inline std::optional<Projected> Frame::to_screen(const Position& position) const {
    if (!within(position.offset, -max_offset, max_offset) || !within(position.lift, -max_size, max_size)) return {};
    const double distance = distance_to(position.z);
    if (!is_finite(position.z) || !within(distance, nearest_, distance_at(steps()))) return {};
    return place(position, step_at(distance), static_cast<float>(distance));
}

inline std::optional<Position> Frame::to_track(Point pixel) const {
    const std::optional<Slice> ground = slice_on_row(pixel.y);
    if (!ground) return {};
    const float offset = (pixel.x - ground->x) / (ground->across * ground->segment.half_width);
    if (!is_finite(offset)) return {};
    return Position{lap_length_ > 0 ? wrap(ground->z, lap_length_) : ground->z, offset};
}

inline double Frame::closed_period(double period) const {
    period = limited(period, detail::min_size, 1e15);
    return lap_length_ > 0 ? lap_length_ / std::max<double>(1, std::round(lap_length_ / period)) : period;
}

inline float Frame::stripe_share(double from, double to, double period) const {
    const double covered = limited(std::abs(to - from) / period, 1e-6, 1);
    const double turns = limited(std::min<double>(from, to) / period, -1e15, 1e15);
    const double start = turns - std::floor(turns), end = start + covered;
    const double first = std::clamp(end, 0.0, 0.5) - std::min<double>(start, 0.5) + std::clamp(end - 1, 0.0, 0.5);
    const double travel = limited(std::abs(camera_.travel) / period, 0, 1);
    const double contrast = smoothstep(2 - 2 * covered) * smoothstep((0.5 - travel) * 5);
    return static_cast<float>(mix(0.5, first / covered, contrast));
}

inline double Frame::backdrop_scroll(double rate, double period) const {
    if (runs_.empty() || !within(period, 1e-9, 1e15)) return 0;
    const detail::Layout& layout = *runs_.front().layout;
    const int index = runs_.front().origin;
    detail::Block sums = layout.block(index);
    for (int i = index - index % detail::block_size; i <= index; ++i) {
        const double curve = layout.segment(i).curve * (i < index ? 1 : part_);
        sums.turned += curve;
        sums.swept += std::abs(curve);
    }
    rate = limited(rate, -1e9, 1e9) * camera_.curve_strength;
    const detail::Block& lap = layout.blocks.back();
    const bool closes = lap_length_ == layout.length() && lap.swept > 0;
    const double excess = closes ? std::remainder(rate * lap.turned, period) * sums.swept / lap.swept : 0;
    return wrap(rate * (turned_ + sums.turned) - excess, period);
}

inline const detail::Run& Frame::run_at(int step) const {
    return runs_[detail::count_leading(runs_.data(), runs_.size(), [step](auto& run) { return run.end_step <= step; })];
}

/// The index in its Track of drawn segment `step`.
inline int Frame::index_at(const detail::Run& run, int step) const {
    return run.first_node + (step - run.first_step) * direction_ - static_cast<int>(direction_ < 0);
}

inline int Frame::step_at(double distance) const {
    return std::min<int>(static_cast<int>((distance + passed_) / segment_length_), steps() - 1);
}

inline Projected Frame::place(const Position& position, int step, float distance) const {
    const Slice ground = slice(step, distance);
    const Point foot = ground.at(ground.segment.x_at(position.offset, position.anchor), position.lift);
    return {foot.x, foot.y, distance, ground.scale, clip_y(step)};
}

// ==== Projector ==================================================================================================

namespace detail {

/// The work of one call of Projector::project(), which fills in a Frame.
class Projection {
public:
    Projection(Frame& frame, std::vector<Rank>& order) : frame_{frame}, order_{order} {}

    [[nodiscard]] static const Frame& frame_of(const Projector& projector) { return projector.frame_; }

    /// How many pixels a unit of the ground's height covers, for each that a unit of a wall's height covers.
    [[nodiscard]] static float focal_ratio(const Frame& frame) { return frame.focal_y_ / frame.focal_x_; }

    /// Projects the last frame again through the same lens onto another valid viewport, and keeps every sprite in
    /// range, for a caller that will move them.
    static void reframe(Projector& projector, const Viewport& viewport, std::span<const Prop> moving) {
        Projection again{projector.frame_, projector.order_};
        again.keeps_hidden_ = true;
        again.frame_.viewport_ = viewport;
        again.frame_.sprites_.clear();
        again.add_quads();
        again.add_sprites(moving);
    }

    [[nodiscard]] static std::string_view fault(const Camera& camera, const Viewport& viewport) {
        if (!within(camera.x, -max_size, max_size)) return "camera: x is not a number from -1e9 to 1e9";
        if (!within(camera.y, -2 * max_size, 2 * max_size)) return "camera: y is not a number from -2e9 to 2e9";
        if (!is_finite(camera.z)) return "camera: z is not finite";
        if (!within(camera.field_of_view, 1, 179)) return "camera: field_of_view is not a number from 1 to 179";
        if (!within(camera.horizon, -10, 10)) return "camera: horizon is not a number from -10 to 10";
        if (!within(camera.pitch, -89, 89)) return "camera: pitch is not a number from -89 to 89";
        if (!within(camera.curve_strength, -100, 100)) return "camera: curve_strength is not a number from -100 to 100";
        if (!within(camera.widest, 0.01f, 100)) return "camera: widest is not a number from 0.01 to 100";
        if (!is_finite(camera.travel)) return "camera: travel is not finite";
        if (!viewport.valid()) return "viewport: its sides must be 1 to 16384, and its origin -16384 to 16384";
        return {};
    }

    /// Sets up the lens. `depth` is 1 / tan(field_of_view / 2), and `part` is as in Place.
    void aim(const Camera& camera, const Viewport& viewport, float depth, double part) {
        Frame& frame = frame_;
        const auto width = static_cast<float>(viewport.width), height = static_cast<float>(viewport.height);
        frame.camera_ = camera;
        if (frame.lap_length_ > 0) frame.camera_.z = wrap(camera.z, frame.lap_length_);
        frame.viewport_ = viewport;
        frame.direction_ = camera.facing == Facing::ahead ? 1 : -1;
        frame.flip_ = camera.facing == Facing::behind ? -1 : 1;
        frame.part_ = part;
        frame.passed_ = static_cast<float>((frame.direction_ > 0 ? part : 1 - part) * frame.segment_length_);
        frame.focal_x_ = depth * std::min<float>(width, camera.widest * height) / 2;
        frame.focal_y_ = depth * height / 2;
        frame.middle_ = static_cast<float>(viewport.x) + width / 2;
        frame.horizon_ = static_cast<float>(viewport.y) + camera.horizon * height;
        if (camera.pitch != 0) frame.horizon_ += frame.focal_y_ * std::tan(radians(camera.pitch));
    }

    /// Lists the Tracks in view. Each carries on from the x and heading at which the one before ends.
    template <Road R>
    void gather_runs(const R& road, const Place& place) {
        std::vector<Run>& runs = frame_.runs_;
        const int direction = frame_.direction_, lap = road.lap_segments();
        const auto wanted = static_cast<int>(frame_.quads_.size());
        std::size_t count = 0;
        for (int step = 0, number = place.segment; step < wanted; ++count) {
            const Stretch stretch = road.stretch_at(number);
            const int size = stretch.track->segment_count();
            if (number < stretch.first || number >= stretch.first + size) break;
            const int index = number - stretch.first;
            const int length = std::min<int>(direction > 0 ? size - index : index + 1, wanted - step);
            if (count == runs.size()) runs.emplace_back();
            Run& run = runs[count];
            run.layout = Layout::of(*stretch.track);
            run.first_step = step;
            run.end_step = step + length;
            run.first_node = direction > 0 ? index : index + 1;
            run.origin = count == 0 ? index : run.first_node;
            run.number = stretch.first;
            run.lift = stretch.lift;
            run.strength = stretch.rigid ? 1 : frame_.camera_.curve_strength;
            if (count == 0) {
                frame_.turned_ = stretch.turned;
                start(run, place.part);
            } else {
                follow(run, runs[count - 1]);
            }
            step += length;
            number += length * direction;
            if (lap > 0 && number >= lap) number = 0;
            if (lap > 0 && number < 0) number = lap - 1;
        }
        runs.resize(count);
    }

    /// Walks away from the camera, skipping what is hidden and writing a quad for each segment that shows.
    void add_quads() {
        const Rect area = frame_.viewport_.rect();
        Quad *first = frame_.quads_.data(), *end = first;
        for (const Run& run : frame_.runs_) {
            int step = run.first_step;
            while (step < run.end_step) {
                const float highest = end == first ? area.bottom : end[-1].top.y;
                step = next_visible(run, step, highest);
                if (step == run.end_step || highest <= area.top) break;
                Quad* const start = end;
                start->bottom.y = highest;
                end = frame_.direction_ > 0 ? add_visible<1>(run, step, start) : add_visible<-1>(run, step, start);
                if (end == start) { // the segment reaches the highest row so far, but does not pass it
                    ++step;
                    continue;
                }
                start->joined = start != first && start[-1].step + 1 == step && (run.joins || step > run.first_step);
                start->bottom = start->joined ? start[-1].top : emerging(run, step, highest);
                step = end[-1].step + 1;
            }
        }
        while (end != first && end[-1].bottom.y <= area.top) --end;
        if (end != first && end[-1].top.y < area.top) end[-1].top = edge_on_row(end[-1].bottom, end[-1].top, area.top);
        frame_.quad_count_ = static_cast<std::size_t>(end - first);
    }

    /// Merges the props of each run, which are in order already, with the moving ones, from far to near.
    void add_sprites(std::span<const Prop> moving) {
        const Frame& frame = frame_;
        rank(moving);
        const Rank *next = order_.data(), *const last = next + order_.size();
        const auto add_moving_beyond = [&](double distance) {
            for (; next != last && -next->key > distance; ++next)
                add_sprite(moving[next->index], next->index, true, frame.step_at(-next->key), -next->key);
        };
        // A short loop shows its props again on each lap in view, so only so many runs are given theirs.
        std::size_t left = 0;
        for (std::size_t seen = 0; left < frame.runs_.size() && seen < max_props / 8; ++left)
            seen += left > 0 ? frame.runs_[left].layout->data.props.size() : 0;
        for (; left > 0; --left) {
            const Run* run = &frame.runs_[left - 1];
            const std::vector<Prop>& props = run->layout->data.props;
            if (props.empty()) continue;
            const int last_node = run->first_node + (run->end_step - run->first_step) * frame.direction_;
            const std::size_t first = run->layout->first_prop(std::min<int>(run->first_node, last_node));
            const std::size_t end = run->layout->first_prop(std::max<int>(run->first_node, last_node));
            const double length = frame.segment_length_;
            const double start = run->first_step * length - frame.passed_;
            for (std::size_t i = 0; i < end - first; ++i) {
                const std::size_t index = frame.direction_ > 0 ? end - 1 - i : first + i;
                const double beyond = (props[index].z - run->first_node * length) * frame.direction_;
                const int step = std::min<int>(run->first_step + static_cast<int>(beyond / length), run->end_step - 1);
                add_moving_beyond(start + beyond);
                add_sprite(props[index], index, false, step, start + beyond);
            }
        }
        add_moving_beyond(0);
    }

private:
    /// Sets the first run's x, measured from the camera, which is a fraction `part` of the way through its segment.
    void start(Run& run, double part) const {
        const double curve = run.strength * run.layout->turn(run.origin, run.origin + 1);
        const double shear = run.strength * run.layout->swing(run.origin, run.origin + 1);
        // The first term holds a constant bend still; without it the road jumps as each segment is entered.
        run.x = curve * part * (part + 1) / 2 - shear * part - frame_.camera_.x;
        run.drift = -curve * part;
    }

    /// Sets the x of a later run, from where the run before it ends.
    void follow(Run& run, const Run& before) const {
        const int joint = frame_.direction_ > 0 ? before.layout->size() : 0;
        run.joins = run.layout->segment(run.origin).centers == before.layout->segment(joint).centers;
        run.x = before.x_at(joint);
        run.drift = before.drift_at(joint);
    }

    /// The first step from `step` on whose far end shows above row `highest`, or the run's end.
    [[nodiscard]] int next_visible(const Run& run, int step, float highest) const {
        const Frame& frame = frame_;
        const Floats* nodes = run.layout->nodes.data();
        const float eye = frame.camera_.y - run.lift, sight = frame.horizon_ - highest + std::abs(highest) * 1e-7f;
        const auto hidden = [&](float height, int end) {
            return (height - eye) * frame.focal_y_ <= sight * frame.distance_at(end);
        };
        while (step < run.end_step) {
            int index = frame.index_at(run, step);
            const int done = index % block_size;
            const int end = std::min<int>(step + (frame.direction_ > 0 ? block_size - done : done + 1), run.end_step);
            const float summit = run.layout->block(index).summit;
            if (hidden(summit, step + 1) && hidden(summit, end)) step = end;
            for (index += static_cast<int>(frame.direction_ > 0); step < end; ++step, index += frame.direction_)
                if (!hidden(nodes[index][1], step + 1) && frame.distance_at(step + 1) > frame.nearest_) return step;
        }
        return step;
    }

    /// Writes a quad for `step` if it rises above quad->bottom.y, and for each next step of its page that rises
    /// further. The first one's bottom is left to the caller. Returns the end of what it wrote.
    template <int Direction>
    [[nodiscard]] Quad* add_visible(const Run& run, int step, Quad* quad) const {
        const Frame& frame = frame_;
        const int index = frame.index_at(run, step), far_node = index + static_cast<int>(Direction > 0);
        const int done = far_node % page_size, page = far_node - done;
        const int end = std::min<int>(run.end_step, step + (Direction > 0 ? page_size - done : done + 1));
        const float length = frame.segment_length_, first = frame.distance_at(step + 1);
        // Nodes are measured from their page's straight line. That line's x grows in step with the distance, so on
        // the screen it adds the same number of pixels to every node.
        const double across = frame.focal_x_ * frame.flip_, drift = run.drift_at(page);
        const double slope = drift * Direction * (1 / static_cast<double>(length)),
                     x = run.x_at(page) + drift * done - slope * first;
        // Each field of an Edge is base + (node * scale + shift) / distance, so one vector does all four.
        const Floats scale{static_cast<float>(across * run.strength), -frame.focal_y_, frame.focal_x_};
        const Floats shift{static_cast<float>(across * x), frame.focal_y_ * (frame.camera_.y - run.lift)};
        const Floats advance{0, 0, 0, length};
        Floats base{static_cast<float>(frame.middle_ + across * slope), frame.horizon_, 0, first};
        Floats distance{first, first, first, first}, bottom{0, quad->bottom.y}, top{};
        const Floats* node = &run.layout->nodes[static_cast<std::size_t>(far_node)];
        const Quad* const start = quad;
        for (int segment = run.number + index; step < end; ++step, segment += Direction, node += Direction) {
#if defined(__clang__)
#pragma nounroll // unrolled, it would not be vectorised
#endif
            for (std::size_t i = 0; i < top.size(); ++i) {
                top[i] = base[i] + ((*node)[i] * scale[i] + shift[i]) / distance[i];
                base[i] += advance[i];
                distance[i] += length;
            }
            // A far segment can be thinner than a float can tell. It gets no quad, and the next one covers it.
            if (top[1] >= bottom[1]) [[unlikely]] {
                if (top[1] == bottom[1] && quad != start) continue;
                break;
            }
            *quad = {
                {bottom[0], bottom[1], bottom[2], bottom[3]}, {top[0], top[1], top[2], top[3]}, segment, step, true};
            ++quad;
            bottom = top;
        }
        return quad;
    }

    /// The bottom edge of a segment that comes into view on row `y`: where the ray through that row meets it.
    [[nodiscard]] Edge emerging(const Run& run, int step, float y) const {
        const Frame& frame = frame_;
        const int from = run.first_node + (step - run.first_step) * frame.direction_, to = from + frame.direction_;
        const Segment &start = run.layout->segment(from), &end = run.layout->segment(to);
        const float nearest = frame.distance_at(step), length = frame.segment_length_, sight = frame.horizon_ - y;
        const float above = sight * nearest - frame.focal_y_ * (start.height + run.lift - frame.camera_.y);
        const float closing = frame.focal_y_ * (end.height - start.height) - sight * length;
        const float meets = above > 0 && above < closing ? above / closing : static_cast<float>(above > 0);
        const float t = nearest < frame.nearest_ ? std::max<float>(meets, (frame.nearest_ - nearest) / length) : meets;
        const float distance = std::max<float>(nearest + t * length, frame.nearest_), scale = frame.focal_x_ / distance;
        const auto x = static_cast<float>(mix(run.x_at(from), run.x_at(to), t));
        return {frame.middle_ + frame.flip_ * scale * x, y, scale * mix(start.half_width, end.half_width, t), distance};
    }

    /// Lists the moving props that are in range, far to near.
    void rank(std::span<const Prop> moving) {
        order_.clear();
        order_.reserve(moving.size());
        const float farthest = frame_.distance_at(frame_.steps());
        for (std::size_t i = 0; i < moving.size(); ++i) {
            const double distance = frame_.distance_to(moving[i].z);
            bool sound = is_finite(moving[i].z) && within(distance, frame_.nearest_, farthest);
            for_each_range(moving[i], [&](auto, const float& value, float low, float high) {
                sound = sound && within(value, low, high);
            });
            if (sound) order_.push_back({-distance, i});
        }
        sort(order_);
    }

    void add_sprite(const Prop& prop, std::size_t index, bool moving, int step, double distance) {
        if (distance < frame_.nearest_) return;
        Position position = prop.position();
        position.z = frame_.camera_.z + distance * frame_.direction_;
        const Projected foot = frame_.place(position, step, static_cast<float>(distance));
        const float width = prop.width * foot.scale, height = prop.height * foot.scale;
        Rect open = frame_.viewport_.rect();
        open.bottom = foot.clip_y;
        const Rect box{foot.x - width / 2, foot.y - height, foot.x + width / 2, foot.y};
        if (overlap(box, open).empty() && !keeps_hidden_) return;
        const Run& run = frame_.run_at(step);
        frame_.sprites_.push_back({foot.x, foot.y, width, height, foot.clip_y, prop.id, foot.distance,
                                   run.number + frame_.index_at(run, step), frame_.opacity(foot.distance), prop.tint,
                                   prop.mirrored, moving, static_cast<int>(index), position});
    }

    Frame& frame_;
    std::vector<Rank>& order_;
    bool keeps_hidden_ = false;
};

} // namespace detail

inline std::string error_in(const ProjectorOptions& options) {
    Checker checker;
    checker.item("projector").range("draw_segments", options.draw_segments, 1, max_draw_segments);
    return checker.range("near_plane", options.near_plane.value_or(1), detail::min_size, max_size).error();
}

inline Projector::Projector() : Projector{ProjectorOptions{}} {}

inline Projector::Projector(const ProjectorOptions& options) : near_plane_{options.near_plane} {
    refuse(error_in(options));
    frame_.quads_ = std::vector<Quad>(static_cast<std::size_t>(options.draw_segments));
    frame_.error_ = "frame: nothing has been projected";
    frame_.runs_.reserve(16);
    frame_.sprites_.reserve(512);
}

template <Road R>
const Frame& Projector::project(const R& road, const Camera& camera, const Viewport& viewport,
                                std::span<const Prop> moving) & {
    detail::Projection projection{frame_, order_};
    frame_.quad_count_ = 0;
    frame_.sprites_.clear();
    frame_.error_ =
        frame_.quads_.empty() ? "projector: it has been moved from" : detail::Projection::fault(camera, viewport);
    if (!frame_.error_.empty()) {
        frame_.runs_.clear();
        frame_.viewport_ = {};
        return frame_;
    }
    const detail::Place place = detail::locate(road, camera.z);
    frame_.segment_length_ = road.segment_length();
    frame_.lap_length_ = lap_length(road);
    frame_.nearest_ = near_plane_.value_or(frame_.segment_length_ / 200);
    if (camera.field_of_view != field_of_view_) depth_ = 1 / std::tan(radians(camera.field_of_view) / 2);
    field_of_view_ = camera.field_of_view;
    projection.aim(camera, viewport, depth_, place.part);
    projection.gather_runs(road, place);
    projection.add_quads();
    projection.add_sprites(moving);
    return frame_;
}

// ==== Painting images and sprites ================================================================================

template <Painter P>
void paint_blit(Blit blit, const Rect& clip, P& painter) {
    if (!drawable(blit.target) || !drawable(blit.source) || !drawable(clip) || blit.tint.a == 0) return;
    const Rect whole = blit.target, source = blit.source;
    blit.target = overlap(whole, clip);
    if (blit.target.empty()) return;
    const auto u = [&](float x) {
        const float t = (blit.mirrored ? whole.right - x : x - whole.left) / whole.width();
        return limited(mix(source.left, source.right, t), 0, 1);
    };
    const auto v = [&](float y) {
        return limited(mix(source.top, source.bottom, (y - whole.top) / whole.height()), 0, 1);
    };
    blit.source = {u(blit.target.left), v(blit.target.top), u(blit.target.right), v(blit.target.bottom)};
    if (blit.mirrored) std::swap(blit.source.left, blit.source.right);
    if (!blit.source.empty()) painter.draw(static_cast<const Blit&>(blit));
}

template <Painter P>
void paint_tile(Blit blit, const Rect& clip, P& painter) {
    const float left = snap(blit.target.left), right = snap(blit.target.right);
    blit.target.left = std::min<float>(blit.target.left, left);
    blit.target.right = std::max<float>(blit.target.right, right);
    paint_blit(blit, overlap(clip, {left, clip.top, right, clip.bottom}), painter);
}

template <Painter P>
void paint_sprite(const Sprite& sprite, Rect clip, P& painter) {
    clip.bottom = std::min<float>(clip.bottom, snap(sprite.clip_y));
    const Rect target{sprite.x - sprite.width / 2, sprite.y - sprite.height, sprite.x + sprite.width / 2, sprite.y};
    paint_blit({sprite.id, {0, 0, 1, 1}, target, sprite.mirrored, faded(sprite.tint, sprite.opacity)}, clip, painter);
}

template <Painter P>
void paint_sprites(const Frame& frame, P& painter) {
    for (const Sprite& sprite : frame.sprites()) paint_sprite(sprite, frame.viewport().rect(), painter);
}

// ==== Painting the sky ===========================================================================================

inline const Look& Theme::look_of(int index) const& {
    return static_cast<std::size_t>(index) < looks.size() ? looks[static_cast<std::size_t>(index)] : look;
}

namespace detail {

/// Calls `visit(look, weight)` for the segments that colour the sky. The weights add up to 1.
template <std::invocable<int, float> Visit>
void for_each_look(const Frame& frame, const Theme& theme, Visit visit) {
    const int steps = std::max<int>(1, std::min<int>(theme.blend_segments, frame.steps() - 1));
    const float reach = static_cast<float>(steps) * frame.segment_length();
    for (int step = 0; step <= steps; ++step) {
        const auto weight = [&](int end) { return smoothstep(frame.distance_at(end) / reach); };
        visit(frame.slice(step, 0).segment.look, weight(step + 1) - weight(step));
    }
}

/// Fills one rectangle for each shade, which on any Painter is as smooth as 8 bits allow.
template <Painter P>
void paint_gradient(const Frame& frame, const Sky& sky, const Viewport& screen, const Rect& area, P& painter) {
    const float height = std::max<float>(frame.camera().horizon, 0.25f) * screen.rect().height();
    const auto gap = [&](std::uint8_t Color::* channel) { return std::abs(sky.top.*channel - sky.horizon.*channel); };
    const int shades = std::max<int>({1, gap(&Color::r), gap(&Color::g), gap(&Color::b), gap(&Color::a)});
    const float each = 1 / static_cast<float>(shades);
    float top = area.top;
    for (int shade = 0; shade <= shades && top < area.bottom; ++shade) {
        const float t = static_cast<float>(shade) * each;
        const float end = shade == shades ? area.bottom : snap(frame.horizon_y() - height * (1 - t - each / 2));
        const float bottom = std::min<float>(end, area.bottom);
        if (bottom <= top) continue;
        painter.fill(Trapezoid{top, bottom, area.left, area.right, area.left, area.right},
                     mix(sky.top, sky.horizon, t));
        top = bottom;
    }
}

/// `unit` is the pixels in a length of 1, and the layer is `sunk` that many units below its place.
template <Painter P>
void paint_layer(const Frame& frame, const Backdrop& layer, float unit, float sunk, const Rect& area, P& painter) {
    const float width = limited(layer.width, 0, 1000), period = width + limited(layer.gap, 0, 1000);
    if (period * unit < 2) return;
    const Facing facing = frame.camera().facing;
    const double turned = limited(layer.x, -1000, 1000) - frame.backdrop_scroll(layer.rate, period);
    const double behind = (facing == Facing::mirror ? -1 : 1) * (turned + period / 2); // half a repeat further round
    const double middle = facing == Facing::ahead ? turned : behind;
    const double first = wrap((middle - width / 2) * unit + area.width() / 2, period * unit) - period * unit;
    const float foot = snap(frame.horizon_y() - (limited(layer.lift, -10, 10) - sunk) * unit);
    const float top = foot - snap(limited(layer.height, 0, 10) * unit);
    for (int i = 0; first + i * static_cast<double>(period * unit) < area.width(); ++i) {
        const auto x = [&](double fraction) {
            return area.left + static_cast<float>(first + (i + fraction) * period * unit);
        };
        Blit blit{layer.id, {0, 0, 1, 1}, {x(0), top, x(width / period), foot}, facing == Facing::mirror, layer.tint};
        paint_tile(blit, area, painter);
        blit.source.top = 1 - 1.0f / 16384;
        blit.target = {blit.target.left, foot, blit.target.right, area.bottom};
        if (layer.lift <= 0) paint_tile(blit, area, painter);
    }
}

/// Fills `area` with the sky, at the size that it has on `screen`. Each layer is lowered by its entry in `sunk`, if
/// any.
template <Painter P>
void fill_sky(const Frame& frame, const Theme& theme, const Viewport& screen, std::span<const float> sunk,
              const Rect& area, P& painter) {
    if (area.empty() || !frame.error().empty()) return;
    paint_gradient(frame, sky_of(frame, theme), screen, area, painter);
    const auto unit = static_cast<float>(std::min<int>(screen.width, screen.height));
    for (std::size_t i = 0; i < theme.backdrop.size(); ++i) {
        Backdrop layer = theme.backdrop[i];
        float opacity = layer.look ? 0 : 1;
        const auto add = [&](int look, float weight) { opacity += look == layer.look ? weight : 0; };
        if (layer.look) for_each_look(frame, theme, add);
        layer.tint = faded(layer.tint, opacity);
        paint_layer(frame, layer, unit, i < sunk.size() ? sunk[i] : 0, area, painter);
    }
}

} // namespace detail

inline Sky sky_of(const Frame& frame, const Theme& theme) {
    if (theme.looks.empty()) return theme.look.sky;
    Sky sky;
    float total = 0, pending = 0;
    int current = 0;
    const auto settle = [&] { // it mixes once for each look and not for each segment, to round less often
        const Sky& next = theme.look_of(current).sky;
        total += pending;
        const float t = pending > 0 ? pending / total : 0;
        sky = {mix(sky.top, next.top, t), mix(sky.horizon, next.horizon, t), mix(sky.haze, next.haze, t)};
        pending = 0;
    };
    detail::for_each_look(frame, theme, [&](int look, float weight) {
        if (look != current) settle();
        current = look;
        pending += weight;
    });
    settle();
    return sky;
}

template <Painter P>
void paint_sky(const Frame& frame, const Theme& theme, P& painter) {
    Rect area = frame.viewport().rect();
    area.bottom = snap(frame.skyline_y());
    detail::fill_sky(frame, theme, frame.viewport(), {}, area, painter);
}

// ==== Painting the ground ========================================================================================

namespace detail {

/// What the ground is made of. Each lies inside the one before, and a Palette has a colour for each.
enum Layer : std::uint8_t { ground_layer, kerb_layer, road_layer, dash_layer };
using Palette = std::array<Color, 4>;

/// A band across the viewport: layers[i] lies between borders[i] and borders[i + 1].
struct Cells {
    static constexpr std::size_t most = 2 * (2 * max_lanes + 2) + 1;
    std::array<Border, most + 1> borders;
    std::array<Layer, most> layers{};
    std::size_t count = 0;

    void restart(float left) {
        count = 0;
        borders[0] = {left, left};
    }

    /// Lays `layer` from the last border up to `end`. Empty cells are dropped, and like neighbours merged.
    void lay(Layer layer, Border end) {
        const Border start = borders[count];
        if (end.top <= start.top && end.bottom <= start.bottom) return;
        if (count == 0 || layers[count - 1] != layer) ++count;
        layers[count - 1] = layer;
        borders[count] = {std::max<float>(end.top, start.top), std::max<float>(end.bottom, start.bottom)};
    }
};

/// Whole rows over which the ground has one set of colours, with the road on their upper and lower edge.
struct WholeBand {
    int top = 0, bottom = 0;
    const Slice &high, &low;
    [[nodiscard]] float distance() const { return (low.distance + high.distance) / 2; }
};

/// Some or all rows of a band, cut to the viewport, before any light or haze.
struct GroundRows {
    int top = 0, bottom = 0;
    const Cells& cells;
    const Palette& colors;
    WholeBand whole;
    std::span<Color> room; ///< for one colour a cell; clearing a new array for each band would be slow
};

/// Fills each run of cells at or above `layer`, unless the layers above will cover all of it.
template <Painter P>
void fill_layer(const GroundRows& rows, Layer layer, Color color, P& painter) {
    const Cells& cells = rows.cells;
    const auto top = static_cast<float>(rows.top), bottom = static_cast<float>(rows.bottom);
    for (std::size_t first = 0, end = 0; first < cells.count; first = end + 1) {
        bool shows = false;
        for (end = first; end < cells.count && cells.layers[end] >= layer; ++end)
            shows = shows || cells.layers[end] == layer;
        const Border left = cells.borders[first], right = cells.borders[end];
        if (shows) painter.fill(Trapezoid{top, bottom, left.top, right.top, left.bottom, right.bottom}, color);
    }
}

/// Fills the rows in `colors`, as one Band if the Painter takes those.
template <Painter P>
void fill_rows(const GroundRows& rows, const Palette& colors, P& painter) {
    if constexpr (BandPainter<P>) {
        const Cells& cells = rows.cells;
        for (std::size_t i = 0; i < cells.count; ++i) rows.room[i] = colors[cells.layers[i]];
        painter.fill_band(
            Band{rows.top, rows.bottom, {cells.borders.data(), cells.count + 1}, rows.room.first(cells.count)});
    } else {
        for (const Layer layer : {ground_layer, kerb_layer, road_layer, dash_layer})
            fill_layer(rows, layer, colors[layer], painter);
    }
}

/// Gives the look of each band of ground, from the bottom up. Where several looks lie in one row of pixels, each
/// counts for as much of the row as it covers, so a short one never blinks.
class LookFinder {
public:
    LookFinder(const Frame& frame, const Theme& theme) : frame_{frame}, theme_{theme}, quads_{frame.quads()} {
        if (!theme.looks.empty()) advance();
    }

    /// The highest row at which a band that ends at `bottom` can start. A row with several looks is a band alone.
    [[nodiscard]] int highest_top(int bottom) {
        while (top_ >= static_cast<float>(bottom)) advance();
        return std::min<int>(round_up(top_), bottom - 1);
    }

    /// The look of the band that ends at `bottom`. Call highest_top() first.
    [[nodiscard]] const Look& look(int bottom) {
        const auto row = static_cast<float>(bottom - 1);
        if (top_ <= row) return *look_;
        blend_ = *look_;
        while (top_ > row) {
            const float from = top_;
            advance();
            const float to = std::max<float>(top_, row), weight = (from - to) / (row + 1 - to);
            for (Stripes Look::* part : {&Look::ground, &Look::kerb, &Look::road})
                for (const std::size_t i : {0U, 1U})
                    (blend_.*part)[i] = mix((blend_.*part)[i], (look_->*part)[i], weight);
            blend_.dash = mix(blend_.dash, look_->dash, weight);
        }
        return blend_;
    }

private:
    static constexpr float no_end = -1e6f;

    /// Moves on to the next run of quads that have one look.
    void advance() {
        const auto next = [this] { return &theme_.look_of(frame_.slice(quads_.front().step, 0).segment.look); };
        look_ = next();
        while (!quads_.empty() && next() == look_) quads_ = quads_.subspan(1);
        top_ = quads_.empty() ? no_end : quads_.front().bottom.y;
    }

    const Frame& frame_;
    const Theme& theme_;
    std::span<const Quad> quads_; ///< those above the current run
    const Look* look_ = &theme_.look;
    float top_ = no_end; ///< the row at which the current run ends
    Look blend_;
};

/// Where the kerbs, lanes and carriageways lie across the screen, and which colours they have.
class RoadLayout {
public:
    /// The road at one distance, in pixels. Widths and lane dashes are measured from a carriageway's centre.
    struct Line {
        Slice slice;
        Span centers;
        float middle = 0, road = 0, kerb = 0;
        int lanes = 0;
        std::array<Span, max_lanes> dashes; ///< from the driver's left

        /// Dash `index` of `count` from the screen's left. One that this row lacks has no width, on the road's edge.
        [[nodiscard]] Span dash(int index, int count) const {
            const int own = slice.across < 0 ? count - 1 - index : index;
            const Span found = own < lanes - 1 ? dashes[static_cast<std::size_t>(own)] : Span{road, road};
            return slice.across < 0 ? Span{-found.right, -found.left} : found;
        }
    };

    double period; ///< of the stripes

    RoadLayout(const Frame& frame, const Theme& theme)
        : period{frame.closed_period(2.0 * limited(theme.stripe_segments, 0, 1e6f) * frame.segment_length())},
          kerb_{kerb_of(theme)}, dash_{limited(theme.dash_half_width, 0, 1)} {}

    [[nodiscard]] static float kerb_of(const Theme& theme) { return limited(theme.kerb_width, 0, 100); }

    void measure(Line& line, const Slice& slice) const {
        line.slice = slice;
        const float one = slice.at(slice.segment.centers[0]).x, other = slice.at(slice.segment.centers[1]).x;
        line.centers = {std::min<float>(one, other), std::max<float>(one, other)};
        line.middle = (one + other) / 2;
        line.road = slice.segment.half_width * slice.scale;
        line.kerb = line.road * (1 + kerb_);
        line.lanes = std::min<int>(round_up(slice.segment.lanes), max_lanes);
        for (int i = 1; i < line.lanes; ++i) {
            const float offset = 2 * static_cast<float>(i) / slice.segment.lanes - 1;
            const float half = dash_ * std::min<float>((1 - offset) * 8, 1); // a new line grows from nothing
            line.dashes[static_cast<std::size_t>(i - 1)] = {std::max<float>(offset - half, -1) * line.road,
                                                            std::min<float>(offset + half, 1) * line.road};
        }
    }

    /// Whether two carriageways overlap and are drawing apart. The border between them then bends, and needs thin
    /// bands.
    [[nodiscard]] bool parting(const Segment& a, const Segment& b) const {
        const auto gap = [](const Segment& at) { return (at.centers[1] - at.centers[0]) / at.half_width / 2; };
        return gap(a) != gap(b) && std::min<float>(gap(a), gap(b)) < 1 + kerb_;
    }

    /// The colours of ground of which a fraction `first` has the first stripe.
    [[nodiscard]] static Palette palette(const Look& look, float first) {
        if (first > 0.999f) return {look.ground[0], look.kerb[0], look.road[0], look.dash}; // most bands are one stripe
        if (first < 0.001f) return {look.ground[1], look.kerb[1], look.road[1], look.road[1]};
        const auto striped = [&](const Stripes& stripes) { return mix(stripes[1], stripes[0], first); };
        const Color road = striped(look.road);
        return {striped(look.ground), striped(look.kerb), road, mix(road, look.dash, first)};
    }

    /// Fills `cells` with the ground between two lines, however far it reaches past the viewport's sides.
    static void lay_out(const Line& high, const Line& low, const Palette& colors, Cells& cells) {
        constexpr float endless = 1e30f;
        const bool split = high.centers.left != high.centers.right || low.centers.left != low.centers.right;
        const int lines = colors[dash_layer] != colors[road_layer] ? std::max<int>(high.lanes, low.lanes) - 1 : 0;
        cells.restart(-endless);
        for (int side = 0; side <= static_cast<int>(split); ++side) {
            // Each pixel belongs to the nearer carriageway, so neither reaches past the middle between them.
            const Border middle{high.middle, low.middle}, none{endless, endless};
            const Border least = side == 1 ? middle : Border{-endless, -endless},
                         most = side == 0 && split ? middle : none;
            const Border center =
                side == 1 ? Border{high.centers.right, low.centers.right} : Border{high.centers.left, low.centers.left};
            const auto lay = [=, &cells](Layer layer, float top, float bottom) {
                cells.lay(layer, {std::min<float>(std::max<float>(center.top + top, least.top), most.top),
                                  std::min<float>(std::max<float>(center.bottom + bottom, least.bottom), most.bottom)});
            };
            lay(ground_layer, -high.kerb, -low.kerb);
            lay(kerb_layer, -high.road, -low.road);
            for (int i = 0; i < lines; ++i) {
                const Span top = high.dash(i, lines), bottom = low.dash(i, lines);
                lay(road_layer, top.left, bottom.left);
                lay(dash_layer, top.right, bottom.right);
            }
            lay(road_layer, high.road, low.road);
            lay(kerb_layer, high.kerb, low.kerb);
        }
        cells.lay(ground_layer, {endless, endless});
    }

private:
    float kerb_, dash_;
};

/// Cuts the ground of a frame that has some into bands of whole rows, each with one set of colours.
class GroundCutter {
public:
    GroundCutter(const Frame& frame, const Theme& theme)
        : frame_{frame}, looks_{frame, theme}, layout_{frame, theme}, area_{frame.viewport().rect()} {}

    /// Visits the bands of `quads`, which are the nearest one or more of the frame's, from the bottom up.
    template <std::invocable<const GroundRows&> Visit>
    void for_each(std::span<const Quad> quads, Visit visit) {
        const Quad *quad = quads.data(), *last = &quads.back();
        // The top line of one band is the bottom line of the next, so that the two meet exactly.
        std::array<RoadLayout::Line, 2> lines;
        RoadLayout::Line *low = lines.data(), *high = low + 1;
        int bottom = pixel_from(area_.bottom);
        measure(*low, *quad, bottom);
        while (bottom > pixel_from(last->top.y)) {
            bool crest = false;
            for (; pixel_from(quad->top.y) >= bottom; ++quad) crest = crest || !quad[1].joined;
            if (crest) measure(*low, *quad, bottom);
            int top = std::max<int>(band_top(*quad, low->slice, bottom), looks_.highest_top(bottom));
            const Quad* upper = quad;
            while (upper->top.y > static_cast<float>(top) && upper != last && upper[1].joined) ++upper;
            measure(*high, *upper, top);
            if (top < bottom - 1 && layout_.parting(high->slice.segment, low->slice.segment)) {
                top = bottom - 1;
                measure(*high, *quad, top);
            }
            const float first = frame_.stripe_share(low->slice.z, high->slice.z, layout_.period);
            const Palette colors = RoadLayout::palette(looks_.look(bottom), first);
            RoadLayout::lay_out(*high, *low, colors, whole_);
            for (int from = top; from < bottom;) {
                const int to = cut(top, bottom, from);
                visit(GroundRows{from, to, cut_, colors, {top, bottom, high->slice, low->slice}, room_});
                from = to;
            }
            bottom = top;
            std::swap(low, high);
        }
    }

private:
    void measure(RoadLayout::Line& line, const Quad& quad, int row) const {
        layout_.measure(line, frame_.slice(quad, static_cast<float>(row)));
    }

    /// A band ends with its quad, before the row in which the stripe changes, or before the fog would step.
    [[nodiscard]] int band_top(const Quad& quad, const Slice& low, int bottom) const {
        const int top = pixel_from(quad.top.y);
        if (top == bottom - 1 || quad.top.distance <= quad.bottom.distance) return top;
        const double stripes = (frame_.camera().facing == Facing::ahead ? 2 : -2) * low.z / layout_.period;
        const auto stripe = static_cast<float>((std::floor(stripes + 1e-5) + 1 - stripes) * layout_.period / 2);
        const float distance = low.distance + std::min<float>(stripe, frame_.draw_distance() / 100);
        const float t = (1 - quad.bottom.distance / distance) / (1 - quad.bottom.distance / quad.top.distance);
        const float y = limited(mix(quad.bottom.y, quad.top.y, t), area_.top, area_.bottom);
        return std::clamp(round_up(y), top, bottom - 1);
    }

    /// Fills cut_ with the band's rows from `from` on, kept inside the viewport, and returns the row where they stop.
    /// A row in which a border crosses a side of the viewport stands alone, so that clamping bends only that row.
    int cut(int top, int bottom, int from) {
        const Border* borders = whole_.borders.data() + 1;
        const auto rows = static_cast<float>(bottom - top);
        int to = bottom;
        for (std::size_t i = 0; i < whole_.count && bottom - from > 1; ++i) {
            const Border& border = borders[i];
            const auto stop_at = [&](float side) {
                if ((border.top < side) == (border.bottom < side)) return;
                const int row = top + static_cast<int>(rows * ((side - border.top) / (border.bottom - border.top)));
                if (row >= from) to = std::min<int>(to, std::max<int>(row, from + 1));
            };
            stop_at(area_.left);
            stop_at(area_.right);
        }
        const auto x = [&](const Border& border, int row) {
            if (row == top || row == bottom)
                return std::min<float>(row == top ? border.top : border.bottom, area_.right);
            // In doubles the product is exact, so both bands at this row get one value, fused multiply-add or not.
            const double slope = (border.bottom - border.top) / rows;
            return std::min<float>(static_cast<float>(border.top + slope * (row - top)), area_.right);
        };
        cut_.restart(area_.left);
        for (std::size_t i = 0; i < whole_.count; ++i)
            cut_.lay(whole_.layers[i], {x(borders[i], from), x(borders[i], to)});
        return to;
    }

    const Frame& frame_;
    LookFinder looks_;
    RoadLayout layout_;
    Rect area_;
    Cells whole_, cut_;
    std::array<Color, Cells::most> room_;
};

} // namespace detail

template <Painter P>
void paint_ground(const Frame& frame, const Theme& theme, P& painter) {
    if (frame.quads().empty()) return;
    const Color haze = sky_of(frame, theme).haze;
    const float thickest = limited(theme.fog, 0, 1);
    detail::GroundCutter{frame, theme}.for_each(frame.quads(), [&](const detail::GroundRows& rows) {
        const float fog = thickest * frame.fog(rows.whole.distance());
        detail::Palette colors = rows.colors;
        for (Color& color : colors) color = mix(color, haze, fog);
        detail::fill_rows(rows, colors, painter);
    });
}

template <Painter P>
void paint(const Frame& frame, const Theme& theme, P& painter) {
    paint_sky(frame, theme, painter);
    paint_ground(frame, theme, painter);
    paint_sprites(frame, painter);
}

} // namespace pseudo3d

#endif // C++20
#endif // PSEUDO3D_ROAD_HPP

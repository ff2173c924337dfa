// pseudo3d/raycast/grid.hpp: the map, one ray, and a walker. Part of raycast.hpp, whose manual covers it.

#ifndef PSEUDO3D_RAYCAST_GRID_HPP
#define PSEUDO3D_RAYCAST_GRID_HPP

#include "../road.hpp"

namespace pseudo3d::raycast {

inline constexpr int max_cells = 4096;   ///< on one side of a map
inline constexpr double max_place = 1e6; ///< of any x or y, to either side

/// A place or a direction on the map, in cells.
struct Vector {
    double x = 0, y = 0; ///< to the east, and to the south
};

/// Where someone stands, and which way they look.
struct Pose {
    double x = 0, y = 0; ///< on the map, in cells
    double heading = 0;  ///< in degrees: 0 is north, 90 east

    /// The direction that goes `ahead` along the heading and `right` across it.
    [[nodiscard]] Vector toward(double ahead, double right = 0) const {
        const double angle = wrap(heading, 360) * 0.017453292519943295;
        const double sine = std::sin(angle), cosine = std::cos(angle);
        return {ahead * sine + right * cosine, right * sine - ahead * cosine};
    }

    /// Whether it is finite, and within max_place.
    [[nodiscard]] bool valid() const {
        return within(x, -max_place, max_place) && within(y, -max_place, max_place) && is_finite(heading);
    }
};

/// A Map as plain data.
struct MapData {
    int width = 0, height = 0;         ///< 1 to max_cells
    std::vector<std::uint8_t> cells{}; ///< row by row from the north-west: 0 is floor, 1 to 9 are walls
    std::optional<Pose> start{};       ///< if left out, the middle of the first floor cell, facing east
};

} // namespace pseudo3d::raycast

namespace pseudo3d::raycast_detail {

/// Names the encoding of a text in UTF-16 or UTF-32, going by its byte-order mark or by the zero bytes of its first
/// character. Returns an empty string for any other text.
[[nodiscard]] inline std::string encoding_error(std::string_view text) {
    const std::string_view start = text.substr(0, 4);
    const auto zeros = std::count(start.begin(), start.end(), '\0');
    const bool marked = start.find("\xff\xfe") == 0 || start.find("\xfe\xff") != std::string_view::npos;
    const bool wide = start.size() == 4 && zeros == (marked ? 2 : 3);
    const bool paired = start.size() == 4 && zeros == 2 && (start[0] == 0) == (start[2] == 0);
    if (!marked && !wide && !paired) return {};
    return std::string{"the text is "} + (wide ? "UTF-32" : "UTF-16") + "; save it as UTF-8 or ASCII";
}

/// Reads a map's text, as far as its first fault. The text must outlive it.
class Reader {
public:
    explicit Reader(std::string_view text) {
        error_ = encoding_error(text);
        if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
        for (; !text.empty() && error_.empty(); ++line_) {
            const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
            text.remove_prefix(line.size());
            text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
            read(line.substr(0, line.find_last_not_of(" \t") + 1));
        }
        if (rows_.empty()) fail(1, 0, "the map is empty");
    }

    [[nodiscard]] std::string error() const { return error_; }

    /// Throws std::invalid_argument if there is an error().
    [[nodiscard]] raycast::MapData data() const {
        refuse(error_);
        raycast::MapData data{static_cast<int>(width_), static_cast<int>(rows_.size()), {}, start()};
        data.cells.reserve(width_ * rows_.size());
        for (const std::string_view row : rows_)
            for (std::size_t x = 0; x < width_; ++x)
                data.cells.push_back(static_cast<std::uint8_t>(x < row.size() && is_digit(row[x]) ? row[x] - '0' : 0));
        return data;
    }

private:
    static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

    /// Left to itself, a Map starts on its first cell of value 0. With spaces that could be outside it, so a map that
    /// has spaces and no start letter starts on the first 0 that is written.
    [[nodiscard]] std::optional<raycast::Pose> start() const {
        const auto has_space = [](std::string_view row) { return row.find(' ') != std::string_view::npos; };
        if (start_ || std::none_of(rows_.begin(), rows_.end(), has_space)) return start_;
        for (std::size_t y = 0; y < rows_.size(); ++y)
            if (const std::size_t x = rows_[y].find('0'); x != std::string_view::npos) return middle_of(x, y, 90);
        return {};
    }

    static raycast::Pose middle_of(std::size_t x, std::size_t y, std::size_t heading) {
        return {static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5, static_cast<double>(heading)};
    }

    void read(std::string_view row) {
        constexpr auto most = static_cast<std::size_t>(raycast::max_cells);
        if (row.empty()) return;
        if (!rows_.empty() && line_ != last_line_ + 1) return fail(last_line_ + 1, 0, "a blank line inside the map");
        if (rows_.size() == most) return fail(line_, 0, "more than " + std::to_string(most) + " rows");
        for (std::size_t x = 0; x < row.size() && error_.empty(); ++x) {
            if (x == most) return fail(line_, x, "more than " + std::to_string(most) + " cells in a row");
            if (row[x] == '\t') return fail(line_, x, "a tab has no fixed width; use a space for each cell outside");
            if (!is_digit(row[x]) && row[x] != ' ') read_start(row[x], x);
        }
        rows_.push_back(row);
        width_ = std::max<std::size_t>(width_, row.size());
        last_line_ = line_;
    }

    void read_start(char letter, std::size_t x) {
        const std::size_t found = std::string_view{"NESWnesw"}.find(letter);
        if (found == std::string_view::npos)
            return fail(line_, x,
                        shown(letter) +
                            " is unknown; allowed: 0 for floor, 1 to 9 for walls, a space for outside, N, S, E or W");
        if (start_) return fail(line_, x, "a second start; the first is at " + start_place_);
        start_ = middle_of(x, rows_.size(), found % 4 * 90);
        start_place_ = place(line_, x);
    }

    static std::string shown(char letter) {
        if (letter >= ' ' && letter <= '~') return {'\'', letter, '\''};
        return "byte " + std::to_string(static_cast<unsigned char>(letter)) + ", which is not printable ASCII,";
    }

    static std::string place(std::size_t line, std::size_t x) {
        return "line " + std::to_string(line) + ", column " + std::to_string(x + 1);
    }

    void fail(std::size_t line, std::size_t x, const std::string& fault) {
        if (error_.empty()) error_ = place(line, x) + ": " + fault;
    }

    std::vector<std::string_view> rows_;
    std::size_t width_ = 0, line_ = 1, last_line_ = 0;
    std::optional<raycast::Pose> start_;
    std::string start_place_, error_;
};

/// The cell that holds a place, which is within max_place.
[[nodiscard]] inline int cell_of(double place) {
    const auto whole = static_cast<int>(place);
    return whole - static_cast<int>(whole > place);
}

/// A ray's progress along one axis. Cells -1 and `size` stand for all that lies outside the map.
struct Crossings {
    double next = 1e300, pace = 0; ///< the distance along the ray to the next grid line, and between two
    int size = 0, cell = 0, step = 0;

    Crossings(double origin, double direction, int cells) : size{cells}, cell{std::clamp(cell_of(origin), -1, cells)} {
        if (std::abs(direction) < 1e-12) return;
        step = direction > 0 ? 1 : -1;
        pace = 1 / std::max<double>(std::abs(direction), 1e-12); // an optimiser may divide before the test
        next = (step > 0 ? cell + 1 - origin : origin - cell) * pace;
    }

    /// Enters the next cell, and returns the distance to it.
    double cross() {
        cell += step;
        const double distance = next;
        next += pace;
        return distance;
    }

    [[nodiscard]] bool gone() const { return (cell < 0 && step <= 0) || (cell >= size && step >= 0); }
};

} // namespace pseudo3d::raycast_detail

namespace pseudo3d::raycast {

/// Describes the first fault in `data`. Returns an empty string if a Map can be made from it.
[[nodiscard]] inline std::string error_in(const MapData& data) {
    Checker checker;
    checker.item("map").range("width", data.width, 1, max_cells).range("height", data.height, 1, max_cells);
    const double count = static_cast<double>(data.width) * data.height;
    checker.range("number of cells", static_cast<double>(data.cells.size()), count, count);
    const Pose start = data.start.value_or(Pose{});
    checker.range("start.x", start.x, -max_place, max_place).range("start.y", start.y, -max_place, max_place);
    checker.range("start.heading", start.heading, -1e9, 1e9);
    for (std::size_t i = 0; i < data.cells.size() && checker.error().empty(); ++i)
        if (data.cells[i] > 9) checker.item("cell", i).range("value", data.cells[i], 0, 9);
    return checker.error();
}

/// Describes the first fault in a map's text, with its line and column counted from 1. Returns an empty string if a
/// Map can be made from it.
[[nodiscard]] inline std::string error_in(std::string_view text) { return raycast_detail::Reader{text}.error(); }

/// A grid that never changes, so any number of views and threads can use it at once. All around it lies open floor.
/// Copies are cheap, because they use the same cells.
class Map {
public:
    /// Throws std::invalid_argument if error_in(data) finds a fault.
    explicit Map(MapData data) {
        refuse(error_in(data));
        if (!data.start) data.start = first_floor(data);
        data_ = std::make_shared<const MapData>(std::move(data));
        cells_ = data_->cells.data();
        width_ = data_->width;
        height_ = data_->height;
    }

    /// Reads a line for each row: 0 is floor, 1 to 9 are walls, and N, S, E or W in either case is the start. A space
    /// is outside the map, as is what a short row lacks. Any line ending will do, as will a UTF-8 byte-order mark and
    /// blank lines around the map. Throws std::invalid_argument if error_in(text) finds a fault.
    explicit Map(std::string_view text) : Map{raycast_detail::Reader{text}.data()} {}

    // There is no move constructor, so a Map that is moved from keeps its cells.
    Map(const Map&) = default;
    Map& operator=(const Map&) = default;
    ~Map() = default;

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] Pose start() const { return data_->start.value_or(Pose{}); }

    /// Its cells and its start, which make the same Map again. A temporary Map gives a copy.
    [[nodiscard]] const MapData& data() const& { return *data_; }
    [[nodiscard]] MapData data() const&& { return *data_; }

    /// The value of any cell; 0 outside the map.
    [[nodiscard]] int at(int x, int y) const {
        return x >= 0 && y >= 0 && x < width() && y < height() ? cells_[y * width() + x] : 0;
    }

private:
    [[nodiscard]] static Pose first_floor(const MapData& data) {
        const auto floor = std::find(data.cells.begin(), data.cells.end(), 0);
        const int index = floor == data.cells.end() ? 0 : static_cast<int>(floor - data.cells.begin());
        const int row = index / data.width;
        return {index % data.width + 0.5, row + 0.5, 90};
    }

    std::shared_ptr<const MapData> data_;
    const std::uint8_t* cells_ = nullptr; ///< this and the size repeat data_, to make each step of a ray quicker
    int width_ = 0, height_ = 0;
};

/// A side of a wall, by the way that it faces: someone who looks north sees south faces.
enum class Face : std::uint8_t { north, east, south, west };

/// Where a ray meets a wall.
struct Hit {
    double distance = 0;     ///< along the ray, in cells
    int x = 0, y = 0;        ///< the cell
    int wall = 0;            ///< its value, 1 to 9
    Face face = Face::north; ///< the side of that cell
    float along = 0;         ///< 0 at the face's left end, as seen from outside, to 1 at its right
};

/// The first wall within `range` cells of `from`, along a `direction` of any length up to 1e100. No ray slips between
/// walls that meet at a corner. From inside a wall it hits that wall, at distance 0, on the face that looks most
/// against the ray. A direction under 1e-100 long, a place past max_place or a number that is not finite is a miss.
[[nodiscard]] inline std::optional<Hit> cast(const Map& map, Vector from, Vector direction, double range = 1e7) {
    if (!Pose{from.x, from.y, range}.valid() || range < 0) return {};
    if (!within(direction.x, -1e100, 1e100) || !within(direction.y, -1e100, 1e100)) return {};
    const double length = std::sqrt(direction.x * direction.x + direction.y * direction.y);
    if (length < 1e-100) return {};
    direction = {direction.x / length, direction.y / length};
    raycast_detail::Crossings x{from.x, direction.x, map.width()}, y{from.y, direction.y, map.height()};
    double distance = 0;
    bool sideways = std::abs(direction.x) > std::abs(direction.y);
    while (map.at(x.cell, y.cell) == 0) {
        if (x.gone() || y.gone()) return {};
        sideways = x.next < y.next;
        distance = sideways ? x.cross() : y.cross();
        if (distance > range) return {};
    }
    const Face face = sideways ? (x.step > 0 ? Face::west : Face::east) : (y.step > 0 ? Face::north : Face::south);
    const double place = sideways ? from.y + direction.y * distance - y.cell : from.x + direction.x * distance - x.cell;
    const double along = face == Face::west || face == Face::south ? place : 1 - place;
    return Hit{distance, x.cell, y.cell, map.at(x.cell, y.cell), face, static_cast<float>(std::clamp(along, 0.0, 1.0))};
}

/// What a Walker is asked to do, each from -1 to 1 of its full rate.
struct Controls {
    double walk = 0;   ///< ahead
    double strafe = 0; ///< to the right; with `walk`, no faster than either alone
    double turn = 0;   ///< to the right
};

/// A disc that slides along walls and round their corners, and passes through none at any speed.
/// A number outside its range is clamped, and one that is not finite counts as 0. A Walker that is put inside a wall
/// can walk out of it.
struct Walker {
    Pose pose{};            ///< where it is now
    double radius = 0.25;   ///< in cells, 0.05 to 0.49
    double speed = 3;       ///< cells a second, 0 to 1e9
    double turn_rate = 120; ///< degrees a second, 0 to 1e9

    /// Turns and moves for `seconds`, 0 to 1e9.
    void step(const Map& map, const Controls& controls, double seconds) {
        seconds = limited(seconds, 0, 1e9);
        const double turn = limited(controls.turn, -1, 1) * limited(turn_rate, 0, 1e9) * seconds;
        const double ahead = limited(controls.walk, -1, 1), right = limited(controls.strafe, -1, 1);
        const double scale = limited(speed, 0, 1e9) * seconds / std::max<double>(1, std::hypot(ahead, right));
        pose.heading = wrap(pose.heading, 360) + turn / 2; // so that a curve is much the same at any frame rate
        move(map, pose.toward(ahead * scale, right * scale));
        pose.heading = wrap(pose.heading + turn / 2, 360);
    }

    /// Moves by `way`, as far as the walls allow, and by 8,192 cells at most.
    void move(const Map& map, Vector way) {
        way = {limited(way.x, -1e100, 1e100), limited(way.y, -1e100, 1e100)};
        const double size = limited(radius, 0.05, 0.49), length = std::max<double>(std::hypot(way.x, way.y), 1e-100);
        const double fraction = std::min<double>(length, 2 * max_cells) / length;
        const int steps =
            1 + static_cast<int>(length * fraction / (size / 2)); // so that the centre never reaches a wall
        for (int i = 0; i < steps; ++i) {
            pose.x = limited(pose.x + way.x * fraction / steps, 1 - max_place, max_place - 1);
            pose.y = limited(pose.y + way.y * fraction / steps, 1 - max_place, max_place - 1);
            if (leave_nearest(map, size)) leave_nearest(map, size); // an inner corner has two walls
        }
    }

private:
    /// Backs out of the wall that the disc overlaps most. Returns whether there was one.
    bool leave_nearest(const Map& map, double size) {
        using raycast_detail::cell_of;
        Vector away;
        double least = size;
        for (int y = cell_of(pose.y - size); y <= cell_of(pose.y + size); ++y) {
            for (int x = cell_of(pose.x - size); x <= cell_of(pose.x + size); ++x) {
                if (map.at(x, y) == 0) continue;
                const Vector gap{pose.x - std::clamp<double>(pose.x, x, x + 1),
                                 pose.y - std::clamp<double>(pose.y, y, y + 1)};
                const double distance = std::sqrt(gap.x * gap.x + gap.y * gap.y);
                if (distance < 1e-9 || distance >= least) continue;
                least = distance;
                away = gap;
            }
        }
        pose.x += away.x * (size / least - 1);
        pose.y += away.y * (size / least - 1);
        return least < size;
    }
};

} // namespace pseudo3d::raycast

#endif // PSEUDO3D_RAYCAST_GRID_HPP

// The things that stand about in the maze, and where they go.

#include "dungeon.hpp"

namespace maze {
namespace {

using demo::Sketch;
using p3::Color;

constexpr Color ground_shadow{6, 4, 10, 190};

/// Shades something round and upright, between `left` and `right`.
demo::Brush rounded(float left, float right, Color dark, Color light) {
    return [=](p3::Point at) {
        return demo::shade({dark, light, p3::mix(light, dark, 0.3f), dark}, (at.x - left) / (right - left));
    };
}

demo::Bitmap draw_barrel() {
    Sketch sketch{192, 224};
    const auto stave = [](float share) {
        return demo::curve({96 + 58 * share, 14}, {96 + 92 * share, 110}, {96 + 58 * share, 212 - 8 * share * share});
    };
    sketch.glow({96, 206}, 94, 17, ground_shadow, 0.6f);
    for (int i = 0; i < 7; ++i) {
        const auto share = [](int k) { return -std::cos(static_cast<float>(k) * demo::full_turn / 14); };
        demo::Path outline = stave(share(i));
        const demo::Path right = stave(share(i + 1));
        outline.insert(outline.end(), right.rbegin(), right.rend());
        sketch.fill(outline, rounded(16, 176, {52, 28, 18}, i % 2 == 0 ? Color{190, 126, 66} : Color{168, 106, 54}));
        sketch.stroke(stave(share(i)), 1.8f, {36, 20, 14});
    }
    for (const auto& [y, half] : {std::pair{30.0f, 64.0f}, {72.0f, 74.0f}, {146.0f, 74.0f}, {186.0f, 65.0f}})
        sketch.fill(demo::ribbon(demo::curve({96 - half, y}, {96, y + 12}, {96 + half, y}), 10, 10),
                    rounded(16, 176, {24, 24, 30}, {136, 136, 150}));
    sketch.fill(demo::ellipse({96, 14}, 59, 8), Color{176, 122, 68});
    sketch.fill(demo::ellipse({96, 14}, 52, 5.5f), Color{88, 52, 30});
    return sketch.finish();
}

demo::Bitmap draw_lantern() {
    Sketch sketch{192, 192};
    constexpr Color iron{30, 26, 30};
    sketch.glow({96, 108}, 94, 82, {255, 176, 72, 140});
    for (int i = 0; i < 6; ++i)
        sketch.fill(demo::ellipse({96, 5 + 11 * static_cast<float>(i)}, i % 2 == 0 ? 3.5f : 2, 7), iron);
    sketch.fill({{74, 86}, {118, 86}, {112, 136}, {80, 136}}, Color{255, 184, 76});
    sketch.glow({96, 112}, 24, 30, {255, 255, 232});
    for (const float side : {-1.0f, -0.42f, 0.42f, 1.0f})
        sketch.stroke({{96 + 22 * side, 86}, {96 + 16 * side, 136}}, 2.6f, iron);
    sketch.fill({{91, 64}, {101, 64}, {125, 88}, {67, 88}}, iron);
    sketch.fill({{77, 134}, {115, 134}, {108, 142}, {96, 149}, {84, 142}}, iron);
    return sketch.finish();
}

demo::Bitmap draw_gem() {
    Sketch sketch{192, 192};
    sketch.glow({96, 96}, 95, 95, {70, 255, 220, 150});
    const std::array edges{58.0f, 78.0f, 112.0f, 134.0f};
    const std::array lights{0.55f, 0.95f, 0.3f};
    for (std::size_t i = 0; i < lights.size(); ++i) {
        const auto facet = [&](float tip, float light) {
            sketch.fill({{edges[i], 84}, {96, tip}, {edges[i + 1] + 0.5f, 84}},
                        demo::shade({{6, 70, 110}, {30, 214, 196}, {236, 255, 250}}, light));
        };
        facet(36, lights[i]);
        facet(160, lights[i] - 0.3f);
    }
    sketch.fill(demo::leaf({60, 72}, {104, 72}, 4), p3::white);
    sketch.fill(demo::leaf({82, 50}, {82, 94}, 4), p3::white);
    return sketch.finish();
}

demo::Bitmap draw_brazier(int pose) {
    Sketch sketch{192, 288};
    const float phase = static_cast<float>(pose) * demo::full_turn / flame_poses;
    const demo::Brush bronze = rounded(44, 148, {34, 22, 18}, {170, 116, 56});
    sketch.glow({96, 96}, 95, 95, {255, 140, 40, 150});
    sketch.glow({96, 275}, 70, 12, ground_shadow, 0.7f);
    for (const auto& [size, color] :
         {std::pair{1.0f, Color{240, 84, 24, 230}}, {0.74f, {255, 176, 48}}, {0.44f, {255, 248, 200}}}) {
        for (const float tongue : {-2.0f, 2.0f, -1.0f, 1.0f, 0.0f}) {
            const float sway = std::sin(phase + 2.3f * tongue), x = 96 + 15 * tongue * size;
            const float height = size * (108 - 24 * std::abs(tongue) + 13 * std::cos(phase + 4 * tongue));
            sketch.fill(demo::ribbon(demo::curve({x, 146}, {x + 4 * tongue - 9 * sway, 146 - height / 2},
                                                 {x + 8 * sway, 146 - height}),
                                     34 * size, 0),
                        color);
        }
    }
    for (const float side : {-1.0f, 1.0f, 0.0f})
        sketch.fill(demo::ribbon(demo::curve({96 + 24 * side, 168}, {96 - 6 * side, 226},
                                             {96 + 42 * side, 280 - 6 * std::abs(side)}),
                                 10, 7),
                    bronze);
    sketch.fill(demo::curve({44, 144}, {96, 216}, {148, 144}), bronze);
    sketch.fill(demo::box({39, 138, 153, 149}, 5), rounded(39, 153, {90, 52, 22}, {250, 196, 96}));
    return sketch.finish();
}

/// Adds what belongs in one floor cell.
void furnish_cell(const rc::Map& map, int x, int y, double time, std::vector<rc::Prop>& props) {
    const auto solid = [&](int east, int south) { return map.at(x + east, y + south) == 0 ? 0 : 1; };
    const int walls = solid(1, 0) + solid(-1, 0) + solid(0, 1) + solid(0, -1);
    const int east = solid(1, 0) - solid(-1, 0), south = solid(0, 1) - solid(0, -1);
    const double corner_x = x + 0.5 + 0.2 * east, corner_y = y + 0.5 + 0.2 * south;
    if (walls == 3) {
        props.push_back({x + 0.5, y + 0.5, 0.45f, 0.45f, gem, static_cast<float>(0.2 + 0.03 * std::sin(3 * time + x))});
    } else if (east != 0 && south != 0 && (x + 2 * y) % 3 == 0) {
        props.push_back({corner_x, corner_y, 0.36f, 0.42f, barrel});
    } else if (east != 0 && south != 0) {
        const int pose = static_cast<int>(p3::wrap(12 * time + x + y, flame_poses));
        props.push_back({corner_x, corner_y, 0.46f, 0.69f, brazier + pose});
    } else if (x % 2 == 1 && y % 2 == 1 && (x + y) % 4 == 0) {
        props.push_back({x + 0.5, y + 0.5, 0.36f, 0.36f, lantern, 0.64f});
    }
}

} // namespace

demo::Bitmap draw_prop(int id) {
    if (id == barrel) return draw_barrel();
    if (id == lantern) return draw_lantern();
    return id == gem ? draw_gem() : draw_brazier(id - brazier);
}

void furnish(const rc::Map& map, const rc::Pose& pose, double time, std::vector<rc::Prop>& props) {
    constexpr int reach = 24; // past the fog
    const auto column = static_cast<int>(pose.x), row = static_cast<int>(pose.y);
    props.clear();
    for (int y = std::max(row - reach, 0); y < std::min(row + reach, map.height()); ++y)
        for (int x = std::max(column - reach, 0); x < std::min(column + reach, map.width()); ++x)
            if (map.at(x, y) == 0) furnish_cell(map, x, y, time, props);
}

} // namespace maze

// Reading a level and building its World, against parsing its text and building its bare Tracks. Then how the time and
// memory of each reader grow with its input.

#include "timing.hpp"

#include <malloc.h>
#include <pseudo3d/level_file.hpp>

namespace {

namespace p3 = pseudo3d;

/// A section of 50 segments. Each has props, and most have one thing more.
p3::StageSection section(int index) {
    p3::StageSection made{.segments = 50,
                          .curve = static_cast<float>(index % 7 - 3),
                          .rise = index % 2 == 0 ? 400.0f : -400.0f,
                          .props = {{.image = "tree", .offset = -1.6f, .every = 1400},
                                    {.image = "tree", .offset = 1.8f, .every = 2000, .scatter = 0.5f}}};
    if (index % 10 == 1) made.bank = 12;
    if (index % 10 == 2) made.left = {.ground = {{1.3f, 0}, {3, -2500}}};
    if (index % 10 == 3) made.rails = {{.offset = -1.2f}, {.offset = 1.2f}};
    if (index % 10 == 5) made.tunnel = p3::Tunnel{};
    if (index % 10 == 7) made.lamps = {{.every = 3000}};
    if (index % 10 == 8) made.buildings = {{.offset = 2.5f, .every = 3000}};
    return made;
}

/// Stages of 1,000 segments, of which every third ends in a fork.
std::string level_text(int stages) {
    p3::Level level;
    level.images["tree"] = {.id = 1};
    for (int i = 0; i < stages; ++i) {
        p3::Stage& stage = level.stages.emplace_back(p3::Stage{.name = std::to_string(i)});
        for (int j = 0; j < 20; ++j) stage.sections.push_back(section(j % 20 < 14 ? i + j : j / 2 * 10));
        if (i + 1 < stages) stage.next.push_back(std::to_string(i + 1));
        if (i + 2 < stages && i % 3 == 0) stage.next.push_back(std::to_string(i + 2));
    }
    return p3::write_level(level);
}

void build_tracks(const p3::Level& level) {
    for (const p3::Stage& stage : level.stages) {
        p3::TrackBuilder builder;
        for (const p3::StageSection& each : stage.sections) builder.section({each.segments, each.curve, each.rise});
        bench::keep(builder.build());
    }
}

/// A wavy lap with a point every 5 metres or so.
std::string circuit_text(int points) {
    std::string text = "x,y\n";
    for (int i = 0; i < points; ++i) {
        const double angle = 6.283185307 * i / points, radius = 0.75 * points + 30 * std::sin(6.283185307 * i / 100);
        text += std::to_string(radius * std::cos(angle)) + "," + std::to_string(radius * std::sin(angle)) + "\n";
    }
    return text;
}

std::string sheet_text(int frames) {
    std::string text = R"({"frames": [)";
    for (int i = 0; i < frames; ++i)
        text += std::string{i == 0 ? "" : ","} + R"({"filename": "walk )" + std::to_string(i) +
                R"(", "frame": {"x": 8, "y": 8, "w": 8, "h": 8}, "duration": 100})";
    return text + "]}";
}

/// The bytes of the heap that the result of `make` holds.
template <std::invocable Make>
double held_by(const Make& make) {
    const auto in_use = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    const double before = in_use();
    const auto made = make();
    bench::keep(made);
    return in_use() - before;
}

template <std::invocable<const std::string&> Read>
void growth(const std::string& what, const std::string& large, const std::string& tenfold, const Read& read) {
    const auto times = bench::fastest({[&] { bench::keep(read(large)); }, [&] { bench::keep(read(tenfold)); }}, 10);
    bench::costs(what, times[1], times[0], 12);
    const double less = held_by([&] { return read(large); }), more = held_by([&] { return read(tenfold); });
    std::printf("  %zu bytes of text hold %.2f MB; ten times that, %.1fx\n", large.size(), less / 1e6, more / less);
}

} // namespace

int main() {
    const auto open = [](const std::string& text) { return p3::World{p3::read_level(text)}; };
    const std::string text = level_text(20);
    const p3::Level level = p3::read_level(text);
    const auto times = bench::fastest({[&] { bench::keep(nlohmann::json::parse(text)); }, [&] { build_tracks(level); },
                                       [&] { bench::keep(open(text)); }, [&] { bench::keep(p3::World{level}); },
                                       [&] { bench::keep(p3::write_level(level)); }});
    bench::costs("20 stages read and built, to parsing and bare Tracks", times[2], times[0] + times[1], 10);
    std::printf("  parsing %.0f us, Tracks %.0f us; the World alone %.0f us, writing %.0f us\n", times[0], times[1],
                times[3], times[4]);
    growth("200 stages, to 20", text, level_text(200), open);
    growth("a centre line of 12,000 points, to 1,200", circuit_text(1200), circuit_text(12'000),
           [](const std::string& csv) { return p3::stage_from(p3::read_center_line(csv)); });
    growth("a sheet of 10,000 frames, to 1,000", sheet_text(1000), sheet_text(10'000),
           [](const std::string& json) { return p3::read_sheet(json); });
}

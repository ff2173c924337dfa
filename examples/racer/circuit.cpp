#include "circuit.hpp"

#include "common/level.hpp"

namespace racer {
namespace {

using Sections = std::vector<p3::StageSection>;

constexpr std::array sides{-1.0f, 1.0f};

/// One kind of prop, scattered between two offsets `every` so far.
p3::Scenery scattered(const char* image, float nearest, float furthest, double every) {
    return {.image = image,
            .offset = nearest,
            .at = std::abs(nearest) * 100,
            .every = every,
            .scatter = std::abs(furthest - nearest),
            .variety = 0.18f};
}

/// Rails on both sides, with the verge blocked at each end so that no car gets behind them.
void fence(Sections& sections) {
    for (const float side : sides) {
        for (p3::StageSection& section : sections) section.rails.push_back({.offset = side * 1.25f, .height = 240});
        const p3::Scenery block{.image = "roadblock", .offset = side * 1.87f, .mirrored = side > 0};
        sections.front().props.push_back(block);
        sections.back().props.emplace_back(block).at = sections.back().segments * 200.0;
    }
}

Sections arena() {
    Sections sections{{.segments = 220, .half_width = 1600.0f, .look = "arena"}};
    p3::StageSection& straight = sections[0];
    straight.gates = {{start_line, p3::Gate::Kind::start}};
    straight.props = {{.image = "gantry", .at = start_line + 400}};
    straight.strips = {{.from = start_line,
                        .to = start_line + 800,
                        .first = {-1},
                        .second = {1},
                        .texture = p3::GroundTexture{.id = image::chequers, .across = 8, .length = 400, .grain = 200}}};
    for (const float side : sides) {
        straight.props.push_back({.image = "grandstand", .offset = side * 3.1f, .at = 5000, .every = 5000});
        straight.props.push_back(
            {.image = "lamp", .offset = side * 1.4f, .at = 1500, .every = 3000, .mirrored = side > 0});
    }
    fence(sections);
    return sections;
}

Sections coast() {
    Sections sections{{.segments = 150, .curve = 4, .look = "coast"}, {130, -4, 1200}, {140, 4.5f, -1200}, {90}};
    const auto water = [](float outer, float inner, p3::Stripes colors) {
        return p3::Strip{.first = {outer}, .second = {inner}, .colors = colors};
    };
    for (p3::StageSection& section : sections) {
        section.strips = {water(-200, -4.6f, {{{24, 136, 220}, {30, 148, 228}}}),
                          water(-4.7f, -2.9f, {{{56, 200, 222}, {72, 210, 226}}}),
                          water(-2.95f, -2.7f, {{p3::white, {220, 246, 250}}})};
        section.props = {scattered("palm", -1.8f, -2.3f, 3600), scattered("palm", 1.8f, 2.3f, 1500),
                         scattered("rock", -2.4f, -2.9f, 4000), scattered("bush", 2.4f, 2.9f, 4000),
                         scattered("boat", -6, -16, 7000),      {.image = "billboard", .offset = 2, .at = 9000}};
    }
    return sections;
}

Sections forest() {
    Sections sections{{.segments = 110, .curve = 2, .rise = 4200, .look = "forest"},
                      {60, 0, -1500},
                      {60, 0, 1800},
                      {130, -5.5f, -1500},
                      {130, 6, 2400},
                      {110, 0, -4400}};
    for (p3::StageSection& section : sections)
        for (const float side : sides)
            section.props.insert(section.props.end(), {scattered("pine", side * 1.8f, side * 2.6f, 1150),
                                                       scattered("pine", side * 3, side * 7, 1900),
                                                       scattered("broadleaf", side * 3.2f, side * 7, 4400)});
    return sections;
}

Sections canyon() {
    constexpr p3::Color rock{214, 124, 78}, top{232, 176, 110};
    const p3::Cliff left{.offset = -1.5f, .height = 4400, .rock = rock, .top = top};
    const p3::Cliff right{.offset = 1.5f, .height = 4400, .rock = rock, .top = top};
    const p3::Tunnel tunnel{.offset = 1.35f, .height = 2800, .hill = 3500, .rock = rock, .top = top};
    Sections sections{{.segments = 120, .curve = 3, .rise = 1000, .look = "canyon", .cliffs = {left}},
                      {.segments = 120, .curve = -4.5f, .cliffs = {left}},
                      {.segments = 100, .curve = 4.5f, .rise = 1400, .cliffs = {right}},
                      {.segments = 70, .cliffs = {right}},
                      {.segments = 170, .curve = 3, .tunnel = tunnel},
                      {.segments = 130, .curve = -3, .rise = -3400}};
    sections[3].cliffs[0].to = 6000;
    for (p3::StageSection& section : sections) {
        for (const float side : sides) {
            if (section.tunnel || (!section.cliffs.empty() && section.cliffs[0].offset * side > 0)) continue;
            section.props.push_back(scattered("cactus", side * 1.7f, side * 5, 1600));
            section.props.push_back(scattered("rock", side * 1.8f, side * 6, 2700));
        }
    }
    fence(sections);
    return sections;
}

Sections avenue() {
    Sections sections{
        {.segments = 110, .curve = 3.5f, .look = "avenue"},
        {.segments = 240, .curve = 1.5f, .rise = 1600, .split = 2500.0f, .props = {{"bush", 0, 12'000, 800}}},
        {.segments = 200, .rise = -1600, .split = 0.0f},
        {110, -4.5f},
        {140, 5.5f},
        {60}};
    for (p3::StageSection& section : sections)
        for (const float side : sides)
            section.props.insert(section.props.end(), {scattered("maple", side * 1.9f, side * 3.6f, 2300),
                                                       scattered("cherry", side * 2.1f, side * 3.6f, 5300),
                                                       scattered("bush", side * 1.6f, side * 2, 3200)});
    return sections;
}

/// Arrows round the outside of a bend that is hard to take flat out.
void add_signs(p3::StageSection& section) {
    if (std::abs(section.curve) < 4.5f) return;
    section.props.push_back({.image = "arrow",
                             .offset = section.curve > 0 ? -1.5f : 1.5f,
                             .every = 1800,
                             .to = section.segments * 200.0 * 2 / 3,
                             .mirrored = section.curve < 0});
}

void add_looks(p3::Level& level) {
    level.theme = {.kerb_width = 0.12f, .dash_half_width = 0.02f, .stripe_segments = 4};
    level.looks["arena"] = {};
    level.looks["coast"] = {.ground = {{{250, 228, 164}, {240, 212, 144}}}, .kerb = {{{40, 130, 235}, p3::white}}};
    level.looks["forest"] = {.sky = {.top = {52, 124, 226}}, .ground = {{{72, 166, 78}, {56, 146, 68}}}};
    level.looks["canyon"] = {.sky = {.top = {84, 126, 226}, .horizon = {255, 226, 196}},
                             .ground = {{{232, 170, 104}, {220, 152, 90}}},
                             .road = {{{126, 112, 118}, {118, 104, 110}}}};
    level.looks["avenue"] = {.sky = {.top = {112, 134, 240}, .horizon = {255, 222, 228}},
                             .ground = {{{176, 196, 78}, {156, 180, 66}}}};
}

} // namespace

p3::Level circuit(float curves, float heights) {
    p3::Level level = demo::art_level();
    add_images(level);
    add_looks(level);
    level.sight = 180;
    p3::Stage& lap = level.stages.emplace_back(p3::Stage{.name = "circuit", .loop = true});
    for (const Sections& region : {arena(), coast(), forest(), canyon(), avenue()})
        lap.sections.insert(lap.sections.end(), region.begin(), region.end());
    for (p3::StageSection& section : lap.sections) {
        add_signs(section);
        section.curve *= curves;
        section.rise *= heights;
    }
    return level;
}

} // namespace racer

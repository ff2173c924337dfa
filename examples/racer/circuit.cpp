#include "circuit.hpp"

#include "common/demo.hpp"

namespace racer {
namespace {

constexpr float half_width = 1600, rail = 1.25f;

constexpr auto sections = std::to_array<p3::Section>({
    {.segments = 220, .half_width = half_width, .look = arena},

    {.segments = 150, .curve = 4, .look = coast},
    {.segments = 130, .curve = -4, .rise = 1200},
    {.segments = 140, .curve = 4.5f, .rise = -1200},
    {.segments = 90},

    {.segments = 110, .curve = 2, .rise = 4200, .look = forest},
    {.segments = 60, .rise = -1500},
    {.segments = 60, .rise = 1800},
    {.segments = 130, .curve = -5.5f, .rise = -1500},
    {.segments = 130, .curve = 6, .rise = 2400},
    {.segments = 110, .rise = -4400},

    {.segments = 120, .curve = 3, .rise = 1000, .look = canyon},
    {.segments = 120, .curve = -4.5f},
    {.segments = 100, .curve = 4.5f, .rise = 1400},
    {.segments = 70},
    {.segments = 170, .curve = 3, .look = tunnel},
    {.segments = 130, .curve = -3, .rise = -3400, .look = canyon},

    {.segments = 110, .curve = 3.5f, .look = avenue},
    {.segments = 240, .curve = 1.5f, .rise = 1600, .split = 2500},
    {.segments = 200, .rise = -1600, .split = 0},
    {.segments = 110, .curve = -4.5f},
    {.segments = 140, .curve = 5.5f},
    {.segments = 60},
});

struct Extent {
    double from = 0, to = 0;
    [[nodiscard]] bool holds(double z) const { return z >= from && z <= to; }
};

/// From the start of a region's first segment to the end of its last.
Extent extent_of(const p3::Track& track, Region region) {
    const auto& all = track.data().segments;
    const auto inside = [region](const p3::Segment& segment) { return segment.look == region; };
    const auto z = [&](auto at) { return static_cast<double>(at - all.begin()) * track.segment_length(); };
    return {z(std::find_if(all.begin(), all.end(), inside)), z(std::find_if(all.rbegin(), all.rend(), inside).base())};
}

/// Lays out the road, and then puts things along it.
class Planner {
public:
    Planner() {
        for (const Region region : {arena, canyon}) fence(extent_of(bare_, region));
        add_arena();
        add_coast();
        add_canyon();
        add_signs();
        for (int i = 0; i < bare_.segment_count(); i += 4) plant(i * static_cast<double>(bare_.segment_length()));
    }

    [[nodiscard]] Circuit finish() const { return {builder_.build(), walls_.build(), obstacles_}; }

private:
    static p3::TrackBuilder road() {
        p3::TrackBuilder builder;
        for (const p3::Section& section : sections) builder.section(section);
        return builder;
    }

    /// Stands a prop beside the carriageway on its own side. What points right is turned to point at the road.
    void put(int id, double z, float offset, float scale = 1) {
        p3::Prop prop = scenery(id, z, offset, scale);
        prop.anchor = offset < 0 ? p3::Anchor::left : p3::Anchor::right;
        prop.mirrored = offset > 0 && (id == image::lamp || id == image::roadblock || id == demo::image::arrow_sign);
        builder_.prop(prop);
    }

    void row(int id, Extent extent, double every, float offset) {
        for (int i = 0; extent.holds(extent.from + i * every); ++i) put(id, extent.from + i * every, offset);
    }

    /// Rails on both sides, with the verge blocked at each end so that no car gets behind them.
    void fence(Extent extent) {
        for (const float side : {-1.0f, 1.0f}) {
            walls_.guardrail({.from = extent.from, .to = extent.to, .offset = side * rail, .height = 240});
            obstacles_.barriers.push_back({extent.from, extent.to, side * rail});
            for (const double z : {extent.from, extent.to}) put(image::roadblock, z, side * (rail + 0.62f));
        }
    }

    void add_arena() {
        const Extent extent = extent_of(bare_, arena);
        builder_.prop(scenery(image::gantry, start_line + 400, 0));
        walls_.strip({.from = start_line,
                      .to = start_line + 800,
                      .first = {-1},
                      .second = {1},
                      .texture = p3::GroundTexture{.id = image::chequers, .across = 8, .length = 400, .grain = 200}});
        for (const float side : {-1.0f, 1.0f}) {
            row(image::grandstand, {extent.from + 5000, extent.to - 3000}, 5000, side * 3.1f);
            row(image::lamp, {extent.from + 1500, extent.to}, 3000, side * 1.4f);
        }
    }

    void add_coast() {
        const Extent shore = extent_of(bare_, coast);
        const double from = shore.from, to = shore.to;
        const auto water = [&](float outer, float inner, p3::Stripes colors) {
            walls_.strip({.from = from, .to = to, .first = {outer}, .second = {inner}, .colors = colors});
        };
        water(-200, -4.6f, {{{24, 136, 220}, {30, 148, 228}}});
        water(-4.7f, -2.9f, {{{56, 200, 222}, {72, 210, 226}}});
        water(-2.95f, -2.7f, {{p3::white, {220, 246, 250}}});
        for (int i = 1; from + i * 7000 < to; ++i) put(image::boat, from + i * 7000, random_(-16, -6));
        row(image::billboard, {from + 9000, to}, 24'000, 2);
    }

    void add_canyon() {
        const Extent whole = extent_of(bare_, canyon), bore = extent_of(bare_, tunnel);
        constexpr p3::Color rock{214, 124, 78}, top{232, 176, 110};
        const auto cliff = [&](double from, double to, float offset) {
            walls_.cliff({.from = from, .to = to, .offset = offset, .height = 4400, .rock = rock, .top = top});
        };
        cliff(whole.from + 3000, whole.from + 52'000, -1.5f);
        cliff(whole.from + 36'000, bore.from - 8000, 1.5f);
        walls_.tunnel({.from = bore.from,
                       .to = bore.to,
                       .offset = 1.35f,
                       .height = 2800,
                       .hill = 3500,
                       .rock = rock,
                       .top = top});
    }

    /// Arrows round the outside of each bend that is hard to take flat out.
    void add_signs() {
        Extent bend;
        for (const p3::Section& section : sections) {
            const double length = section.segments * static_cast<double>(bare_.segment_length());
            bend = {bend.to, bend.to + length};
            if (std::abs(section.curve) < 4.5f) continue;
            row(demo::image::arrow_sign, {bend.from, bend.to - length / 3}, 1800, section.curve > 0 ? -1.5f : 1.5f);
        }
    }

    void plant(double z) {
        const p3::Segment here = p3::segment_at(bare_, z);
        const auto scatter = [&](int id, float chance, float nearest, float furthest) {
            if (random_(0, 1) > chance) return;
            const float offset = random_(nearest, furthest), along = random_(0, 700);
            put(id, z + along, offset, random_(0.85f, 1.2f));
        };
        for (const float side : {-1.0f, 1.0f}) {
            if (here.look == coast) {
                scatter(demo::image::palm, side < 0 ? 0.22f : 0.55f, side * 1.8f, side * 2.3f);
                scatter(side < 0 ? demo::image::rock : demo::image::bush, 0.2f, side * 2.4f, side * 2.9f);
            } else if (here.look == forest) {
                scatter(demo::image::pine, 0.7f, side * 1.8f, side * 2.6f);
                scatter(random_(0, 1) < 0.7f ? demo::image::pine : demo::image::broadleaf, 0.6f, side * 3, side * 7);
            } else if (here.look == avenue) {
                scatter(random_(0, 1) < 0.7f ? image::maple : image::cherry, 0.5f, side * 1.9f, side * 3.6f);
                scatter(demo::image::bush, 0.25f, side * 1.6f, side * 2);
            } else if (here.look == canyon && open_desert(z, side)) {
                scatter(image::cactus, 0.5f, side * 1.7f, side * 5);
                scatter(demo::image::rock, 0.3f, side * 1.8f, side * 6);
            }
        }
        if (here.centers[1] > 1.5f * half_width) builder_.prop(scenery(demo::image::bush, z, 0));
    }

    /// Whether a side of the canyon is clear of its cliffs and its tunnel.
    [[nodiscard]] bool open_desert(double z, float side) const {
        const double along = z - extent_of(bare_, canyon).from;
        return z > extent_of(bare_, tunnel).to || (side > 0 ? along < 34'000 : along > 53'000 && along < 72'000);
    }

    p3::TrackBuilder builder_ = road();
    p3::Track bare_ = builder_.build();
    p3::WallsBuilder walls_{bare_};
    p3::Obstacles obstacles_{.solids = {{demo::image::palm, 0.08f},
                                        {demo::image::pine, 0.15f},
                                        {demo::image::broadleaf, 0.1f},
                                        {demo::image::rock, 0.7f},
                                        {demo::image::arrow_sign, 0.3f},
                                        {image::maple, 0.1f},
                                        {image::cherry, 0.1f},
                                        {image::billboard, 0.65f},
                                        {image::roadblock, 1}},
                             .other_props = 0};
    demo::Random random_{11};
};

} // namespace

Circuit circuit() { return Planner{}.finish(); }

p3::Track scaled(const p3::Track& track, float curves, float heights) {
    p3::TrackData data = track.data();
    for (p3::Segment& segment : data.segments) {
        segment.curve *= curves;
        segment.height *= heights;
    }
    data.end_height.reset();
    return p3::Track{std::move(data)};
}

p3::Theme theme() {
    p3::Theme day = demo::theme();
    day.stripe_segments = 4;
    day.kerb_width = 0.12f;
    day.dash_half_width = 0.02f;
    day.looks.resize(regions);
    day.looks[coast].ground = {{{250, 228, 164}, {240, 212, 144}}};
    day.looks[coast].kerb = {{{40, 130, 235}, p3::white}};
    day.looks[forest].ground = {{{72, 166, 78}, {56, 146, 68}}};
    day.looks[forest].sky.top = {52, 124, 226};
    day.looks[canyon].ground = {{{232, 170, 104}, {220, 152, 90}}};
    day.looks[canyon].road = {{{126, 112, 118}, {118, 104, 110}}};
    day.looks[canyon].sky = {.top = {84, 126, 226}, .horizon = {255, 226, 196}};
    day.looks[tunnel] = {.sky = day.looks[canyon].sky,
                         .ground = {{{70, 64, 72}, {62, 56, 64}}},
                         .kerb = {{{240, 190, 60}, {44, 42, 52}}},
                         .road = {{{80, 74, 80}, {62, 60, 72}}}};
    day.looks[avenue].ground = {{{176, 196, 78}, {156, 180, 66}}};
    day.looks[avenue].sky = {.top = {112, 134, 240}, .horizon = {255, 222, 228}};
    return day;
}

} // namespace racer

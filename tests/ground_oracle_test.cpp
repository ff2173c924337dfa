// Banks, sides, seas, bridges and roll together, against a depth buffer in doubles.
#include "support/check.hpp"
#include "support/depth_buffer.hpp"
#include "support/levels.hpp"
#include "support/oracle.hpp"
#include "support/pictures.hpp"

namespace p3 = pseudo3d;
using namespace support;

namespace {

constexpr p3::Color sky{0, 0, 255}, land{0, 255, 0}, tarmac{255, 255, 255}, kerb{255, 255, 0}, water{0, 255, 255};
constexpr double half_width = 2000, kerb_edge = 1.15 * half_width;

/// A road with a camera on it, or somewhere above the ground beside it. Walls and props are all near the camera.
struct Scene {
    Random random;
    double z = random.real(16'000, 24'000);
    p3::Facing facing = random.chance(0.7) ? p3::Facing::ahead : static_cast<p3::Facing>(random.whole(1, 2));
    p3::Level level = make_level();
    p3::Way way{p3::World{level}};
    bool bored = std::any_of(level.stages[0].sections.begin(), level.stages[0].sections.end(),
                             [](auto& each) { return each.tunnel.has_value(); });
    float offset = bored || random.chance(0.3) ? random.number(-1, 1) : random.number(-5, 5); // never inside a hill
    float above = random.number(500, bored ? 1100 : 3500), roll = random.chance(0.5) ? 0 : random.number(-40, 40);
    p3::Viewport screen{random.whole(70, 130), random.whole(70, 110)};

    [[nodiscard]] p3::Camera camera(double moved) const {
        return {.x = offset * 2000, .y = way.ground_at({z + moved, offset}) + above, .z = z + moved, .facing = facing};
    }

    p3::Level make_level() {
        p3::Level made{.stages = {{}}, .images = {{"block", {.width = 1200, .height = 1800}}}, .sight = 300};
        made.theme = {.look = {{sky, sky, sky}, {land, land}, {kerb, kerb}, {tarmac, tarmac}, tarmac}, .fog = 0};
        std::vector<p3::StageSection>& sections = made.stages[0].sections;
        for (int i = 0; i < 6; ++i)
            sections.push_back({random.whole(24, 44), random.number(-14, 14), random.number(-1500, 1500)});
        shape_at_random(random, sections);
        float height = 0;
        for (p3::StageSection& section : sections) {
            const p3::Sea sea{height + std::min(section.rise, 0.0f) - 200 - 48 * std::abs(section.bank), water};
            height += section.rise;
            if (!section.left.ground.empty() && section.left.ground.back().height < 0) section.left.sea = sea;
            if (section.bridge && random.chance(0.8)) section.bridge->water = sea;
            furnish(section);
        }
        return made;
    }

    /// No two of the things that it adds pass through each other.
    void furnish(p3::StageSection& section) {
        const int kind = random.whole(0, 7);
        const auto color = [this] {
            return p3::Color{255, static_cast<std::uint8_t>(random.whole(0, 160)),
                             static_cast<std::uint8_t>(random.whole(0, 160))};
        };
        if (kind == 0) section.overpasses = {{.from = 1500, .to = 2900, .color = color()}};
        if (kind == 1)
            section.buildings = {
                {.from = 900, .to = 3300, .offset = random.number(1.6, 4), .floors = 2, .wall = color()}};
        if (kind == 2 && !section.bridge)
            section.tunnel = {.hill = 0, .wall = color(), .lamp = {0, 0, 0, 0}, .light = p3::white};
        if (section.tunnel) return;
        const float side = random.number(-5, -1.5);
        const p3::Color own = color();
        if (kind > 0)
            section.strips = {{random.real(0, 1500), 0, {side}, {side, random.number(300, 2500)}, {own, own}}};
        for (int i = 0; i < 3; ++i)
            section.props.push_back(
                {.image = "block", .offset = random.number(-6, 6), .at = random.real(3400, 4700), .tint = color()});
    }
};

/// The ground across the road at one place, worked out from the level's sections by the rules in the docs.
struct Across {
    const p3::StageSection* section = nullptr;
    double tilt = 0, sunk = 0, edge = kerb_edge, road = 0; ///< the last is the world height of the centre line
    std::array<double, 2> grown{};
    using Points = std::vector<std::pair<double, double>>;
    std::array<Points, 2> outlines;

    [[nodiscard]] static p3::Side side_of(const p3::StageSection& of, int which) {
        p3::Side side = which == 0 ? of.left : of.right;
        if (of.bridge && !side.sea) side.sea = of.left.sea ? of.left.sea : of.bridge->water;
        return side;
    }

    [[nodiscard]] double paved(double x) const { return -tilt * std::clamp(x, -kerb_edge, kerb_edge); }
    [[nodiscard]] double sea(int which) const {
        const std::optional<p3::Sea> own = section == nullptr ? std::nullopt : side_of(*section, which).sea;
        return own ? own->level - road : -1e9;
    }

    /// The x and height of the land's points on one side, from the road outward.
    [[nodiscard]] Points outline(int which) const {
        const double sign = which == 0 ? -1 : 1, start = paved(sign * edge) - sunk;
        Points all{{sign * edge, start}};
        for (const p3::ProfilePoint& point : section == nullptr ? p3::Side{}.ground : side_of(*section, which).ground)
            all.emplace_back(sign * std::max(point.offset * half_width, edge),
                             start + grown.at(static_cast<std::size_t>(which)) * point.height);
        all.emplace_back(sign * 1e6, all.back().second);
        return all;
    }

    [[nodiscard]] const Points& points(int which) const { return outlines[which == 0 ? 0 : 1]; }

    [[nodiscard]] double floor(double x) const {
        const Points& all = points(x < 0 ? 0 : 1);
        double height = paved(x) - sunk;
        for (std::size_t i = 0; i + 1 < all.size(); ++i) {
            const double t = (x - all[i].first) / (all[i + 1].first - all[i].first);
            if (t > 0 && t <= 1) height = all[i].second + t * (all[i + 1].second - all[i].second);
        }
        return std::max(height, sea(x < 0 ? 0 : 1));
    }
    [[nodiscard]] double surface(double x) const { return std::abs(x) <= edge ? paved(x) : floor(x); }

    /// At `t` of the way through a segment.
    Across(const std::vector<p3::StageSection>& sections, int segment, double t, double height) : road{height} {
        ease(sections, segment, t);
        outlines = {outline(0), outline(1)};
    }

    void ease(const std::vector<p3::StageSection>& sections, int segment, double t) {
        for (std::size_t i = 0; i < sections.size() && segment >= 0; segment -= sections[i].segments, ++i) {
            const p3::StageSection& own = sections[i];
            if (segment >= own.segments) continue;
            section = &own;
            const auto eased = [&](int node, auto same) {
                const auto quarter = [&](int from_end, std::size_t other) {
                    const double k = std::min(4.0 * from_end / own.segments, 1.0);
                    return other < sections.size() && same(sections[other]) ? 1 : k * k * (3 - 2 * k);
                };
                return quarter(node, i - 1) * quarter(own.segments - node, i + 1);
            };
            const auto between = [&](auto at) { return at(segment) * (1 - t) + at(segment + 1) * t; };
            tilt = between([&](int node) {
                return std::tan(own.bank * eased(node, [](auto&) { return false; }) * std::numbers::pi / 180);
            });
            for (const int which : {0, 1})
                grown.at(static_cast<std::size_t>(which)) = between([&](int node) {
                    return eased(node, [&](auto& other) { return side_of(other, which) == side_of(own, which); });
                });
            const auto floored = [&](int node) {
                const std::size_t other = node == 0 ? i - 1 : node == own.segments ? i + 1 : i;
                const p3::StageSection& next = other < sections.size() ? sections[other] : own;
                return own.tunnel || next.tunnel ? 1.15 * 1.3 : own.bridge || next.bridge ? 1.4 : 0;
            };
            edge = std::max(kerb_edge, half_width * between(floored));
            if (!own.bridge) return;
            const auto carried = [&](int node) { return eased(node, [](auto&) { return false; }); };
            sunk = own.bridge->depth * between(carried);
            return;
        }
    }
};

/// What each pixel of a Scene should show.
class Truth {
public:
    Truth(const Scene& scene, const p3::Camera& camera)
        : scene_{scene}, camera_{camera}, track_{*scene.way.stretch_at(0).track},
          oracle_{long_road(), camera, scene.screen, scene.level.sight},
          buffer_{scene.screen.width, scene.screen.height,
                  camera.facing == p3::Facing::behind ? -scene.roll : scene.roll} {
        const p3::Walls& walls = p3::detail::WayAccess::pass_at(scene.way, 1).stage().walls;
        for (std::size_t step = 0; step + 1 < oracle_.boundaries.size(); ++step) {
            const double from = std::max(oracle_.boundaries[step].distance, 1.0),
                         to = oracle_.boundaries[step + 1].distance;
            if (from >= to) continue;
            add_ground(station(step, from), station(step, to));
            for (const p3::Strip& strip : walls.strips()) {
                const double one = distance_to(strip.from), other = distance_to(strip.to);
                const double start = std::max(from, std::min(one, other)), end = std::min(to, std::max(one, other));
                if (start < end) add_strip(strip, station(step, start), station(step, end));
            }
        }
        for (const p3::Panel& panel : walls.panels()) add_panel(panel);
        for (const p3::Prop& prop : track_.data().props) add_prop(prop);
    }

    /// Whether `color` is that of something within about a pixel of (x, y). Faces may be shaded, and the open sea
    /// fades.
    [[nodiscard]] bool allows(int x, int y, p3::Color color) const {
        const auto blend_of = [color](p3::Color a, p3::Color b, int steps) {
            for (int i = 0; i <= steps; ++i)
                if (difference(color, p3::mix(a, b, static_cast<float>(i) / static_cast<float>(steps))) <= 8)
                    return true;
            return false;
        };
        return buffer_.any_near(x, y, 3, [&, last = -2](int material) mutable {
            if (std::exchange(last, material) == material) return false;
            if (material == DepthBuffer::nothing) return blend_of(sky, water, 32);
            const p3::Stripes& own = materials_[static_cast<std::size_t>(material)];
            return blend_of(own[0], own[1], own[0] == own[1] ? 1 : 16);
        });
    }

private:
    struct Station {
        Oracle::Ground road;
        Across across;
    };

    /// The stage, and the straight road that runs on after it.
    [[nodiscard]] p3::TrackData long_road() const {
        p3::TrackData data = track_.data();
        data.segments.resize(1000, {.height = data.end_height.value_or(0)});
        return data;
    }

    [[nodiscard]] double distance_to(double z) const { return (z - camera_.z) * oracle_.direction; }

    [[nodiscard]] Station station(std::size_t step, double distance) const {
        const double gone = (distance - oracle_.boundaries[step].distance) / 200;
        const Oracle::Ground road = oracle_.along(step, gone);
        return {road,
                {scene_.level.stages[0].sections, road.segment, oracle_.direction > 0 ? gone : 1 - gone,
                 road.height + camera_.y}};
    }

    [[nodiscard]] std::optional<Station> station(double z) const {
        const double distance = distance_to(z), step = (distance - oracle_.boundaries[0].distance) / 200;
        if (distance < 1) return {};
        return station(static_cast<std::size_t>(step), distance);
    }

    [[nodiscard]] DepthBuffer::Vertex vertex(const Station& at, double x, double ground, double lift = 0) const {
        const double distance = at.road.distance;
        return {oracle_.screen_x(at.road.x + x, distance),
                oracle_.screen_y(at.road) - (oracle_.focal_y * ground + oracle_.focal_x * lift) / distance, distance};
    }

    [[nodiscard]] DepthBuffer::Vertex vertex(const Station& at, const p3::Knot& knot, double lower = 0) const {
        const double x = knot.offset * half_width,
                     ground = at.across.surface(knot.base.value_or(knot.offset) * half_width);
        return vertex(at, x, (knot.depth > 0 ? std::max(ground - knot.depth, at.across.floor(x)) : ground) - lower,
                      knot.lift);
    }

    void add(const std::array<DepthBuffer::Vertex, 4>& quad, const p3::Stripes& colors) {
        if (materials_.empty() || materials_.back() != colors) materials_.push_back(colors);
        buffer_.add(quad, static_cast<int>(materials_.size()) - 1);
    }

    void add_ground(const Station& a, const Station& b) {
        const p3::Stripes slopes{land, p3::mix({10, 12, 34}, land, 0.64f)},
            walkway{p3::Color{186, 179, 170}, {196, 189, 178}};
        const auto sweep = [&](auto first, auto second, const p3::Stripes& colors) {
            const auto at = [&](const Station& on, auto spot) {
                return vertex(on, spot(on.across).first, spot(on.across).second);
            };
            add({at(a, first), at(a, second), at(b, second), at(b, first)}, colors);
        };
        for (const int which : {0, 1}) {
            const double sign = which == 0 ? -1 : 1;
            const auto road = [sign](double out) {
                return [=](const Across& on) { return std::pair{sign * std::min(out, on.edge), on.paved(sign * out)}; };
            };
            const auto afloat = [=](double x) {
                return [=](const Across& on) { return std::pair{sign * x, on.sea(which)}; };
            };
            const auto point = [which](std::size_t i) { return [=](const Across& on) { return on.points(which)[i]; }; };
            sweep(afloat(0), afloat(1e6), {water, water});
            if (a.across.sunk + b.across.sunk > 0)
                sweep([](const Across& on) { return std::pair{0.0, -on.sunk}; }, point(0), slopes);
            for (std::size_t i = 0; i + 1 < a.across.points(which).size(); ++i) sweep(point(i), point(i + 1), slopes);
            sweep(road(kerb_edge), road(1e6), a.across.sunk + b.across.sunk > 0 ? walkway : slopes);
            sweep(road(half_width), road(kerb_edge), {kerb, kerb});
            sweep(road(0), road(half_width), {tarmac, tarmac});
        }
    }

    void add_strip(const p3::Strip& strip, const Station& a, const Station& b) {
        const std::array quad{vertex(a, strip.first), vertex(b, strip.first), vertex(b, strip.second),
                              vertex(a, strip.second)};
        const double area =
            (quad[2].x - quad[0].x) * (quad[3].y - quad[1].y) - (quad[3].x - quad[1].x) * (quad[2].y - quad[0].y);
        if (!strip.one_sided || area * oracle_.flip > 0) add(quad, strip.colors);
    }

    /// A panel's foot goes on down into the ground, but not through a bridge.
    void add_panel(const p3::Panel& panel) {
        const std::optional<Station> at = station(panel.z);
        if (!at || panel.seen_from == (oracle_.direction > 0 ? p3::PanelSide::beyond : p3::PanelSide::before)) return;
        const std::array<p3::Knot, 4>& knots = panel.knots;
        add({vertex(*at, knots[0]), vertex(*at, knots[1]), vertex(*at, knots[2]), vertex(*at, knots[3])},
            {panel.color, panel.color});
        for (std::size_t i = 0; i < 4; ++i) {
            const p3::Knot &one = knots[i], &other = knots[(i + 1) % 4];
            if (one.on_ground() && other.on_ground() &&
                std::abs(one.offset + other.offset) * half_width > 2 * at->across.edge)
                add({vertex(*at, one), vertex(*at, other), vertex(*at, other, 2e4), vertex(*at, one, 2e4)},
                    {panel.color, panel.color});
        }
    }

    void add_prop(const p3::Prop& prop) {
        const std::optional<Station> at = station(prop.z);
        if (!at) return;
        const double x = prop.offset * half_width, ground = at->across.surface(x), half = prop.width / 2;
        add({vertex(*at, x - half, ground), vertex(*at, x - half, ground, prop.height),
             vertex(*at, x + half, ground, prop.height), vertex(*at, x + half, ground)},
            {prop.tint, prop.tint});
    }

    const Scene& scene_;
    p3::Camera camera_;
    const p3::Track& track_;
    Oracle oracle_;
    DepthBuffer buffer_;
    std::vector<p3::Stripes> materials_;
};

/// The canvas with only the two operations that a Painter must have.
struct Minimal {
    p3::Canvas& canvas;
    void fill(const p3::Trapezoid& shape, p3::Color color) { canvas.fill(shape, color); }
    void draw(const p3::Blit& blit) { canvas.draw(blit); }
};

} // namespace

TEST_SUITE("ground") {
    TEST_CASE("banks, sides, seas, bridges, walls and props hide each other as a depth buffer says, rolled or not") {
        std::array<int, 3> wrong{};
        int pixels = 0, wet = 0, holes = 0;
        for (int seed = 0; seed < seeds(40); ++seed) {
            const Scene scene{Random{seed}};
            p3::View view{scene.way.world(), {.roll = {scene.roll}}};
            p3::Mesh mesh;
            mesh.add({4, 4, {{0, 0, 0, 4, 4}}, p3::Texel{}, 1});
            // Both frames keep to a picture that moves smoothly, so nothing can pop between them.
            for (const double moved : {0.0, 130.0}) {
                const p3::Camera camera = scene.camera(moved);
                const Truth truth{scene, camera};
                for (std::size_t kind = 0; kind < wrong.size(); ++kind) {
                    Picture picture{scene.screen.width, scene.screen.height};
                    picture.canvas.set_crisp(true);
                    Minimal minimal{picture.canvas};
                    mesh.clear();
                    if (kind == 0) view.paint(camera, {}, scene.screen, mesh);
                    if (kind == 1) view.paint(camera, {}, scene.screen, picture.canvas);
                    if (kind == 2) view.paint(camera, {}, scene.screen, minimal);
                    rasterise(mesh, picture.canvas);
                    for (int y = 0; y < scene.screen.height; ++y)
                        for (int x = 0; x < scene.screen.width; ++x)
                            wrong[kind] += static_cast<int>(!truth.allows(x, y, picture.at(x, y)));
                    holes += static_cast<int>(picture.count({0, 0, 0}));
                    wet += static_cast<int>(kind == 0 && picture.count(water) > 10);
                }
                pixels += scene.screen.width * scene.screen.height;
            }
        }
        CHECK(wet > 4);
        CHECK(holes <= pixels / 2'000'000);                 // a centre that lies on an edge, to the last bit
        CHECK(wrong[0] < pixels / 5000);                    // the outline of a twisted piece depends on how it is split
        CHECK(std::max(wrong[1], wrong[2]) < pixels / 700); // where a piece that is edge-on or barely hidden has grown
    }

    TEST_CASE("nothing that was on the screen before shows through a smooth edge, by day or night") {
        for (int seed = 0; seed < seeds(40); ++seed) {
            CAPTURE(seed);
            const Scene scene{Random{seed}};
            p3::View view{scene.way.world(),
                          {.nightfall = p3::Nightfall{seed % 3 == 0 ? 1.0f : 0.0f}, .roll = {scene.roll}}};
            std::array pictures{Picture{320, 180}, Picture{320, 180}};
            pictures[1].canvas.clear(p3::white);
            for (Picture& picture : pictures) {
                Minimal minimal{picture.canvas};
                if (seed % 2 == 0) view.paint(scene.camera(0), {}, {320, 180}, picture.canvas);
                if (seed % 2 == 1) view.paint(scene.camera(0), {}, {320, 180}, minimal);
            }
            CHECK(pictures[0].unlike(pictures[1], 12) == 0);
        }
    }
}

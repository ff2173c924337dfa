#include "car_model.hpp"

namespace demo::model {
namespace {

// ==== Shapes ====

/// A box with rounded edges. A squareness of 2 is round, and 10 nearly sharp.
struct Solid {
    Part part = Part::painted;
    Vector center{}, half_size{};
    float profile = 4; ///< squareness from the side
    float ends = 4;    ///< squareness toward the left and right
    int rings = 12;
    Vector (*sculpt)(Vector) = nullptr; ///< then moves each point
};

Vector point_of(const Solid& solid, float ring, float around) {
    const auto norm = [](float a, float b, float power) {
        return std::pow(std::pow(std::abs(a), power) + std::pow(std::abs(b), power), 1 / power);
    };
    const float squeeze = std::sin(ring) / norm(std::cos(around), std::sin(around), solid.profile);
    const Vector ray{std::cos(ring), std::cos(around) * squeeze, std::sin(around) * squeeze};
    const Vector point = solid.center + ray * solid.half_size * (1 / norm(ray.x, std::sin(ring), solid.ends));
    return solid.sculpt != nullptr ? solid.sculpt(point) : point;
}

void add(Model& model, const Solid& solid) {
    const auto rings = static_cast<std::size_t>(solid.rings), first = model.vertices.size(), spokes = 2 * rings;
    const float step = full_turn / static_cast<float>(spokes);
    const int piece = model.triangles.empty() ? 0 : model.triangles.back().piece + 1;
    for (std::size_t i = 0; i <= rings; ++i) {
        for (std::size_t j = 0; j < spokes; ++j) {
            const float ring = std::clamp(static_cast<float>(i) * step, 0.002f, full_turn / 2 - 0.002f);
            model.vertices.push_back({point_of(solid, ring, static_cast<float>(j) * step)});
            if (i == rings) continue;
            const std::size_t a = first + i * spokes + j, b = first + i * spokes + (j + 1) % spokes;
            model.triangles.push_back({{a, a + spokes, b}, solid.part, piece});
            model.triangles.push_back({{b, a + spokes, b + spokes}, solid.part, piece});
        }
    }
}

void add_pair(Model& model, Solid solid) {
    add(model, solid);
    solid.center.x = -solid.center.x;
    add(model, solid);
}

void find_normals(Model& model) {
    for (const Triangle& triangle : model.triangles) {
        const Vector origin = model.vertices[triangle.corners[0]].place;
        const Vector a = model.vertices[triangle.corners[1]].place - origin;
        const Vector b = model.vertices[triangle.corners[2]].place - origin;
        const Vector normal = unit({a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x});
        for (const std::size_t corner : triangle.corners)
            model.vertices[corner].normal = model.vertices[corner].normal + normal;
    }
    for (Vertex& vertex : model.vertices) vertex.normal = unit(vertex.normal);
}

constexpr float axle = 1.3f, wheel_radius = 0.345f;

void add_wheels(Model& model) {
    for (const float z : {-axle, axle})
        add_pair(model, {Part::wheel, {0.785f, wheel_radius, z}, {0.165f, wheel_radius, wheel_radius}, 2, 9, 16});
}

/// A smooth bump of height 1, which is gone `reach` away.
float bump(float distance, float reach) { return p3::smoothstep(1 - std::abs(distance) / reach); }

Vector sculpt_coupe_body(Vector at) {
    const float upper = p3::smoothstep((at.y - 0.3f) / 0.55f), nose = std::max(0.0f, at.z - 0.5f);
    const float arches = bump(std::abs(at.z) - axle, 0.95f);
    at.y += upper * (0.075f * arches * bump(std::abs(at.x) - 0.75f, 0.5f) - 0.085f * nose * nose);
    at.y += (1 - upper) * 0.09f * p3::smoothstep((-at.z - 1.5f) / 0.6f);
    at.z *= 1 - 0.07f * at.x * at.x;
    at.x *= 0.95f + 0.045f * arches;
    return at;
}

Vector sculpt_coupe_cabin(Vector at) {
    const float rise = std::max(0.0f, at.y - 0.8f) / 0.44f;
    return {at.x * (1 - 0.2f * rise), at.y, (at.z + 0.2f) * (1 - 0.3f * rise) * (1 - 0.16f * at.x * at.x) - 0.2f};
}

Model build_coupe() {
    Model model{.half_length = 2.15f, .head_lamp = {0.62f, 0.56f, 2.02f}, .tail_lamp = {0.6f, 0.7f, -2.08f}};
    add(model, {Part::body, {0, 0.52f, 0}, {0.95f, 0.35f, 2.15f}, 7, 6, 48, sculpt_coupe_body});
    add(model, {Part::cabin, {0, 0.76f, -0.25f}, {0.76f, 0.49f, 1.42f}, 2.7f, 4.5f, 32, sculpt_coupe_cabin});
    add(model, {Part::painted, {0, 1.02f, -1.93f}, {0.88f, 0.022f, 0.16f}, 2.5f, 12, 16});
    add_pair(model, {Part::painted, {0.87f, 1.02f, -1.93f}, {0.016f, 0.055f, 0.19f}});
    add_pair(model, {Part::trim, {0.5f, 0.92f, -1.9f}, {0.02f, 0.1f, 0.08f}});
    add_pair(model, {Part::painted, {0.88f, 0.94f, 0.5f}, {0.11f, 0.055f, 0.06f}, 3, 3});
    add_wheels(model);
    find_normals(model);
    return model;
}

Vector sculpt_van_body(Vector at) {
    const float rise = std::max(0.0f, at.y - 1.05f), front = p3::smoothstep(at.z / 2);
    at.z = at.z * (1 - 0.035f * at.x * at.x - 0.04f * rise) - 0.62f * rise * front;
    at.x *= 1 - 0.13f * rise * rise - 0.03f * rise;
    return at;
}

Model build_van() {
    Model model{.half_length = 2.15f, .head_lamp = {0.62f, 0.8f, 2.04f}, .tail_lamp = {0.74f, 0.84f, -2.02f}};
    add(model, {Part::body, {0, 1.08f, 0}, {0.915f, 0.82f, 2.08f}, 10, 9, 48, sculpt_van_body});
    for (const float z : {-2.0f, 2.0f}) add(model, {Part::chrome, {0, 0.42f, z}, {0.93f, 0.075f, 0.17f}, 4, 8, 16});
    for (const float z : {-1.25f, 0.35f}) add(model, {Part::trim, {0, 1.93f, z}, {0.68f, 0.035f, 0.035f}, 2, 10});
    add(model, {Part::chrome, {0.2f, 2, -0.4f}, {0.28f, 0.035f, 1.35f}, 2.4f, 2.4f, 16});
    add_pair(model, {Part::trim, {1, 1.25f, 1.4f}, {0.075f, 0.11f, 0.04f}});
    add_wheels(model);
    find_normals(model);
    return model;
}

// ==== Paintwork ====

constexpr Material black{{0.012f, 0.013f, 0.018f}, 0.1f}, hollow{{0.003f, 0.003f, 0.005f}};
constexpr Material glass{{0.006f, 0.02f, 0.055f}, 2.6f}, chrome{{0.6f, 0.62f, 0.68f}, 2};
constexpr Material amber{{1, 0.36f, 0.02f}, 0.5f, 0.6f}, cream{{0.88f, 0.85f, 0.76f}, 0.7f};

/// How far (x, y) is outside a rounded rectangle about the origin; negative inside it.
float outside(float x, float y, float half_width, float half_height, float radius) {
    const float across = std::abs(x) - half_width + radius, up = std::abs(y) - half_height + radius;
    return (across > 0 && up > 0 ? std::sqrt(across * across + up * up) : std::max(across, up)) - radius;
}

float length(float x, float y) { return std::sqrt(x * x + y * y); }

/// Lays materials over each other at one point of a car, whose two sides are alike: x is the distance from its middle.
struct Decals {
    Material material{};
    float right = 0, y = 0, z = 0;
    float sharpness = 0;
    bool lights = false;
    float x = std::abs(right);

    /// Lays `top` where `distance` is negative.
    void lay(float distance, const Material& top) {
        const float share = std::min(0.5f - distance * sharpness, 1.0f);
        if (share <= 0) return;
        material = {blend(material.color, top.color, share), p3::mix(material.gloss, top.gloss, share),
                    p3::mix(material.glow, top.glow, share)};
    }

    void seam(float distance) { lay(std::abs(distance) - 0.004f, {material.color * 0.25f}); }

    void window(float distance) {
        lay(distance - 0.022f, black);
        lay(distance, glass);
        const float streak =
            std::min(std::abs(right - 1.3f * y + 1.62f) - 0.09f, std::abs(right - 1.3f * y + 1.44f) - 0.025f);
        lay(std::max(distance, streak), {{0.05f, 0.1f, 0.19f}, glass.gloss});
    }

    void tail_lamp(float distance) {
        lay(distance, {{0.7f, 0.008f, 0.008f}, 0.3f, lights ? 1.4f : 0.5f});
        lay(std::abs(distance + 0.024f) - 0.008f, {lights ? Vector{1, 0.62f, 0.45f} : Vector{1, 0.2f, 0.1f}, 0, 1});
    }

    void head_lamp(float distance) {
        lay(distance - 0.018f, black);
        lay(distance, {{0.8f, 0.88f, 1}, 1, lights ? 1.4f : 0.5f});
        lay(distance + 0.03f, {{1, 0.97f, 0.85f}, 0, 1});
    }

    void plate(float height) {
        lay(outside(x, y - height, 0.225f, 0.075f, 0.02f), black);
        lay(outside(x, y - height, 0.205f, 0.058f, 0.012f), {{0.95f, 0.92f, 0.78f}, 0, 0.45f});
        // A chequered flag, which reads the same in a mirrored sprite.
        const float squares = std::cos(x * 84) * std::cos((y - height) * 84) / 84;
        lay(std::max(squares, outside(x, y - height, 0.168f, 0.056f, 0)), black);
    }

    void arches() { lay(std::max(length(std::abs(z) - axle, y - wheel_radius) - 0.4f, 0.6f - x), hollow); }
};

void paint_wheel(Decals& on) {
    const float along = std::abs(on.z) - axle, up = on.y - wheel_radius, radius = length(along, up);
    on.material = {{0.02f, 0.021f, 0.026f}, 0.05f};
    for (const float groove : {0.71f, 0.785f, 0.86f}) on.lay(std::abs(on.x - groove) - 0.007f, hollow);
    if (on.x < 0.885f || radius > 0.27f) return;
    on.lay(radius - 0.245f, {{0.75f, 0.77f, 0.82f}, 1, 0.25f});
    const float spoke = radius * std::abs(std::sin(2.5f * std::atan2(up, along))) / 2.5f;
    on.lay(std::max({radius - 0.215f, 0.06f - radius, 0.022f - spoke}), hollow);
}

void paint_coupe_tail(Decals& on) {
    on.lay(outside(on.x, on.y - 0.7f, 0.8f, 0.088f, 0.08f), black);
    for (const float x : {0.49f, 0.69f}) on.tail_lamp(outside(on.x - x, on.y - 0.7f, 0.085f, 0.062f, 0.06f));
    for (const float y : {0.66f, 0.7f, 0.74f})
        on.lay(outside(on.x, on.y - y, 0.36f, 0.005f, 0), {{0.09f, 0.09f, 0.11f}});
    on.lay(length(on.x, on.y - 0.7f) - 0.035f, chrome);
    on.seam(on.y - 0.575f);
    on.lay(outside(on.x + (on.y - 0.3f) * 0.6f, on.y - 0.25f, 0.76f, 0.17f, 0.05f), black);
    on.lay(outside(on.x - 0.72f, on.y - 0.51f, 0.08f, 0.014f, 0.014f), amber);
    on.plate(0.48f);
    for (const float x : {0.42f, 0.55f}) {
        on.lay(length(on.x - x, on.y - 0.355f) - 0.048f, {chrome.color, 1, 0.5f});
        on.lay(length(on.x - x, on.y - 0.355f) - 0.034f, hollow);
    }
}

void paint_coupe_body(Decals& on) {
    if (on.z < -1.8f) paint_coupe_tail(on);
    if (on.z > 1.7f) {
        on.head_lamp(outside(on.x - 0.6f, on.y - 0.54f - (on.x - 0.6f) * 0.16f, 0.18f, 0.045f, 0.04f));
        on.lay(outside(on.x, on.y - 0.34f, 0.42f, 0.085f, 0.06f), hollow);
        on.lay(outside(on.x - 0.65f, on.y - 0.32f, 0.14f, 0.06f, 0.04f), hollow);
    }
    if (on.x > 0.7f) {
        on.seam(outside(on.z - 0.15f, on.y - 0.7f, 0.62f, 0.4f, 0.14f));
        on.lay(outside(on.z + 0.68f - (on.y - 0.55f) * 0.5f, on.y - 0.55f, 0.1f, 0.13f, 0.04f), hollow);
        on.lay(outside(on.z + 0.28f, on.y - 0.7f, 0.08f, 0.014f, 0.014f), black);
    } else if (on.y > 0.6f) {
        on.seam(outside(on.x, on.z, 0.56f, 1.82f, 0.12f));
    }
    on.lay(on.y - 0.235f, black);
    on.arches();
}

void paint_coupe_cabin(Decals& on) {
    const float pillar = on.x - 0.6f + (on.y - 0.88f) * 0.42f;
    on.window(std::max({pillar, 0.93f - on.y, (on.z + 0.78f) * 0.3f}));
    on.window(std::max({pillar - 0.03f, 0.88f - on.y, (0.22f - on.z) * 0.3f}));
    on.window(std::max({0.12f - pillar, 0.9f - on.y, on.y - 1.13f, -0.95f - on.z + (on.y - 0.9f) * 1.4f}));
}

void paint_van(Decals& on) {
    on.lay(1.12f - on.y, cream);
    on.lay(std::abs(on.y - 1.12f) - 0.016f, chrome);
    if (on.z < -1.7f) {
        on.seam(outside(on.x, on.y - 1.15f, 0.63f, 0.61f, 0.08f));
        on.window(outside(on.x, on.y - 1.46f, 0.56f, 0.21f, 0.08f));
        on.lay(outside(on.x - 0.73f, on.y - 0.87f, 0.075f, 0.19f, 0.05f), black);
        on.tail_lamp(outside(on.x - 0.73f, on.y - 0.82f, 0.06f, 0.12f, 0.04f));
        on.lay(outside(on.x - 0.73f, on.y - 1, 0.06f, 0.042f, 0.03f), amber);
        on.lay(outside(on.x, on.y - 0.97f, 0.13f, 0.02f, 0.02f), chrome);
        on.plate(0.72f);
    } else if (on.z > 1.2f) {
        on.window(std::max(outside(on.x, on.y - 1.47f, 0.69f, 0.25f, 0.09f), 1.4f - on.z));
        on.head_lamp(std::max(length(on.x - 0.62f, on.y - 0.8f) - 0.115f, 1.8f - on.z));
        for (const float y : {0.72f, 0.8f, 0.88f}) on.lay(outside(on.x, on.y - y, 0.38f, 0.022f, 0.02f), black);
    }
    if (on.x > 0.7f) {
        for (const float z : {-1.15f, -0.13f, 0.89f}) on.window(outside(on.z - z, on.y - 1.45f, 0.42f, 0.2f, 0.07f));
        on.seam(outside(on.z + 0.13f, on.y - 1.08f, 0.51f, 0.66f, 0.06f));
        on.lay(outside(on.z - 0.22f, on.y - 1, 0.08f, 0.016f, 0.016f), black);
    }
    on.lay(on.y - 0.36f, black);
    on.arches();
}

} // namespace

const Model& model_of(CarModel model) {
    static const Model coupe = build_coupe(), van = build_van();
    return model == CarModel::coupe ? coupe : van;
}

Material material_at(const Car& car, Part part, const Vertex& at, float blur) {
    const Vector body =
        Vector{static_cast<float>(car.body.r), static_cast<float>(car.body.g), static_cast<float>(car.body.b)} *
        (1.0f / 255);
    Decals on{{body * body, 1}, at.place.x, at.place.y, at.place.z, 1 / blur, car.lights};
    switch (part) {
    case Part::body:
        (car.model == CarModel::coupe ? paint_coupe_body : paint_van)(on);
        break;
    case Part::cabin:
        paint_coupe_cabin(on);
        break;
    case Part::wheel:
        paint_wheel(on);
        break;
    case Part::trim:
        return black;
    case Part::chrome:
        return chrome;
    case Part::painted: // too thin for highlights that would not sparkle
        return {on.material.color, 0.3f};
    }
    return on.material;
}

} // namespace demo::model

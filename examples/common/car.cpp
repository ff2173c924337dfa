#include "car_model.hpp"

namespace demo {
namespace {

using namespace model;

constexpr float half_width = 0.95f;                   // of a body, in metres
constexpr float units = car_width / (2 * half_width); // in a metre
constexpr float pixels_per_metre = 230;               // at a detail of 1
constexpr float shadow_reach = 0.2f;                  // past the body
constexpr float camera_distance = 9, camera_tilt = 12;

/// Turns (a, b) by the angle whose cosine and sine are in `turn`.
void rotate(float& a, float& b, p3::Point turn) {
    b = std::exchange(a, a * turn.x + b * turn.y) * -turn.y + b * turn.x;
}

/// The camera and the sun in the car's own space, and the rectangle that the car fills.
struct View {
    Vector right{1, 0, 0}, up{0, 1, 0}, forward{0, 0, 1}, eye{}, sun = unit({-0.5f, 0.76f, -0.42f});
    p3::Rect frame{};

    View(const Model& car, const Pose& pose) {
        const p3::Point yaw = toward({}, p3::radians(p3::limited(pose.yaw, -360, 360)), 1);
        const p3::Point tilt = toward({}, p3::radians(camera_tilt + p3::limited(pose.pitch, -10, 12)), 1);
        for (Vector* axis : {&up, &forward}) rotate(axis->z, axis->y, tilt);
        eye = forward * -camera_distance + Vector{0, 0.6f, -car.half_length};
        for (Vector* axis : {&right, &up, &forward, &eye, &sun}) rotate(axis->z, axis->x, yaw);
        const auto include = [this](Vector place) {
            const Vector at = project(place);
            const float side = std::max(frame.right, std::abs(at.x) + 0.02f);
            frame = {-side, std::min(frame.top, at.y - 0.02f), side, std::max(frame.bottom, at.y)};
        };
        for (const Vertex& vertex : car.vertices) include(vertex.place);
        for (const float x : {-1.0f, 1.0f})
            for (const float z : {-1.0f, 1.0f})
                include({x * (half_width + shadow_reach), 0, z * (car.half_length + shadow_reach / 2)});
    }

    /// x to the right and y down, in metres at the car's near end; z grows toward the camera.
    [[nodiscard]] Vector project(Vector place) const {
        const Vector ray = place - eye;
        const float scale = camera_distance / dot(ray, forward);
        return {dot(ray, right) * scale, -dot(ray, up) * scale, scale};
    }

    /// Where a place is in the frame, 0 to 1.
    [[nodiscard]] Vector in_frame(Vector place) const {
        const Vector at = project(place);
        return {(at.x - frame.left) / frame.width(), (at.y - frame.top) / frame.height(), at.z};
    }

    /// The point of the road that shows at (u, v) of the frame; far away for the sky.
    [[nodiscard]] Vector road_at(float u, float v) const {
        const Vector ray = forward * camera_distance + right * p3::mix(frame.left, frame.right, u) -
                           up * p3::mix(frame.top, frame.bottom, v);
        return eye + ray * (eye.y / std::max(-ray.y, 1e-3f));
    }
};

/// What a mirror that sends the view along `ray` shows: road, a bright horizon, then deepening sky.
Vector surroundings(Vector ray) {
    const Vector sky = blend({0.72f, 0.92f, 1.25f}, {0.16f, 0.36f, 0.9f}, p3::smoothstep(ray.y * 1.5f));
    return blend({0.05f, 0.08f, 0.13f}, sky, p3::smoothstep(ray.y * 12 + 0.5f));
}

/// The light that leaves a point toward the camera.
Vector light(const Material& material, const Vertex& at, const View& view) {
    const Vector sight = unit(at.place - view.eye);
    const float facing = std::max(0.0f, -dot(sight, at.normal)), grazing = (1 - facing) * (1 - facing);
    const Vector mirrored = sight + at.normal * (2 * facing);
    const float open = 0.4f + 0.6f * p3::smoothstep(at.place.y / 0.8f); // less light gets in near the road
    const Vector ambient = Vector{0.36f, 0.4f, 0.52f} * (0.8f + 0.3f * at.normal.y);
    const Vector direct = Vector{0.86f, 0.8f, 0.7f} * std::max(0.0f, dot(at.normal, view.sun));
    float glint = std::max(0.0f, dot(mirrored, view.sun));
    for (int i = 0; i < 3; ++i) glint *= glint;
    glint = 0.07f * glint + 0.45f * p3::smoothstep((glint - 0.6f) * 2.6f); // a broad sheen, and a bright spot in it
    const Vector shine = surroundings(mirrored) * (0.025f + 0.3f * grazing * grazing) + Vector{1, 0.9f, 0.75f} * glint;
    const Vector shading =
        (ambient + direct) * (open * std::max(0.0f, 1 - material.glow)) + Vector{1, 1, 1} * material.glow;
    return material.color * shading + shine * (material.gloss * open);
}

/// Renders with four samples a pixel, and shades once for each solid that shows in it.
class Renderer {
public:
    Renderer(const Car& car, const Pose& pose, float detail)
        : car_{car}, model_{model_of(car.model)}, view_{model_, pose},
          density_{pixels_per_metre * p3::limited(detail, 0.05f, 4)},
          bitmap_{Bitmap::filled(p3::round_up(view_.frame.width() * density_),
                                 p3::round_up(view_.frame.height() * density_))},
          size_{static_cast<float>(bitmap_.width), static_cast<float>(bitmap_.height), 1},
          samples_(bitmap_.pixels.size()) {}

    Bitmap render() {
        for (const Vertex& vertex : model_.vertices) projected_.push_back(view_.in_frame(vertex.place) * size_);
        for (const Triangle& triangle : model_.triangles) add(triangle);
        for (int y = 0; y < bitmap_.height; ++y)
            for (int x = 0; x < bitmap_.width; ++x) bitmap_.at(x, y) = resolve(x, y);
        return std::move(bitmap_);
    }

private:
    static constexpr std::array<p3::Point, 4> offsets{
        {{0.375f, 0.125f}, {0.875f, 0.375f}, {0.125f, 0.625f}, {0.625f, 0.875f}}};
    static constexpr std::uint32_t nothing = 0xffff'ffff;

    struct Sample {
        float nearness = 0;
        std::uint32_t triangle = nothing;
    };

    /// A triangle on the screen, which gives the weights of its corners at any point.
    struct Facet {
        Vector a, b, c;

        [[nodiscard]] float area() const { return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y); }
        [[nodiscard]] Vector weights(float x, float y) const {
            const float scale = 1 / area();
            const float second = ((x - a.x) * (c.y - a.y) - (c.x - a.x) * (y - a.y)) * scale;
            const float third = ((b.x - a.x) * (y - a.y) - (x - a.x) * (b.y - a.y)) * scale;
            return {1 - second - third, second, third};
        }
    };

    [[nodiscard]] Facet facet_of(const Triangle& triangle) const {
        return {projected_[triangle.corners[0]], projected_[triangle.corners[1]], projected_[triangle.corners[2]]};
    }

    void add(const Triangle& triangle) {
        const Facet facet = facet_of(triangle);
        if (facet.area() < 1e-4f) return;
        const auto number = static_cast<std::uint32_t>(&triangle - model_.triangles.data());
        const Vector nearness{facet.a.z, facet.b.z, facet.c.z};
        const float rate = dot(facet.weights(facet.a.x + 1, facet.a.y), nearness) - facet.a.z;
        const float fall = dot(facet.weights(facet.a.x, facet.a.y + 1), nearness) - facet.a.z;
        std::array<Vector, 3> corners{facet.a, facet.b, facet.c};
        std::sort(corners.begin(), corners.end(), [](Vector a, Vector b) { return a.y < b.y; });
        const auto [top, middle, bottom] = corners;
        const auto cross = [](Vector from, Vector to, float y) {
            return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
        };
        // The samples lie on four evenly spaced lines in each row of pixels.
        const int end = std::min(p3::pixel_from(bottom.y * 4), bitmap_.height * 4);
        for (int line = std::max(p3::pixel_from(top.y * 4), 0); line < end; ++line) {
            const auto which = static_cast<std::size_t>(line % 4);
            const float y = (static_cast<float>(line) + 0.5f) / 4, shift = offsets[which].x;
            const float one = cross(top, bottom, y),
                        other = y < middle.y ? cross(top, middle, y) : cross(middle, bottom, y);
            const int right = std::min(p3::round_up(std::max(one, other) - shift), bitmap_.width);
            for (int x = std::max(p3::round_up(std::min(one, other) - shift), 0); x < right; ++x) {
                const float here =
                    facet.a.z + rate * (static_cast<float>(x) + shift - facet.a.x) + fall * (y - facet.a.y);
                Sample& sample = samples_[bitmap_.index(x, line / 4)][which];
                if (here > sample.nearness) sample = {here, number};
            }
        }
    }

    [[nodiscard]] Vector color_of(const Triangle& triangle, float x, float y) const {
        const Vector weights = facet_of(triangle).weights(x, y);
        const auto blended = [&](Vector Vertex::* field) {
            const auto corner = [&](std::size_t i) { return model_.vertices[triangle.corners[i]].*field; };
            return corner(0) * weights.x + corner(1) * weights.y + corner(2) * weights.z;
        };
        const Vertex at{blended(&Vertex::place), unit(blended(&Vertex::normal))};
        const float slant = std::max(0.3f, -dot(at.normal, view_.forward));
        return light(material_at(car_, triangle.part, at, 1.1f / (density_ * slant)), at, view_);
    }

    [[nodiscard]] p3::Color shadow_at(p3::Point pixel) const {
        const Vector road = view_.road_at((pixel.x + 0.5f) / size_.x, (pixel.y + 0.5f) / size_.y);
        const float across = p3::smoothstep((half_width + shadow_reach - std::abs(road.x)) / 0.28f);
        const float along = p3::smoothstep((model_.half_length + shadow_reach / 2 - std::abs(road.z)) / 0.5f);
        return {8, 10, 24, static_cast<std::uint8_t>(205 * across * along)};
    }

    [[nodiscard]] p3::Color resolve(int x, int y) const {
        const p3::Point pixel{static_cast<float>(x), static_cast<float>(y)};
        Vector sum, color;
        int covered = 0, piece = -1;
        for (std::size_t i = 0; i < offsets.size(); ++i) {
            const std::uint32_t number = samples_[bitmap_.index(x, y)][i].triangle;
            if (number == nothing) continue;
            const Triangle& triangle = model_.triangles[number];
            if (std::exchange(piece, triangle.piece) != triangle.piece)
                color = color_of(triangle, pixel.x + offsets[i].x, pixel.y + offsets[i].y);
            sum = sum + color;
            ++covered;
        }
        if (covered == 0) return shadow_at(pixel);
        const auto channel = [covered](float total) {
            return static_cast<std::uint8_t>(255 *
                                             std::sqrt(std::clamp(total / static_cast<float>(covered), 0.0f, 1.0f)));
        };
        const p3::Color body{channel(sum.x), channel(sum.y), channel(sum.z),
                             static_cast<std::uint8_t>(covered * 255 / 4)};
        return covered == 4 ? body : over(body, shadow_at(pixel));
    }

    Car car_;
    const Model& model_;
    View view_;
    float density_; ///< pixels in a metre
    Bitmap bitmap_;
    Vector size_;
    std::vector<std::array<Sample, 4>> samples_;
    std::vector<Vector> projected_;
};

} // namespace

CarFrame car_frame(CarModel model, const Pose& pose) {
    const Model& car = model_of(model);
    const View view{car, pose};
    const auto pair = [&view](Vector lamp) {
        const Vector left = view.in_frame({-lamp.x, lamp.y, lamp.z}), right = view.in_frame(lamp);
        return std::array<p3::Point, 2>{{{left.x, left.y}, {right.x, right.y}}};
    };
    const auto under = [&pair](Vector lamp) { return pair({lamp.x, 0, lamp.z}); };
    const Vector nose{0, 0, car.half_length}, ahead = view.project(nose + Vector{0, 0, 1}) - view.project(nose);
    return {view.frame.width() * units,
            view.frame.height() * units,
            pair(car.head_lamp),
            pair(car.tail_lamp),
            under(car.head_lamp),
            under(car.tail_lamp),
            std::atan2(ahead.x, -ahead.y) / p3::radians(1)};
}

Bitmap draw_car(const Car& car, const Pose& pose, float detail) { return Renderer{car, pose, detail}.render(); }

} // namespace demo

// The 3D models behind car.hpp, in metres: x to the car's right, y up from the road, z forward from its middle.

#ifndef DEMO_CAR_MODEL_HPP
#define DEMO_CAR_MODEL_HPP

#include "car.hpp"

namespace demo::model {

/// A place, a direction, or a colour in linear light.
struct Vector {
    float x = 0, y = 0, z = 0;
};

inline Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vector operator*(Vector a, Vector b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline Vector operator*(Vector a, float scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
inline float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vector unit(Vector a) { return a * (1 / std::sqrt(dot(a, a) + 1e-30f)); }
inline Vector blend(Vector from, Vector to, float t) { return from + (to - from) * t; }

enum class Part : std::uint8_t { body, cabin, painted, trim, chrome, wheel };

struct Vertex {
    Vector place{}, normal{};
};

struct Triangle {
    std::array<std::size_t, 3> corners{};
    Part part = Part::body;
    int piece = 0; ///< which solid it belongs to
};

struct Model {
    std::vector<Vertex> vertices{};
    std::vector<Triangle> triangles{};
    float half_length = 0;
    Vector head_lamp{}, tail_lamp{}; ///< the right-hand ones
};

struct Material {
    Vector color{};
    float gloss = 0; ///< how much of the sky it mirrors
    float glow = 0;  ///< how much of its colour it shows in any light
};

/// Built on the first call.
[[nodiscard]] const Model& model_of(CarModel model);

/// The paint, glass or lamp at a point of a part, with edges blurred over `blur` metres.
[[nodiscard]] Material material_at(const Car& car, Part part, const Vertex& at, float blur);

} // namespace demo::model

#endif

// Internal to race.hpp: what a driver knows of the road ahead. It is found now and then, and used at every step.

#ifndef PSEUDO3D_RACE_OUTLOOK_HPP
#define PSEUDO3D_RACE_OUTLOOK_HPP

#include "motion.hpp"
#include "solids.hpp"

namespace pseudo3d::race_detail {

inline constexpr float reaction = 0.12f;    ///< seconds that a driver keeps in hand
inline constexpr float gentle_brake = 0.8f; ///< the fraction of the brakes that a driver plans on

/// How one driver likes to drive.
struct Manner {
    float pace = 1;         ///< the fraction of top speed that it cruises at
    float look_ahead = 0;   ///< in world units, beyond what it takes to brake
    bool racer = true;      ///< it overtakes in oncoming lanes, drifts, and keeps its pace in hand in bends too
    bool courteous = false; ///< it moves over for a racer
    float leaning = 0;      ///< its offset in the middle lane, which decides its way at a fork
    bool impatient = false; ///< it has stood for long
};

/// The deceleration that a driver plans on.
[[nodiscard]] inline float planned_braking(const Handling& handling, const Footing& ground) {
    // A slick is soon crossed, so it is not worth crawling for.
    return gentle_brake * handling.braking * handling.top_speed * std::clamp<float>(ground.traction.grip, 0.3f, 1);
}

[[nodiscard]] inline float stopping_distance(float speed, float braking) {
    return std::abs(speed) * (reaction + std::abs(speed) / (2 * braking));
}

/// The speed at which a driver takes the bend at `ground`, with a little steering to spare.
[[nodiscard]] inline float bend_speed(const Footing& ground, const Handling& handling, const Manner& manner) {
    const float grip = std::max<float>(ground.traction.grip, 0.3f), push = std::abs(push_of(ground, handling));
    const bool drifts = manner.racer && grip * (1 + 0.7f * handling.drift) > (least_drift + 0.1f) * push;
    const float hold = 0.94f * grip * (drifts ? 1 + 0.7f * handling.drift : 1) * (manner.racer ? manner.pace : 1);
    return handling.top_speed * hold / std::max<float>(push, 0.1f * hold);
}

/// A prop or wall on a driver's carriageway.
struct Obstacle {
    double from = 0, to = 0;
    Span offsets{};
    float half_width = 0; ///< of the road there
};

class Outlook {
public:
    float narrowest = 1; ///< the least half-width
    int lanes = 1;       ///< the fewest
    Span own{-1, 1};     ///< the offsets of the lanes that go the driver's way
    Span shift{};        ///< the least and the most half-widths from the left carriageway to the right one
    bool two_way = false;

    /// Whether it still serves a car that is at `z`.
    [[nodiscard]] bool holds(double z) const { return z >= good_from_ && z <= good_to_; }
    void forget() {
        good_from_ = 1e300;
        known_from_ = 1e300;
    }

    /// The speed at `z` from which it can slow for every bend ahead.
    [[nodiscard]] float speed_at(double z) const {
        const auto at = static_cast<float>(limited((z - start_) / stride_, 0, samples - 0.001));
        const auto i = static_cast<std::size_t>(at);
        return mix(speeds_[i], speeds_[i + 1], at - static_cast<float>(i));
    }

    [[nodiscard]] std::span<const Obstacle> obstacles() const { return {obstacles_.data(), count_}; }

    /// Whether nothing solid is on the driver's carriageway from z = `low` to `high`, up to the roof of a car on it.
    [[nodiscard]] bool clear(double low, double high) const {
        const auto touches = [&](const Obstacle& each) { return each.from <= high && each.to >= low; };
        return low >= known_from_ && high <= known_to_ && std::none_of(obstacles().begin(), obstacles().end(), touches);
    }

    /// Looks far enough ahead to stop short of any change in the road.
    template <Road R>
    void survey(const R& road, const Car& car, const Footing& here, const Handling& handling, const Manner& manner) {
        const float fastest = std::max<float>(manner.pace * handling.top_speed, car.speed);
        const double reach =
            limited(manner.look_ahead + car.body.length + stopping_distance(fastest, planned_braking(handling, here)),
                    1e-3f, 1e12f);
        own = {-1, 1};
        two_way = false;
        split_ = false;
        count_ = 0;
        start_ = car.z;
        stride_ = car.direction() * 2.0 * reach / samples;
        const double behind = car.z - stride_, halfway = car.z + car.direction() * reach;
        good_from_ = std::min<double>(behind, halfway);
        good_to_ = std::max<double>(behind, halfway);
        if constexpr (std::same_as<R, Way>) {
            const detail::Pass& pass = detail::WayAccess::pass_at(road, car.z);
            for (std::size_t i = 1; i <= samples; ++i) pass.fetch(car.z + stride_ * detail::count(i));
        }
        sample(road, car, here, handling, manner);
        if constexpr (std::same_as<R, Way>) find_obstacles(road, car);
    }

private:
    static constexpr std::size_t samples = 24;

    template <Road R>
    void sample(const R& road, const Car& car, const Footing& here, const Handling& handling, const Manner& manner) {
        std::array<float, samples + 1> brakes{};
        float apart = separation(here.road);
        bool parted = false;
        narrowest = here.road.half_width;
        lanes = max_lanes;
        shift = {apart / narrowest, apart / narrowest};
        for (std::size_t i = 0; i <= samples; ++i) {
            const double z = car.z + stride_ * detail::count(i);
            const Footing ground = i == 0 ? here : detail::footing_at(road, {z, car.offset, 0, car.anchor});
            speeds_[i] = bend_speed(ground, handling, manner);
            brakes[i] = planned_braking(handling, ground);
            note_lanes(ground, car);
            // Past the end of a fork or the start of a join, the other carriageway is another road altogether.
            if constexpr (std::same_as<R, Way>)
                parted = parted || (std::abs(separation(ground.road) - apart) > ground.road.half_width &&
                                    opens_between(road, std::min<double>(car.z, z), std::max<double>(car.z, z)));
            if (parted) continue;
            apart = separation(ground.road);
            shift.left = std::min<float>(shift.left, apart / ground.road.half_width);
            shift.right = std::max<float>(shift.right, apart / ground.road.half_width);
        }
        const auto stride = static_cast<float>(std::abs(stride_));
        for (std::size_t i = samples; i > 0; --i)
            speeds_[i - 1] =
                std::min<float>(speeds_[i - 1], std::sqrt(speeds_[i] * speeds_[i] + 2 * brakes[i] * stride));
    }

    void note_lanes(const Footing& ground, const Car& car) {
        narrowest = std::min<float>(narrowest, ground.road.half_width);
        lanes = std::min<int>(lanes, detail::whole_lanes(ground.road.lanes));
        split_ = split_ || separation(ground.road) > 0;
        if (ground.oncoming == 0 || detail::whole_lanes(ground.road.lanes) < 2) return;
        two_way = true;
        const float line = detail::dividing_offset(ground.oncoming, ground.road.lanes, ground.keep_left);
        if (ground.keep_left == car.oncoming)
            own.left = std::max<float>(own.left, line);
        else
            own.right = std::min<float>(own.right, line);
    }

    /// Where the road is split, walls may cross a carriageway at a slant, so it is searched in short pieces.
    void find_obstacles(const Way& way, Car car) {
        const double first = start_ - stride_ - car.direction() * car.body.length, last = start_ + stride_ * samples;
        known_from_ = std::min<double>(first, last);
        known_to_ = std::max<double>(first, last);
        car.lift = 0;
        for (const detail::Pass& pass : detail::WayAccess::between(way, known_from_, known_to_)) {
            const bool split = split_ || pass.part->kind != detail::Part::Kind::plain;
            const double from = std::max<double>(known_from_, pass.from), to = std::min<double>(known_to_, pass.to);
            const double pieces = split ? std::floor(limited((to - from) / std::abs(stride_), 0, 2 * samples)) + 1 : 1;
            for (int i = 0; i < pieces; ++i) {
                const double low = mix(from, to, i / pieces), high = mix(from, to, (i + 1) / pieces);
                const SolidFinder finder{way, pass, car, low, high, {low, high}, split ? 0 : 0.9f * narrowest};
                const auto keep = [&](const Solid& solid) { note(finder, solid); };
                finder.for_each(keep);
            }
        }
        if (count_ < obstacles_.size()) return;
        // There may be more than it has kept, from the farthest of these on.
        const Obstacle& farthest = obstacles_.back();
        if (car.oncoming) known_from_ = farthest.to;
        if (!car.oncoming) known_to_ = farthest.from;
        good_from_ = std::max<double>(good_from_, car.z - 8.0 * car.body.length);
        good_to_ = std::min<double>(good_to_, car.z + 8.0 * car.body.length);
    }

    /// Keeps a solid, if it is on the car's carriageway and among the nearest.
    void note(const SolidFinder& finder, const Solid& solid) {
        const detail::Pass& pass = finder.pass;
        const Car& car = finder.car;
        // The way has yet to learn which side the car will take at a fork ahead.
        const bool bound = pass.part->kind == detail::Part::Kind::join ||
                           (car.oncoming && pass.part->kind == detail::Part::Kind::fork);
        Obstacle found{std::max<double>(solid.from, finder.low),
                       std::min<double>(solid.to, finder.high),
                       {max_offset, -max_offset}};
        const bool thin = solid.from == solid.to;
        for (std::size_t end = 0; end < (thin ? 1U : 2U); ++end) {
            const Segment road = pass.at(thin ? solid.from : finder.move[end]);
            const float middle = road.x_at(0, bound ? pass.anchor() : car.anchor);
            found.offsets = {
                std::min<float>(found.offsets.left, (solid.across[end].left - middle) / road.half_width),
                std::max<float>(found.offsets.right, (solid.across[end].right - middle) / road.half_width)};
            found.half_width = road.half_width;
        }
        if (found.offsets.left >= 1 || found.offsets.right <= -1) return;
        const auto distance = [&car](const Obstacle& each) { return car.oncoming ? -each.to : each.from; };
        if (count_ == obstacles_.size() && distance(found) >= distance(obstacles_.back())) return;
        count_ = std::min<std::size_t>(count_ + 1, obstacles_.size());
        std::size_t place = count_ - 1;
        for (; place > 0 && distance(found) < distance(obstacles_[place - 1]); --place)
            obstacles_[place] = obstacles_[place - 1];
        obstacles_[place] = found;
    }

    bool split_ = false;
    std::size_t count_ = 0;
    double good_from_ = 1, good_to_ = 0;   ///< where a car may be before it must look again
    double known_from_ = 1, known_to_ = 0; ///< where it has every obstacle
    double start_ = 0, stride_ = 1;
    std::array<float, samples + 1> speeds_{};
    std::array<Obstacle, 12> obstacles_{}; ///< nearest first
};

} // namespace pseudo3d::race_detail

#endif

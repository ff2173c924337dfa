// Internal to race.hpp: the cars that drive themselves, which are the rivals and the traffic.
//
// One rule keeps them apart. Each car claims the lanes that it is in, or that it or the road ahead will take it to,
// and gives way to any car ahead whose claim crosses its own. Cars thus merge in turn where a lane closes or two
// roads join, and the car in front can always go.

#ifndef PSEUDO3D_RACE_TRAFFIC_HPP
#define PSEUDO3D_RACE_TRAFFIC_HPP

#include "field.hpp"
#include "traffic_options.hpp"

namespace pseudo3d::race_detail {

/// A Field in which every car but the players' keeps to lanes, passes, gives way and follows its own way.
class Traffic : public Field {
public:
    Traffic(const World& world, const TrafficOptions& options, const Handling& handling, std::size_t players)
        : handling_{handling}, dice_{options.seed}, players_{players},
          racers_{players + static_cast<std::size_t>(options.rivals)}, braking_{handling.braking * handling.top_speed},
          look_ahead_{static_cast<float>(options.look_ahead) * world.segment_length()},
          longest_{greatest(options, &CarBody::length)}, lane_width_{1.2f * greatest(options, &CarBody::width)} {}

    /// Moves every car but the players' on by `seconds`.
    void drive(float seconds) {
        for (std::size_t i = 0; i < players_; ++i) watch(i);
        for (std::size_t rank = 0; rank < order.size(); ++rank)
            if (order[rank].index >= players_) decide(rank, seconds);
        for (std::size_t i = players_; i < cars.size(); ++i) move(i, seconds);
    }

protected:
    static constexpr float reaction = 0.12f;    ///< seconds kept in hand behind another car
    static constexpr float margin = 0.58f;      ///< the fraction of its width that a car claims on each side
    static constexpr float thinking = 0.2f;     ///< seconds from one look at the other lanes to the next
    static constexpr float gentle_brake = 0.8f; ///< the fraction of the brakes that a driver plans on

    static constexpr std::size_t most_watched = 256; ///< cars each way, so that a step's time is linear in any crowd

    /// Lanes are counted from 0 on the left of a car's own carriageway.
    struct Driver {
        double next_survey = 0; ///< the z at which to look at the road again
        float cruise = 0;
        float place = 0, lane = 0; ///< where it is, and where it is going
        float half_width = 0;      ///< of the car, in the narrowest and most slanted lanes ahead
        float open_lanes = 1;      ///< the fewest ahead
        Span shift{};              ///< the least and most lanes from the left carriageway to the right one, ahead
        float road_half_width = 0, separation = 0, curve = 0; ///< of the road where it stands
        float travel = 0;                                     ///< in this step
        float wait = 0;                                       ///< seconds until it looks at the other lanes
        bool courteous = false;
        bool held = false; ///< a car alongside keeps it from moving over in this step

        void note(const Segment& here) {
            road_half_width = here.half_width;
            separation = race_detail::separation(here);
            curve = here.curve;
        }

        [[nodiscard]] Span claim() const { return claim(place, lane); }
        [[nodiscard]] Span claim(float from, float to) const {
            return {std::min<float>(from, to) - half_width, std::max<float>(from, to) + half_width};
        }
    };

    /// Sets a car down at `z` of its way, in the lane that lies a fraction `across` of the way from the left.
    void put(std::size_t index, double z, float across, Anchor side) {
        Car& car = cars[index];
        Driver& driver = drivers_[index];
        ways[index].follow({.z = z, .anchor = side});
        const Segment segment = segment_at(ways[index], z);
        car.z = z;
        car.anchor = ways[index].anchor_at(z).value_or(side);
        survey(index, segment);
        driver.lane = std::floor(across * driver.open_lanes);
        driver.place = driver.lane;
        stand(index, segment);
        before[index] = car;
    }

    /// Whether a car that has just been put() is clear of every other in its lane, by the distance that it takes to
    /// brake.
    [[nodiscard]] bool has_room(std::size_t index) const {
        const Span claim = drivers_[index].claim();
        const float reach = stopping_distance(std::max<float>(handling_.top_speed, cars[index].speed));
        bool clear = true;
        for_each_in<1>(index, {}, claim, reach,
                       [&](const Met& other, float gap) { clear = clear && can_follow(index, other.index, gap); });
        for_each_in<-1>(index, {}, claim, reach,
                        [&](const Met& other, float gap) { clear = clear && can_follow(other.index, index, gap); });
        return clear;
    }

    /// How far ahead a driver may look, at any speed that it has a mind to.
    [[nodiscard]] double farthest_look(float pace) const {
        return 2.0 * (look_ahead_ + longest_ + stopping_distance(pace * handling_.top_speed));
    }

    Handling handling_;
    Dice dice_;
    std::size_t players_, racers_; ///< the players come first in every list, then the rivals
    float braking_, look_ahead_, longest_, lane_width_;
    std::vector<Driver> drivers_;

private:
    // ---- Knowing the road and the other cars

    /// Fewer than are painted where those are too narrow for the widest car.
    [[nodiscard]] float lanes_in(const Segment& segment) const {
        return std::clamp<float>(2 * segment.half_width / lane_width_, 1, segment.lanes);
    }

    [[nodiscard]] float lane_width(const Segment& segment) const { return 2 * segment.half_width / lanes_in(segment); }

    /// Looks far enough ahead to stop short of any change in the road, and leaves a lane that is going to close.
    void survey(std::size_t index, const Segment& here) {
        constexpr int samples = 20;
        const Car& car = cars[index];
        const Way& road = ways[index];
        Driver& driver = drivers_[index];
        const double reach = look_ahead_ + longest_ + static_cast<double>(driver.cruise) * driver.cruise / braking_ / 2;
        const double stride = 1.5 * reach / samples;
        float last_lanes = lanes_in(here), slant = 0;
        float lanes = last_lanes, narrowest = lane_width(here), apart = separation(here);
        driver.shift = {apart / narrowest, apart / narrowest};
        bool parted = false;
        for (int i = 1; i <= samples; ++i) {
            const double z = car.z + stride * i;
            const Segment segment = segment_at(road, z);
            const float width = lane_width(segment);
            slant = std::max<float>(slant, std::abs(lanes_in(segment) - last_lanes) / static_cast<float>(stride));
            last_lanes = lanes_in(segment);
            lanes = std::min<float>(lanes, last_lanes);
            narrowest = std::min<float>(narrowest, width);
            // Past the end of a fork or the start of a join, the other carriageway is another road altogether.
            parted =
                parted || (std::abs(separation(segment) - apart) > segment.half_width && opens_between(road, car.z, z));
            if (parted) continue;
            apart = separation(segment);
            driver.shift.left = std::min<float>(driver.shift.left, apart / width);
            driver.shift.right = std::max<float>(driver.shift.right, apart / width);
        }
        driver.next_survey = std::min<double>(car.z + reach / 2, lap_length(road) > 0 ? 1e300 : pass_of(index).to);
        driver.half_width = margin * car.body.width / narrowest + slant * longest_ / 2;
        driver.open_lanes = static_cast<float>(whole_lanes(lanes));
        driver.lane = std::min<float>(driver.lane, driver.open_lanes - 1);
    }

    /// Works out a car's offset from its place among the lanes.
    void stand(std::size_t index, const Segment& segment) {
        Car& car = cars[index];
        Driver& driver = drivers_[index];
        const float lanes = lanes_in(segment);
        driver.place = std::min<float>(driver.place, lanes - 1);
        car.offset = lane_offset(driver.place, lanes);
        car.stage = pass_of(index).stage().index;
        driver.note(segment);
    }

    /// Notes which lanes a player is in.
    void watch(std::size_t index) {
        const Car& car = cars[index];
        const Segment segment = segment_at(ways[index], car.z);
        const float width = lane_width(segment), shift = separation(segment) / width;
        Driver& driver = drivers_[index];
        longest_ = std::max<float>(longest_, car.body.length);
        driver.note(segment);
        driver.lane = (car.offset + 1) * segment.half_width / width - 0.5f;
        driver.place = driver.lane;
        driver.half_width = margin * car.body.width / width;
        driver.shift = {shift, shift};
    }

    /// How far `other`, nearby, is to the right of car `index`.
    [[nodiscard]] float across(std::size_t index, const Met& other) const {
        const float x = (cars[other.index].offset - cars[index].offset) * drivers_[index].road_half_width;
        if (other.same_carriageway) return x;
        const float apart = std::min<float>(drivers_[index].separation, drivers_[other.index].separation);
        return cars[other.index].anchor == Anchor::right ? x + apart : x - apart;
    }

    /// Whether `claim`, made by car `index`, crosses that of `other`.
    [[nodiscard]] bool crosses(std::size_t index, Span claim, const Met& other) const {
        const Driver &own = drivers_[index], &driver = drivers_[other.index];
        Span theirs = driver.claim();
        if (!other.same_carriageway) {
            Span& right = cars[index].anchor == Anchor::right ? claim : theirs;
            right.left += std::min<float>(own.shift.left, driver.shift.left);
            right.right += std::max<float>(own.shift.right, driver.shift.right);
        }
        return claim.left < theirs.right && theirs.left < claim.right;
    }

    /// Calls `visit(other, gap)` for each car within `reach` ahead (1) or behind (-1) that crosses `claim`. The gap
    /// is negative alongside.
    template <int Direction, std::invocable<const Met&, float> Visit>
    void for_each_in(std::size_t index, std::optional<std::size_t> rank, Span claim, float reach,
                     const Visit& visit) const {
        for_each_met<Direction>(index, rank, reach + 2 * longest_, most_watched, [&](const Met& other) {
            const float touching = (cars[index].body.length + cars[other.index].body.length) / 2;
            if (crosses(index, claim, other))
                visit(other, static_cast<float>(std::abs(other.z - cars[index].z)) - touching);
        });
    }

    // ---- Driving

    [[nodiscard]] float stopping_distance(float speed) const {
        return speed * (reaction + speed / (2 * gentle_brake * braking_));
    }

    /// The speed from which a car can stop half a length short of `leader`, however soon that one brakes.
    [[nodiscard]] float safe_speed(std::size_t leader, float gap) const {
        const float speed = std::max<float>(cars[leader].speed, 0), brake = gentle_brake * braking_,
                    lag = brake * reaction;
        if (gap < 0) return speed / 2;
        const float square = lag * lag + speed * speed + 2 * brake * (gap - cars[leader].body.length / 2);
        return std::sqrt(std::max<float>(square, lag * lag)) - lag;
    }

    [[nodiscard]] bool can_follow(std::size_t follower, std::size_t leader, float gap) const {
        return gap > cars[leader].body.length / 4 && safe_speed(leader, gap) >= 0.9f * cars[follower].speed;
    }

    /// The speed that `lane` promises.
    [[nodiscard]] float prospect(std::size_t rank, float lane) const {
        const std::size_t index = order[rank].index;
        const Driver& driver = drivers_[index];
        const Span claim = driver.claim(lane, lane);
        float speed = driver.cruise;
        const float reach = look_ahead_ + stopping_distance(driver.cruise);
        for_each_in<1>(index, rank, claim, reach, [&](const Met& other, float gap) {
            const float later = safe_speed(other.index, std::max<float>(gap / 4, gap - look_ahead_));
            speed = std::min<float>(speed, std::max<float>(later, cars[other.index].speed));
        });
        if (!driver.courteous) return speed;
        bool pressed = false;
        for_each_in<-1>(index, rank, claim, 2 * look_ahead_, [&](const Met& other, float) {
            pressed = pressed || (other.index < racers_ && cars[other.index].speed > 0.9f * cars[index].speed);
        });
        return pressed ? speed / 2 : speed;
    }

    [[nodiscard]] bool can_enter(std::size_t rank, float lane) const {
        const std::size_t index = order[rank].index;
        const Span claim = drivers_[index].claim(lane, lane);
        bool clear = true;
        for_each_in<1>(index, rank, claim, stopping_distance(cars[index].speed),
                       [&](const Met& other, float gap) { clear = clear && can_follow(index, other.index, gap); });
        for_each_in<-1>(index, rank, claim, stopping_distance(handling_.top_speed),
                        [&](const Met& other, float gap) { clear = clear && can_follow(other.index, index, gap); });
        return clear;
    }

    void choose_lane(std::size_t rank) {
        Driver& driver = drivers_[order[rank].index];
        float best = prospect(rank, driver.lane) + 0.05f * driver.cruise;
        if (best >= driver.cruise) return;
        for (const float lane : {driver.lane - 1, driver.lane + 1}) {
            if (lane < 0 || lane >= driver.open_lanes) continue;
            const float speed = prospect(rank, lane);
            if (speed <= best || !can_enter(rank, lane)) continue;
            best = speed;
            driver.lane = lane;
        }
    }

    /// Whether a car that is changing lane has another alongside, or about to be, on that side.
    [[nodiscard]] bool is_hemmed_in(std::size_t rank) const {
        const std::size_t index = order[rank].index;
        const Driver& driver = drivers_[index];
        bool hemmed = false;
        const auto look = [&](const Met& other, float gap, float closing) {
            const bool that_side = (across(index, other) > 0) == (driver.lane > driver.place);
            hemmed = hemmed || (that_side && gap < longest_ / 16 + std::max<float>(closing, 0) * reaction);
        };
        const float speed = cars[index].speed, reach = handling_.top_speed * reaction;
        for_each_in<1>(index, rank, driver.claim(), reach,
                       [&](const Met& other, float gap) { look(other, gap, speed - cars[other.index].speed); });
        for_each_in<-1>(index, rank, driver.claim(), reach,
                        [&](const Met& other, float gap) { look(other, gap, cars[other.index].speed - speed); });
        return hemmed;
    }

    void decide(std::size_t rank, float seconds) {
        const std::size_t index = order[rank].index;
        Car& car = cars[index];
        Driver& driver = drivers_[index];
        driver.wait -= seconds;
        if (driver.wait <= 0) {
            driver.wait += thinking;
            if (driver.place == driver.lane) choose_lane(rank);
        }
        driver.held = driver.place != driver.lane && is_hemmed_in(rank);

        const float corner = cornering_speed(handling_, driver.curve);
        float wanted =
            index < racers_ ? driver.cruise * corner : std::min<float>(driver.cruise, handling_.top_speed * corner);
        const float fastest = car.speed + handling_.acceleration * handling_.top_speed * seconds;
        float most = fastest, room = fastest * seconds;
        for_each_in<1>(index, rank, driver.claim(), stopping_distance(fastest), [&](const Met& other, float gap) {
            wanted = std::min<float>(wanted, safe_speed(other.index, gap));
            // Where the brakes would not be enough, as when a player cuts in, the car stops short all the same.
            const float clear = gap - longest_ / 100, swerve = 4 * driver.road_half_width * seconds;
            const float beside = 0.55f * (car.body.width + cars[other.index].body.width) + swerve;
            if (gap < 0 || clear >= room || std::abs(across(index, other)) > beside) return;
            room = std::max<float>(clear, 0);
            most = std::clamp<float>(cars[other.index].speed, 0, most);
        });
        const float coasted = car.speed - 0.1f * braking_ * seconds;
        car.speed = std::min<float>(most, std::max<float>(wanted, car.speed - braking_ * seconds));
        light_brakes(car, car.speed < coasted || car.speed <= 0, seconds);
        driver.travel = std::min<float>(room, car.speed * seconds);
    }

    void move(std::size_t index, float seconds) {
        Car& car = cars[index];
        Driver& driver = drivers_[index];
        const Way& road = ways[index];
        const float from = driver.place, lanes_a_second = index < racers_ ? 2.4f : 1.4f;
        car.z = std::min<double>(car.z + driver.travel, detail::WayAccess::passes(road).back().to);
        const Segment segment = segment_at(road, car.z);
        if (!driver.held) driver.place = approach(driver.place, driver.lane, lanes_a_second * seconds);
        // Before the road splits, a car takes the side that it is on, so that paths do not cross.
        const bool surveys = car.z >= driver.next_survey;
        if (surveys && driver.shift.right <= 0 && separation(segment) <= 0)
            car.anchor = anchor_beside(car.offset + (dice_.roll() - 0.5f) / 100);
        car.anchor = road.anchor_at(car.z).value_or(car.anchor);
        if (surveys) survey(index, segment);
        stand(index, segment);
        const float wheel = (driver.place - from) / (2 * lanes_a_second * seconds) +
                            handling_.push * segment.curve * car.speed / handling_.top_speed;
        car.steering = approach(car.steering, std::clamp<float>(wheel, -1, 1), 6 * seconds);
        ways[index].follow(car.position());
    }
};

} // namespace pseudo3d::race_detail

#endif

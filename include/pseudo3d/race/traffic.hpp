// pseudo3d/race/traffic.hpp: cars that drive themselves: traffic and rivals.
//
//     p3::Traffic traffic{track, {.seed = 7, .rivals = 5}};
//     traffic.step(track, 1.0 / 60, {&player, 1});
//     for (const p3::Car& car : traffic.cars()) props.push_back(car.prop());
//
// One rule keeps them apart. Each car claims the lanes that it is in, or that it or the road ahead will take it to,
// and gives way to any car ahead whose claim crosses its own. Cars thus merge in turn where a lane closes or two
// roads join, and the car in front can always go.

#ifndef PSEUDO3D_RACE_TRAFFIC_HPP
#define PSEUDO3D_RACE_TRAFFIC_HPP

#include "car.hpp"
#include "traffic_options.hpp"

namespace pseudo3d {

/// Cars that keep to lanes, pass, give way and follow the road. The same seed and calls give the same cars.
class Traffic {
public:
    /// All start at rest, the rivals on a grid behind z = `line`. Refuses what has an error_in() it.
    template <Road R>
    explicit Traffic(const R& road, const TrafficOptions& options = {}, const Handling& handling = {}, double line = 0)
        : handling_{handling}, dice_{options.seed}, lap_{lap_length(road)} {
        refuse(error_in(handling));
        refuse(error_in(road, options));
        const race_detail::Room room{road, options};
        rivals_ = static_cast<std::size_t>(options.rivals);
        count_ = rivals_ + static_cast<std::size_t>(room.cars);
        braking_ = handling.braking * handling.top_speed;
        look_ahead_ = static_cast<float>(options.look_ahead) * road.segment_length();
        longest_ = race_detail::greatest(options, &CarBody::length);
        lane_width_ = 1.2f * race_detail::greatest(options, &CarBody::width);
        keep_within_ = room.length / 2;
        line = limited(line, -race_detail::max_z, race_detail::max_z);
        line_up(road, options, room.slot, line);
        scatter(road, options, room, line);
        before_ = cars_;
        admit_players(1);
    }

    /// Moves every car on by `seconds`, 0 to 0.1. They keep clear of `players`, which they do not move.
    /// `road` is the one that the traffic was made for.
    template <Road R>
    void step(const R& road, double seconds, std::span<const Car> players = {}) {
        const auto time = static_cast<float>(limited(seconds, 0, 0.1));
        if (time < 1e-6f) return;
        admit_players(players.size());
        for (std::size_t i = 0; i < players.size(); ++i) watch(road, count_ + i, players[i]);
        if (lap_ <= 0) bring_back_strays(road);
        std::copy_n(cars_.begin(), count_, before_.begin());
        sort_by_z();
        for (std::size_t rank = 0; rank < order_.size(); ++rank)
            if (order_[rank].index < count_) decide(rank, time);
        for (std::size_t i = 0; i < count_; ++i) move(road, i, time);
    }

    /// The rivals, then the other cars. Each keeps its index.
    [[nodiscard]] std::span<const Car> cars() const { return std::span{cars_}.first(count_); }
    [[nodiscard]] std::span<const Car> rivals() const { return cars().first(rivals_); }

    /// The same cars as the last step began, for car_between() and Collider::resolve().
    [[nodiscard]] std::span<const Car> cars_before() const { return before_; }

    /// Whether a car has driven off the end of its carriageway, as on the branch of a fork that the player left. It
    /// keeps its pace, far off to that side, until there is a place for it on the road that the player cannot see.
    [[nodiscard]] bool away(std::size_t index) const { return index < count_ && drivers_[index].away; }

    /// The place at the back of the grid, which is left free for a player.
    [[nodiscard]] Position free_slot() const { return free_slot_; }

private:
    static constexpr float reaction = 0.12f;    ///< seconds kept in hand behind another car
    static constexpr float margin = 0.58f;      ///< the share of its width that a car claims on each side
    static constexpr float far_off = 10'000;    ///< the offset of a car that is away
    static constexpr float thinking = 0.2f;     ///< seconds from one look at the other lanes to the next
    static constexpr float gentle_brake = 0.8f; ///< the share of the brakes that a driver plans on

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
        bool away = false;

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

    struct Ranked {
        double z = 0; ///< wrapped
        std::size_t index = 0;
    };

    // ---- Placing

    template <Road R>
    void line_up(const R& road, const TrafficOptions& options, double slot, double line) {
        const auto& bodies = options.rival_bodies;
        for (std::size_t i = 0; i < rivals_; ++i) {
            const float share = rivals_ > 1 ? static_cast<float>(i) / static_cast<float>(rivals_ - 1) : 0.5f;
            add(bodies.empty() ? CarBody{} : bodies[i % bodies.size()],
                mix(options.rival_pace.fastest, options.rival_pace.slowest, share));
            const double z = line - slot * static_cast<double>(i + 1);
            put(road, i, z, i % 2 == 0 ? 0 : 0.999f, main_carriageway(road, z));
        }
        const double z = line - slot * static_cast<double>(rivals_ + 1);
        free_slot_ = {z, 0, 0, main_carriageway(road, z)};
    }

    template <Road R>
    [[nodiscard]] static Anchor main_carriageway(const R& road, double z) {
        return race_detail::nearer_carriageway(segment_at(road, z), 0);
    }

    /// Gives each car an equal part of the road outside the grid, and a random place in it.
    template <Road R>
    void scatter(const R& road, const TrafficOptions& options, const race_detail::Room& room, double line) {
        if (room.cars == 0) return; // the road may then be shorter than the grid
        const double free = room.length - room.slot * (options.rivals + race_detail::Room::spare_slots);
        const double run_up = limited(free - room.cars * room.slot, 0, std::min<double>(look_ahead_, free / 10));
        const double part = (free - run_up) / room.cars;
        for (int i = 0; i < room.cars; ++i) {
            const auto& bodies = options.bodies;
            const CarBody body = bodies.empty() ? CarBody{} : bodies[dice_.below(bodies.size())];
            add(body, mix(options.pace.slowest, options.pace.fastest, dice_.share()));
            drivers_.back().courteous = dice_.share() < options.courtesy;
            double z = line + room.slot + run_up + part * i + (part - room.slot) * dice_.share();
            if (lap_ <= 0 && z > free_slot_.z + keep_within_) z -= room.length;
            put(road, cars_.size() - 1, z, dice_.share());
        }
    }

    void add(const CarBody& body, float pace) {
        cars_.push_back({.body = body});
        drivers_.push_back({.cruise = pace * handling_.top_speed, .wait = thinking * dice_.share()});
    }

    /// Sets a car down at `z`, in the lane that lies a share `across` of the way from the left.
    template <Road R>
    void put(const R& road, std::size_t index, double z, float across, std::optional<Anchor> side = {}) {
        Car& car = cars_[index];
        Driver& driver = drivers_[index];
        const Segment segment = segment_at(road, z);
        car.z = z;
        car.anchor = side.value_or(dice_.share() < 0.5f ? Anchor::left : Anchor::right);
        survey(road, index, segment);
        driver.place = driver.lane = std::floor(across * driver.open_lanes);
        driver.away = false;
        stand(index, segment);
    }

    /// Puts a car at `z` if no other is within braking distance in that lane.
    template <Road R>
    void try_to_put(const R& road, std::size_t index, double z, std::optional<Anchor> side = {}) {
        const Car old_car = cars_[index];
        const Driver old_driver = drivers_[index];
        put(road, index, z, dice_.share(), side);
        for (std::size_t other = 0; other < cars_.size(); ++other) {
            if (other == index || !crosses(index, drivers_[index].claim(), other)) continue;
            const double ahead = cars_[other].z - z;
            const float gap = gap_between(index, other, std::abs(ahead));
            if (ahead > 0 ? can_follow(index, other, gap) : can_follow(other, index, gap)) continue;
            cars_[index] = old_car;
            drivers_[index] = old_driver;
            return;
        }
    }

    template <Road R>
    void bring_back_strays(const R& road) {
        const bool watched = cars_.size() > count_;
        int tries = 4; // each looks at every car
        for (std::size_t i = 0; i < count_ && tries > 0; ++i) {
            const double ahead = watched ? cars_[i].z - cars_[count_].z : keep_within_;
            if (watched && i >= rivals_) {
                if (std::abs(ahead) <= keep_within_ && !away(i)) continue;
                try_to_put(road, i, cars_[count_].z - std::copysign(keep_within_, ahead) * (1 - dice_.share() / 5));
            } else {
                const std::optional<Anchor> side = away(i) ? unseen_side(road, cars_[i].z, ahead) : std::nullopt;
                if (!side) continue;
                try_to_put(road, i, cars_[i].z, side);
            }
            --tries;
        }
    }

    /// A carriageway at `z` that is out of the player's sight: far `ahead` or behind, or joining from far to one side.
    template <Road R>
    [[nodiscard]] std::optional<Anchor> unseen_side(const R& road, double z, double ahead) const {
        const Anchor main = main_carriageway(road, z);
        if (std::abs(ahead) > 0.8 * keep_within_) return main;
        if (race_detail::separation(segment_at(road, z)) < keep_within_) return {};
        return main == Anchor::left ? Anchor::right : Anchor::left;
    }

    // ---- Knowing the road and the other cars

    /// Fewer than are painted where those are too narrow for the widest car.
    [[nodiscard]] float lanes_in(const Segment& segment) const {
        return std::clamp<float>(2 * segment.half_width / lane_width_, 1, segment.lanes);
    }

    [[nodiscard]] float lane_width(const Segment& segment) const { return 2 * segment.half_width / lanes_in(segment); }

    /// Looks far enough ahead to stop short of any change in the road, and leaves a lane that is going to close.
    template <Road R>
    void survey(const R& road, std::size_t index, const Segment& here) {
        using namespace race_detail;
        constexpr int samples = 20;
        const Car& car = cars_[index];
        Driver& driver = drivers_[index];
        const double reach = look_ahead_ + longest_ + static_cast<double>(driver.cruise) * driver.cruise / braking_ / 2;
        const double stride = 1.5 * reach / samples;
        float last_lanes = lanes_in(here), slant = 0;
        float lanes = last_lanes, narrowest = lane_width(here), apart = separation(here);
        driver.shift = {apart / narrowest, apart / narrowest};
        for (int i = 1; i <= samples; ++i) {
            const double z = car.z + stride * i;
            const Segment segment = segment_at(road, z);
            const float width = lane_width(segment);
            slant = std::max<float>(slant, std::abs(lanes_in(segment) - last_lanes) / static_cast<float>(stride));
            last_lanes = lanes_in(segment);
            lanes = std::min<float>(lanes, last_lanes);
            narrowest = std::min<float>(narrowest, width);
            if (carriageway_breaks(road, car.z, z, separation(segment) - apart, segment.half_width)) continue;
            apart = separation(segment);
            driver.shift.left = std::min<float>(driver.shift.left, apart / width);
            driver.shift.right = std::max<float>(driver.shift.right, apart / width);
        }
        driver.next_survey = car.z + reach / 2;
        driver.half_width = margin * car.body.width / narrowest + slant * longest_ / 2;
        driver.open_lanes = static_cast<float>(whole_lanes(lanes));
        driver.lane = std::min<float>(driver.lane, driver.open_lanes - 1);
    }

    /// Works out a car's offset from its place among the lanes.
    void stand(std::size_t index, const Segment& segment) {
        Car& car = cars_[index];
        Driver& driver = drivers_[index];
        const float lanes = lanes_in(segment);
        driver.place = std::min<float>(driver.place, lanes - 1);
        car.offset = race_detail::lane_offset(driver.place, lanes);
        driver.note(segment);
    }

    /// Players follow the traffic in every list.
    void admit_players(std::size_t players) {
        if (order_.size() == count_ + players) return;
        cars_.resize(count_ + players);
        drivers_.resize(cars_.size());
        order_.resize(cars_.size());
        for (std::size_t i = 0; i < order_.size(); ++i) order_[i] = {wrapped(cars_[i].z), i};
        std::sort(order_.begin(), order_.end(), comes_first);
    }

    template <Road R>
    void watch(const R& road, std::size_t index, const Car& player) {
        Car& car = cars_[index] = player;
        car.z = limited(car.z, -race_detail::max_z, race_detail::max_z);
        car.speed = limited(car.speed, 0, 1e12f);
        car.body.width = limited(car.body.width, 0, 1e6f);
        car.body.length = limited(car.body.length, 0, 1e6f);
        longest_ = std::max<float>(longest_, car.body.length);
        const Segment segment = segment_at(road, car.z);
        const float width = lane_width(segment), shift = race_detail::separation(segment) / width;
        Driver& driver = drivers_[index];
        driver.note(segment);
        race_detail::put_at(car, segment, segment.x_at(limited(car.offset, -1e6f, 1e6f), car.anchor));
        driver.place = driver.lane = (car.offset + 1) * segment.half_width / width - 0.5f;
        driver.half_width = margin * car.body.width / width;
        driver.shift = {shift, shift};
    }

    [[nodiscard]] double wrapped(double z) const { return lap_ > 0 ? z - lap_ * std::floor(z / lap_) : z; }

    static bool comes_first(const Ranked& a, const Ranked& b) { return a.z != b.z ? a.z < b.z : a.index < b.index; }

    /// By insertion, as the order hardly changes in a step; afresh if it turns out that it has.
    void sort_by_z() {
        std::size_t moves = 0;
        const std::size_t most = 16 * order_.size();
        for (std::size_t i = 0; i < order_.size(); ++i) {
            const Ranked next{wrapped(cars_[order_[i].index].z), order_[i].index};
            std::size_t to = i;
            for (; to > 0 && moves < most && comes_first(next, order_[to - 1]); --to, ++moves)
                order_[to] = order_[to - 1];
            order_[to] = next;
        }
        if (moves == most) std::sort(order_.begin(), order_.end(), comes_first);
    }

    [[nodiscard]] float gap_between(std::size_t a, std::size_t b, double distance) const {
        return static_cast<float>(distance) - (cars_[a].body.length + cars_[b].body.length) / 2;
    }

    /// How far `other`, nearby, is to the right of car `index`.
    [[nodiscard]] float across(std::size_t index, std::size_t other) const {
        const float x = (cars_[other].offset - cars_[index].offset) * drivers_[index].road_half_width;
        if (cars_[other].anchor == cars_[index].anchor) return x;
        const float apart = std::min<float>(drivers_[index].separation, drivers_[other].separation);
        return cars_[other].anchor == Anchor::right ? x + apart : x - apart;
    }

    /// Whether `claim`, made by car `index`, crosses that of `other`.
    [[nodiscard]] bool crosses(std::size_t index, Span claim, std::size_t other) const {
        if (drivers_[index].away || drivers_[other].away) return false;
        Span theirs = drivers_[other].claim();
        if (cars_[index].anchor != cars_[other].anchor) {
            Span& right = cars_[index].anchor == Anchor::right ? claim : theirs;
            right.left += std::min<float>(drivers_[index].shift.left, drivers_[other].shift.left);
            right.right += std::max<float>(drivers_[index].shift.right, drivers_[other].shift.right);
        }
        return claim.left < theirs.right && theirs.left < claim.right;
    }

    enum class Looking : std::uint8_t { ahead, behind };

    /// Calls `visit(index, gap)` for each car within `reach` that crosses `claim`. The gap is negative alongside.
    template <Looking Way, class Visit>
    void for_each_in(Span claim, std::size_t rank, float reach, const Visit& visit) const {
        constexpr bool ahead = Way == Looking::ahead;
        const std::size_t index = order_[rank].index, last = order_.size() - 1;
        double origin = order_[rank].z;
        for (std::size_t seen = 0; seen < std::min<std::size_t>(last, most_watched); ++seen) {
            if (rank == (ahead ? last : 0)) {
                if (lap_ <= 0) return;
                origin += ahead ? -lap_ : lap_;
                rank = ahead ? 0 : last;
            } else {
                rank = ahead ? rank + 1 : rank - 1;
            }
            const double distance = std::abs(order_[rank].z - origin);
            if (distance > reach + 2 * longest_) return;
            const std::size_t other = order_[rank].index;
            if (crosses(index, claim, other)) visit(other, gap_between(index, other, distance));
        }
    }

    // ---- Driving

    [[nodiscard]] float stopping_distance(float speed) const {
        return speed * (reaction + speed / (2 * gentle_brake * braking_));
    }

    /// The speed from which a car can stop half a length short of `leader`, however soon that one brakes.
    [[nodiscard]] float safe_speed(std::size_t leader, float gap) const {
        const float speed = cars_[leader].speed, brake = gentle_brake * braking_, lag = brake * reaction;
        if (gap < 0) return speed / 2;
        const float square = lag * lag + speed * speed + 2 * brake * (gap - cars_[leader].body.length / 2);
        return std::sqrt(std::max<float>(square, lag * lag)) - lag;
    }

    [[nodiscard]] bool can_follow(std::size_t follower, std::size_t leader, float gap) const {
        return gap > cars_[leader].body.length / 4 && safe_speed(leader, gap) >= 0.9f * cars_[follower].speed;
    }

    [[nodiscard]] bool races(std::size_t index) const { return index < rivals_ || index >= count_; }

    /// The speed that `lane` promises.
    [[nodiscard]] float prospect(std::size_t rank, float lane) const {
        const std::size_t index = order_[rank].index;
        const Driver& driver = drivers_[index];
        const Span claim = driver.claim(lane, lane);
        float speed = driver.cruise;
        const float reach = look_ahead_ + stopping_distance(driver.cruise);
        for_each_in<Looking::ahead>(claim, rank, reach, [&](std::size_t other, float gap) {
            const float later = safe_speed(other, std::max<float>(gap / 4, gap - look_ahead_));
            speed = std::min<float>(speed, std::max<float>(later, cars_[other].speed));
        });
        if (!driver.courteous) return speed;
        bool pressed = false;
        for_each_in<Looking::behind>(claim, rank, 2 * look_ahead_, [&](std::size_t other, float) {
            pressed = pressed || (races(other) && cars_[other].speed > 0.9f * cars_[index].speed);
        });
        return pressed ? speed / 2 : speed;
    }

    [[nodiscard]] bool can_enter(std::size_t rank, float lane) const {
        const std::size_t index = order_[rank].index;
        const Span claim = drivers_[index].claim(lane, lane);
        bool clear = true;
        for_each_in<Looking::ahead>(claim, rank, stopping_distance(cars_[index].speed),
                                    [&](auto other, float gap) { clear = clear && can_follow(index, other, gap); });
        for_each_in<Looking::behind>(claim, rank, stopping_distance(handling_.top_speed),
                                     [&](auto other, float gap) { clear = clear && can_follow(other, index, gap); });
        return clear;
    }

    void choose_lane(std::size_t rank) {
        Driver& driver = drivers_[order_[rank].index];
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
        const std::size_t index = order_[rank].index;
        const Driver& driver = drivers_[index];
        bool hemmed = false;
        const auto look = [&](std::size_t other, float gap, float closing) {
            const bool that_side = (across(index, other) > 0) == (driver.lane > driver.place);
            hemmed = hemmed || (that_side && gap < longest_ / 16 + std::max<float>(closing, 0) * reaction);
        };
        const float speed = cars_[index].speed, reach = handling_.top_speed * reaction;
        for_each_in<Looking::ahead>(driver.claim(), rank, reach,
                                    [&](auto other, float gap) { look(other, gap, speed - cars_[other].speed); });
        for_each_in<Looking::behind>(driver.claim(), rank, reach,
                                     [&](auto other, float gap) { look(other, gap, cars_[other].speed - speed); });
        return hemmed;
    }

    void decide(std::size_t rank, float seconds) {
        const std::size_t index = order_[rank].index;
        Car& car = cars_[index];
        Driver& driver = drivers_[index];
        driver.wait -= seconds;
        if (driver.wait <= 0) {
            driver.wait += thinking;
            if (driver.place == driver.lane) choose_lane(rank);
        }
        driver.held = driver.place != driver.lane && is_hemmed_in(rank);

        const float corner = cornering_speed(handling_, driver.curve);
        float wanted =
            index < rivals_ ? driver.cruise * corner : std::min<float>(driver.cruise, handling_.top_speed * corner);
        const float fastest = car.speed + handling_.acceleration * handling_.top_speed * seconds;
        float most = fastest, room = fastest * seconds;
        for_each_in<Looking::ahead>(driver.claim(), rank, stopping_distance(fastest), [&](auto other, float gap) {
            wanted = std::min<float>(wanted, safe_speed(other, gap));
            // Where the brakes would not be enough, as when a player cuts in, the car stops short all the same.
            const float clear = gap - longest_ / 100, swerve = 4 * driver.road_half_width * seconds;
            const float beside = 0.55f * (car.body.width + cars_[other].body.width) + swerve;
            if (gap < 0 || clear >= room || std::abs(across(index, other)) > beside) return;
            room = std::max<float>(clear, 0);
            most = std::min<float>(most, cars_[other].speed);
        });
        car.speed = std::min<float>(most, std::max<float>(wanted, car.speed - braking_ * seconds));
        driver.travel = std::min<float>(room, car.speed * seconds);
    }

    /// Before a fork, a car takes the side that it is on, so that paths do not cross.
    void choose_side(Car& car) {
        const float lean = car.offset + (dice_.share() - 0.5f) / 100;
        car.anchor = lean < 0 ? Anchor::left : Anchor::right;
    }

    /// Where a far-off carriageway starts or ends, a car on its way to `z` goes on along its own or, failing that,
    /// away.
    template <Road R>
    void cross_joint(const R& road, std::size_t index, double z) {
        using namespace race_detail;
        Car& car = cars_[index];
        Driver& driver = drivers_[index];
        const Segment here = segment_at(road, car.z), there = segment_at(road, z);
        // A route lays its next stage under any car that has run on past the end.
        const bool relaid = std::abs(separation(here) - driver.separation) > here.half_width;
        if (!relaid && !carriageway_breaks(road, car.z, z, separation(there) - separation(here), there.half_width))
            return;
        const float center = here.x_at(0, car.anchor);
        const Anchor onward = nearer_carriageway(there, center);
        driver.next_survey = z;
        driver.away = lap_ <= 0 && (relaid || std::abs(there.x_at(0, onward) - center) > there.half_width);
        if (driver.away)
            before_[index].offset = car.offset = car.anchor == Anchor::left ? -far_off : far_off;
        else
            car.anchor = onward;
    }

    template <Road R>
    void move(const R& road, std::size_t index, float seconds) {
        using namespace race_detail;
        Car& car = cars_[index];
        Driver& driver = drivers_[index];
        const double z = car.z + driver.travel;
        const Segment segment = segment_at(road, z);
        if (!driver.away && std::abs(separation(segment) - driver.separation) > segment.half_width)
            cross_joint(road, index, z);
        car.z = z;
        if (driver.away) return driver.note(segment);
        const float lanes_a_second = index < rivals_ ? 2.4f : 1.4f;
        if (!driver.held) driver.place = approach(driver.place, driver.lane, lanes_a_second * seconds);
        if (z >= driver.next_survey) {
            if (driver.shift.right <= 0 && separation(segment) <= 0) choose_side(car);
            survey(road, index, segment);
        }
        stand(index, segment);
    }

    Handling handling_;
    race_detail::Dice dice_;
    double lap_ = 0, keep_within_ = 0;
    float braking_ = 0, look_ahead_ = 0, longest_ = 0, lane_width_ = 0;
    std::size_t rivals_ = 0, count_ = 0;
    Position free_slot_;
    std::vector<Car> cars_, before_;
    std::vector<Driver> drivers_;
    std::vector<Ranked> order_;
};

} // namespace pseudo3d

#endif

// Internal to race.hpp: lines the cars up, and keeps traffic around every player without any of them seeing it come or
// go. Oncoming traffic drives on where it has no lane, but is not present there.

#ifndef PSEUDO3D_RACE_PLACING_HPP
#define PSEUDO3D_RACE_PLACING_HPP

#include "traffic.hpp"
#include "traffic_options.hpp"

namespace pseudo3d::race_detail {

class PlacedTraffic : public Traffic {
public:
    /// All start at rest: the rivals on a grid behind the start line, and the players behind them.
    PlacedTraffic(const World& world, const TrafficOptions& options, const Handling& handling, const CarBody& player,
                  int players)
        : options_{std::make_shared<const TrafficOptions>(options)}, handling_{handling}, body_{player},
          dice_{options.seed}, players_{static_cast<std::size_t>(players)},
          racers_{players_ + static_cast<std::size_t>(options.rivals)}, room_{world, options, player, players},
          reach_{reach_in(world)}, spare_{detail::WayAccess::reaching(world, reach_)} {
        longest = greatest(options, player, &CarBody::length);
        enlarge(racers_ + pools() * static_cast<std::size_t>(room_.cars));
        const double line = detail::WorldData::of(world).first->start;
        line_up(line);
        scatter(line);
        sort();
        provide_oncoming(true);
    }

    /// Makes room for every car that may come.
    void reserve() {
        for (std::vector<Car>* list : {&cars, &before, &settled}) list->reserve(ways.size());
        order.reserve(ways.size());
    }

    /// Call it after each step.
    void replenish(float seconds) {
        if (!on_circuit() && ways.size() > racers_) bring_one();
        for (std::size_t i = racers_; i < cars.size() && oncoming_ > 0; ++i)
            if (cars[i].oncoming && !roles[i].by_game) attend(i, seconds);
    }

    /// Puts every car in the same place of another world. A step lasts `seconds`.
    void move_to(const World& world, double seconds) {
        spare_ = detail::WayAccess::reaching(world, reach_);
        room_.reach = traffic_reach(world);
        for (std::size_t i = cars.size(); i < ways.size(); ++i) ways[i] = spare_;
        for (std::size_t i = 0; i < cars.size(); ++i) {
            ways[i] = detail::WayAccess::moved(ways[i], world, reach_, settled[i].position());
            seats[i].outlook.forget();
            take_up(i, seconds);
            before[i].anchor = cars[i].anchor;
        }
        sort();
        provide_oncoming(false);
    }

private:
    [[nodiscard]] bool on_circuit() const { return detail::WorldData::of(spare_.world()).lap > 0; }
    [[nodiscard]] std::size_t pools() const { return on_circuit() ? 1 : players_; }
    [[nodiscard]] double segments(double count) const { return count * spare_.segment_length(); }

    /// As many segments as any driver looks along, at any speed that it has a mind to.
    [[nodiscard]] int reach_in(const World& world) const {
        const float pace = std::max<float>({1, options_->pace.fastest, options_->rival_pace.fastest});
        const double braking = stopping_distance(pace * handling_.top_speed, planned_braking(handling_, {}));
        return static_cast<int>(
            limited(2 * (options_->look_ahead + (room_.slot + braking) / world.segment_length()), 0, 4096));
    }

    /// Makes cars until there are `total`. They wait off the road until they are admitted.
    void enlarge(std::size_t total) {
        while (ways.size() < total) {
            ways.push_back(spare_);
            enter(ways.size() - 1);
        }
        claims_.resize(total);
        near_.resize(total);
        places.resize(total);
        reserve();
    }

    void enter(std::size_t index) {
        const TrafficOptions& options = *options_;
        const std::size_t rival = index - players_, rivals = racers_ - players_;
        Car car{.body = body_};
        Seat seat{handling_, {1, static_cast<float>(segments(options.look_ahead)), index < racers_}};
        float pace = 1;
        if (index >= racers_) {
            if (!options.bodies.empty()) car.body = options.bodies[dice_.below(options.bodies.size())];
            pace = mix(options.pace.slowest, options.pace.fastest, dice_.roll());
            seat.manner.courteous = dice_.roll() < options.courtesy;
        } else if (index >= players_) {
            if (!options.rival_bodies.empty()) car.body = options.rival_bodies[rival % options.rival_bodies.size()];
            pace = mix(options.rival_pace.fastest, options.rival_pace.slowest,
                       rivals > 1 ? static_cast<float>(rival) / static_cast<float>(rivals - 1) : 0.5f);
        }
        seat.manner.pace = std::min<float>(pace, 1);
        seat.handling.top_speed = std::min<float>(seat.handling.top_speed * std::max<float>(pace, 1), 1e9f);
        seat.wait = thinking * dice_.roll();
        seat.manner.leaning = dice_.roll() < 0.5f ? -0.004f : 0.004f;
        seats.push_back(seat);
        roles.push_back({index < players_});
        waiting_.push_back(car);
    }

    /// Takes the next car that is waiting on to the road, and returns its index.
    std::size_t admit() {
        const std::size_t index = cars.size();
        for (std::vector<Car>* list : {&cars, &before, &settled}) list->push_back(waiting_[index]);
        return index;
    }

    /// Sets a car down at `z` of its way, in one of its own lanes, a fraction `across` of the way from the left.
    void put(std::size_t index, double z, float across, Anchor side) {
        Car& car = cars[index];
        Seat& seat = seats[index];
        car = {z, side == Anchor::left ? -0.01f : 0.01f, car.speed, car.body, side, 0, 0, 0, car.oncoming};
        seat.outlook.forget();
        seat.recovery = {};
        arrive(index, 0);
        const Around around{*this, index};
        car.offset = driver_of(around).lane_at(across);
        // Two carriageways that have not parted are told apart by the side that a car is on.
        if (seat.outlook.two_way && separation(seat.ground.road) > 0)
            car.anchor = anchor_beside(seat.ground.keep_left == car.oncoming ? 1.0f : -1.0f);
        car.climb = slope_at(ways[index], z) * car.velocity();
        seat.target = car.offset;
        seat.outlook.forget();
        claims_[index].planned = !roles[index].by_game;
        arrive(index, 0);
        before[index] = car;
        settled[index] = car;
    }

    /// Players start two abreast where their side of the road is wide enough.
    void line_up(double line) {
        while (cars.size() < racers_) admit();
        double z = line;
        for (std::size_t i = players_; i < racers_; ++i) {
            z -= room_.slot;
            put(i, z, (i - players_) % 2 == 0 ? 0 : 0.999f, Anchor::left);
        }
        bool beside = false;
        for (std::size_t i = 0; i < players_; ++i) {
            if (!beside) z -= room_.slot;
            put(i, z, 0, Anchor::left);
            const Outlook& road = seats[i].outlook;
            const float half = (road.own.right - road.own.left) / 2;
            const bool pairs = players_ > 1 && half * road.narrowest > 1.2f * cars[i].body.width;
            cars[i].offset = road.own.left + half * (!pairs ? 1 : beside ? 1.5f : 0.5f);
            beside = pairs && !beside;
            seats[i].target = cars[i].offset;
            arrive(i, 0);
            before[i] = cars[i];
        }
    }

    /// Gives each car an equal part of the room outside the grid, and a random place in it.
    void scatter(double line) {
        const double free = room_.length - room_.slot * room_.grid;
        const double run_up =
            limited(free - room_.cars * room_.slot, 0, limited(free / 10, 0, segments(options_->look_ahead)));
        for (int i = 0; i < room_.cars; ++i) {
            const double part = (free - run_up) / room_.cars;
            double z = line + room_.slot + run_up + part * i + (part - room_.slot) * dice_.roll();
            if (!on_circuit() && z > cars[0].z + room_.length / 2) z -= room_.length;
            put_at_random(admit(), z);
        }
    }

    void put_at_random(std::size_t index, double z) {
        const float across = dice_.roll();
        put(index, z, across, anchor_beside(dice_.roll() - 0.5f));
    }

    /// Adds the oncoming traffic, if the world may have any and this has not been done. At the `start` it is seen at
    /// once.
    void provide_oncoming(bool start) {
        const detail::WorldData& world = detail::WorldData::of(spare_.world());
        if (oncoming_ > 0 || !(world.first->two_way || world.level.generate)) return;
        oncoming_ = options_->oncoming.value_or(room_.cars);
        enlarge(ways.size() + pools() * static_cast<std::size_t>(oncoming_));
        if (!world.first->two_way) return;
        const std::size_t first = cars.size();
        for (int i = 0; i < oncoming_; ++i) {
            const std::size_t index = admit();
            ways[index] = ways[0];
            send_back(index, cars[0].z + room_.length * ((i + 0.7 * dice_.roll()) / oncoming_ - 0.5));
        }
        sort();
        for (std::size_t i = first; i < cars.size() && start; ++i) set_present(i, can_appear(i));
    }

    /// At once, with no fading.
    void set_present(std::size_t index, bool present) {
        seats[index].present = present;
        for (std::vector<Car>* list : {&cars, &before, &settled}) (*list)[index].presence = present ? 1 : 0;
    }

    /// Sets down an oncoming car, which is not yet present.
    void send_back(std::size_t index, double z) {
        cars[index].oncoming = true;
        cars[index].speed = 0.7f * cruise_of(index);
        put_at_random(index, z);
        set_present(index, false);
    }

    [[nodiscard]] float cruise_of(std::size_t index) const {
        return seats[index].manner.pace * seats[index].handling.top_speed;
    }

    /// Where a player has too little traffic, brings a car that none is near to just beyond that player's sight.
    void bring_one() {
        std::fill(near_.begin(), near_.end(), false);
        std::size_t player = 0;
        int most = 0;
        bool oncoming = false;
        for (std::size_t i = 0; i < players_; ++i) {
            const bool two_way = detail::WayAccess::pass_at(ways[i], cars[i].z + room_.reach).network->two_way;
            std::array lacking{room_.cars, two_way ? oncoming_ : 0};
            for_each_on(ways[i], cars[i].z - room_.reach, cars[i].z + room_.reach,
                        [&](std::size_t index, double, const detail::Pass&) {
                            near_[index] = true;
                            lacking[cars[index].oncoming ? 1 : 0] -= static_cast<int>(index >= racers_);
                        });
            if (std::max<int>(lacking[0], lacking[1]) <= most) continue;
            most = std::max<int>(lacking[0], lacking[1]);
            player = i;
            oncoming = lacking[1] > 0; // which never fails for want of room
        }
        for (std::size_t i = racers_; i < near_.size() && most > 0; ++i)
            if (!near_[i] && !roles[i].by_game) return bring(i, player, oncoming);
    }

    /// A car that is slower than the player is put ahead, and a faster one behind. If it would be seen, or has no
    /// room, all stays as it was.
    void bring(std::size_t index, std::size_t player, bool oncoming) {
        const bool fresh = index >= cars.size();
        if (fresh) index = admit();
        const Car old_car = cars[index];
        const Seat old_seat = seats[index];
        const Claim old_claim = claims_[index];
        const Place old_place = places[index];
        const double ahead = room_.reach - segments(5 + 30.0 * dice_.roll());
        spare_ = ways[index];
        ways[index] = ways[player];
        if (oncoming) {
            send_back(index, cars[player].z + ahead);
            return sort();
        }
        cars[index].oncoming = false;
        cars[index].speed = 0.7f * cruise_of(index);
        put_at_random(index, cars[player].z + (cruise_of(index) < cars[player].speed ? ahead : -ahead));
        if (nearest_player(index) >= out_of_sight() && has_room(index)) return sort();
        ways[index] = spare_;
        seats[index] = old_seat;
        claims_[index] = old_claim;
        places[index] = old_place;
        for (std::vector<Car>* list : {&cars, &before, &settled}) {
            (*list)[index] = old_car;
            if (fresh) list->pop_back();
        }
    }

    [[nodiscard]] bool has_room(std::size_t index) const {
        const Around around{*this, index};
        return driver_of(around).has_room();
    }

    [[nodiscard]] double out_of_sight() const { return room_.reach - segments(40); }

    [[nodiscard]] double nearest_player(std::size_t index) const {
        const Place place = places[index];
        double nearest = 1e300;
        for (std::size_t i = 0; i < players_; ++i)
            for (const detail::Pass& pass : detail::WayAccess::passes(ways[i]))
                if (pass.key == place.part)
                    nearest = std::min<double>(nearest, std::abs(pass.from + place.along - cars[i].z));
        return nearest;
    }

    /// Whether an oncoming car has a lane this far on from where it is.
    [[nodiscard]] bool has_lane(std::size_t index, double distance) const {
        const double z = cars[index].z - distance;
        return detail::oncoming_at(detail::WayAccess::pass_at(ways[index], z), z) > 0;
    }

    /// Whether its lane goes on for as long as it takes to fade.
    [[nodiscard]] bool can_stay(std::size_t index) const {
        const double fading = (fade_seconds + reaction) * std::abs(cars[index].speed) + segments(4);
        return seats[index].ground.oncoming > 0 && has_lane(index, fading) && has_lane(index, fading / 2);
    }

    [[nodiscard]] bool can_appear(std::size_t index) const {
        return can_stay(index) &&
               within(cars[index].offset, seats[index].outlook.own.left, seats[index].outlook.own.right) &&
               has_room(index);
    }

    /// An oncoming car fades before its lane ends, or if it has been unable to move for long. It comes back out of
    /// sight, or else where a lane begins and no player is near.
    void attend(std::size_t index, float seconds) {
        Car& car = cars[index];
        Seat& seat = seats[index];
        if (seat.present) {
            seat.present = can_stay(index) && seat.stalled < 6;
        } else if (car.presence <= 0 && seat.ground.oncoming > 0 && seat.wait <= seconds) {
            const double nearest = nearest_player(index);
            const bool unseen = nearest >= std::min<double>(out_of_sight(), on_circuit() ? room_.length / 3 : 1e300);
            seat.present = (unseen || (nearest > segments(60) && !has_lane(index, -segments(24)))) && can_appear(index);
        }
        car.presence = approach(car.presence, seat.present ? 1.0f : 0.0f, seconds / fade_seconds);
    }

    static constexpr float fade_seconds = 0.5f;

    std::shared_ptr<const TrafficOptions> options_;
    Handling handling_;
    CarBody body_; ///< of each car that the options give no other
    Dice dice_;
    std::size_t players_, racers_; ///< the players come first in every list, then the rivals
    Room room_;
    int reach_;        ///< of each way, in segments
    int oncoming_ = 0; ///< cars, as Room::cars
    Way spare_;
    std::vector<Car> waiting_; ///< every car as it was made
    std::vector<bool> near_;   ///< whether each car is around some player
};

} // namespace pseudo3d::race_detail

#endif

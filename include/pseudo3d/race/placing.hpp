// Internal to race.hpp: lines the cars up, and keeps traffic around every player without any of them seeing it come or
// go.

#ifndef PSEUDO3D_RACE_PLACING_HPP
#define PSEUDO3D_RACE_PLACING_HPP

#include "traffic.hpp"

namespace pseudo3d::race_detail {

class PlacedTraffic : public Traffic {
public:
    /// All start at rest: the rivals on a grid behind the start line, and the players behind them.
    PlacedTraffic(const World& world, const TrafficOptions& options, const Handling& handling, const CarBody& player,
                  int players)
        : Traffic{world, options, handling, static_cast<std::size_t>(players)}, room_{world, options, player, players},
          spare_{start_of(world, options)} {
        const auto each = static_cast<std::size_t>(room_.cars),
                   total = racers_ + each * (detail::WorldData::of(world).lap > 0 ? 1 : players_);
        ways.assign(total, spare_);
        drivers_.resize(total);
        reserve();
        near_.resize(total);
        for (std::size_t i = 0; i < total; ++i) enter(i, options, player);
        const double line = detail::WorldData::of(world).first->start;
        line_up(line);
        scatter(line);
        sort();
    }

    /// Makes room for every car that may come.
    void reserve() {
        cars.reserve(ways.size());
        before.reserve(ways.size());
        order.reserve(ways.size());
    }

    /// Where a player has too little traffic, brings a car that none is near to just beyond that player's sight.
    void replenish() {
        if (on_circuit() || room_.cars == 0) return;
        std::fill(near_.begin(), near_.end(), false);
        std::size_t player = 0;
        int fewest = room_.cars;
        for (std::size_t i = 0; i < players_; ++i) {
            int count = 0;
            for_each_on(ways[i], cars[i].z - room_.reach, cars[i].z + room_.reach,
                        [&](std::size_t index, double, const detail::Pass&) {
                            near_[index] = true;
                            count += static_cast<int>(index >= racers_);
                        });
            if (count < fewest) player = i;
            fewest = std::min<int>(fewest, count);
        }
        const auto stray = std::find(near_.begin() + static_cast<std::ptrdiff_t>(racers_), near_.end(), false);
        if (fewest < room_.cars && stray != near_.end()) bring(static_cast<std::size_t>(stray - near_.begin()), player);
    }

    /// Puts every car in the same place of another world.
    void move_to(const World& world) {
        for (std::size_t i = 0; i < cars.size(); ++i) {
            ways[i] = detail::WayAccess::moved(ways[i], world, reach_, cars[i].position());
            cars[i].anchor = ways[i].anchor_at(cars[i].z).value_or(cars[i].anchor);
            cars[i].stage = ways[i].stage_at(cars[i].z);
            before[i].anchor = cars[i].anchor;
            drivers_[i].next_survey = cars[i].z;
        }
        room_.reach = traffic_reach(world);
        sort();
    }

    /// The farthest apart that two cars can start a step of `seconds`, and touch in it.
    [[nodiscard]] double contact_reach(double seconds) const {
        float fastest = 0;
        for (std::size_t i = 0; i < players_; ++i) fastest = std::max<float>(fastest, std::abs(cars[i].speed));
        return longest_ + (2.0 * fastest + pace_ * handling_.top_speed) * seconds;
    }

private:
    [[nodiscard]] bool on_circuit() const { return detail::WorldData::of(ways.front().world()).lap > 0; }

    /// A way that holds as much road as any driver looks along.
    [[nodiscard]] Way start_of(const World& world, const TrafficOptions& options) {
        pace_ = std::max<float>({1, options.pace.fastest, options.rival_pace.fastest});
        reach_ = static_cast<int>(limited(farthest_look(pace_) / world.segment_length(), 0, 4096));
        return detail::WayAccess::reaching(world, reach_);
    }

    /// Makes car `index`. Traffic that is not needed until the players part waits off the road.
    void enter(std::size_t index, const TrafficOptions& options, const CarBody& player) {
        const std::size_t rival = index - players_, rivals = racers_ - players_;
        Car car{.body = index < players_ ? player : CarBody{}};
        float pace = 1;
        if (index >= racers_) {
            if (!options.bodies.empty()) car.body = options.bodies[dice_.below(options.bodies.size())];
            pace = mix(options.pace.slowest, options.pace.fastest, dice_.roll());
            drivers_[index].courteous = dice_.roll() < options.courtesy;
        } else if (index >= players_) {
            if (!options.rival_bodies.empty()) car.body = options.rival_bodies[rival % options.rival_bodies.size()];
            pace = mix(options.rival_pace.fastest, options.rival_pace.slowest,
                       rivals > 1 ? static_cast<float>(rival) / static_cast<float>(rivals - 1) : 0.5f);
        }
        drivers_[index].cruise = pace * handling_.top_speed;
        drivers_[index].wait = thinking * dice_.roll();
        waiting_.push_back(car);
    }

    /// Takes the next car that is waiting on to the road, and returns its index.
    std::size_t admit() {
        cars.push_back(waiting_[cars.size()]);
        before.push_back(cars.back());
        return cars.size() - 1;
    }

    /// Players start two abreast where the road is wide enough.
    void line_up(double line) {
        while (cars.size() < racers_) admit();
        double z = line;
        for (std::size_t i = players_; i < racers_; ++i) {
            z -= room_.slot;
            put(i, z, (i - players_) % 2 == 0 ? 0 : 0.999f, Anchor::left);
        }
        for (std::size_t i = 0; i < players_; ++i) {
            const bool pairs =
                players_ > 1 && detail::WorldData::of(spare_.world()).narrowest > 1.2f * cars[i].body.width;
            if (!pairs || i % 2 == 0) z -= room_.slot;
            put(i, z, 0, Anchor::left);
            cars[i].offset = pairs ? static_cast<float>(i % 2) - 0.5f : 0;
            before[i] = cars[i];
        }
    }

    /// Gives each car an equal part of the room outside the grid, and a random place in it.
    void scatter(double line) {
        const double free = room_.length - room_.slot * room_.grid;
        const double run_up = limited(free - room_.cars * room_.slot, 0, limited(free / 10, 0, look_ahead_));
        for (int i = 0; i < room_.cars; ++i) {
            const double part = (free - run_up) / room_.cars;
            double z = line + room_.slot + run_up + part * i + (part - room_.slot) * dice_.roll();
            if (!on_circuit() && z > cars[0].z + room_.length / 2) z -= room_.length;
            const float across = dice_.roll();
            put(admit(), z, across, anchor_beside(dice_.roll() - 0.5f));
        }
    }

    /// A car that is slower than the player is put ahead, and a faster one behind. If it would be seen, or has no
    /// room, all stays as it was.
    void bring(std::size_t index, std::size_t player) {
        const bool fresh = index >= cars.size();
        if (fresh) index = admit();
        const Car old_car = cars[index];
        const Driver old_driver = drivers_[index];
        const double ahead = room_.reach - (5 + 30.0 * dice_.roll()) * spare_.segment_length();
        const float across = dice_.roll();
        spare_ = ways[index];
        ways[index] = ways[player];
        cars[index].speed = 0.7f * old_driver.cruise;
        put(index, cars[player].z + (old_driver.cruise < cars[player].speed ? ahead : -ahead), across,
            anchor_beside(dice_.roll() - 0.5f));
        if (!in_sight(index) && has_room(index)) return sort();
        ways[index] = spare_;
        cars[index] = old_car;
        before[index] = old_car;
        drivers_[index] = old_driver;
        if (fresh) cars.pop_back();
        if (fresh) before.pop_back();
    }

    [[nodiscard]] bool in_sight(std::size_t index) const {
        const Place place = place_of(index);
        const double sight = room_.reach - 40.0 * spare_.segment_length();
        for (std::size_t i = 0; i < players_; ++i)
            for (const detail::Pass& pass : detail::WayAccess::passes(ways[i]))
                if (pass.key == place.part && std::abs(pass.from + place.along - cars[i].z) < sight) return true;
        return false;
    }

    Room room_;
    float pace_ = 1; ///< of the fastest driver, as a fraction of top speed
    int reach_ = 0;  ///< of each way, in segments
    Way spare_;
    std::vector<Car> waiting_; ///< every car as it was made
    std::vector<bool> near_;   ///< whether each car is around some player
};

} // namespace pseudo3d::race_detail

#endif

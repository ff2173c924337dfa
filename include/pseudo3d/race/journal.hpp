// Internal to race.hpp: watches the cars, and keeps what they leave behind: events, skid marks and pickups taken.

#ifndef PSEUDO3D_RACE_JOURNAL_HPP
#define PSEUDO3D_RACE_JOURNAL_HPP

#include "../world/marks.hpp"
#include "collider.hpp"
#include "events.hpp"

namespace pseudo3d::race_detail {

/// When each pickup was last taken.
class Pickups {
public:
    /// The level's own have a place each. Of those in generated stages, it remembers the latest to be taken.
    explicit Pickups(const World& world) : own_(detail::WorldData::of(world).first->pickups, never) {
        const Level& level = detail::WorldData::of(world).level;
        const auto is_pickup = [](const auto& named) { return named.second.pickup.has_value(); };
        if (level.generate && std::any_of(level.images.begin(), level.images.end(), is_pickup)) latest_.resize(4096);
    }

    [[nodiscard]] bool any() const { return !own_.empty() || !latest_.empty(); }
    [[nodiscard]] bool fits(const Pickups& other) const {
        return own_.size() == other.own_.size() && latest_.size() == other.latest_.size();
    }

    /// Whether pickup `number` of the network of `pass` is there at `time`.
    [[nodiscard]] bool is_there(const detail::Pass& pass, std::size_t number, float seconds, double time) const {
        return time - taken_at({pass.network->number, number}) >= seconds;
    }

    /// Returns whether it was there. Two racers who reach it in one step both get it.
    bool take(const detail::Pass& pass, std::size_t number, float seconds, double time) {
        const Key key{pass.network->number, number};
        if (!is_there(pass, number, seconds, time) && taken_at(key) != time) return false;
        (key.first == 0 ? own_[number] : entry_for(key).time) = time;
        return true;
    }

private:
    using Key = std::pair<std::uint64_t, std::size_t>; ///< a network, and a number in that
    static constexpr double never = -1e300;

    struct Taken {
        Key key{};
        double time = never;
    };

    /// Where `key` is in latest_, or would go.
    [[nodiscard]] std::size_t place_of(const Key& key) const {
        return detail::count_leading(latest_.data(), latest_.size(), [&](const Taken& each) { return each.key < key; });
    }

    [[nodiscard]] double taken_at(const Key& key) const {
        if (key.first == 0) return own_[key.second];
        const std::size_t place = place_of(key);
        return place < latest_.size() && latest_[place].key == key ? latest_[place].time : never;
    }

    /// If it has none, it takes that of the one which was taken longest ago.
    Taken& entry_for(const Key& key) {
        if (taken_at(key) == never) {
            const auto earlier = [](const Taken& a, const Taken& b) { return a.time < b.time; };
            latest_.erase(std::min_element(latest_.begin(), latest_.end(), earlier));
            latest_.insert(latest_.begin() + static_cast<std::ptrdiff_t>(place_of(key)), {key});
        }
        return latest_[place_of(key)];
    }

    std::vector<double> own_;
    std::vector<Taken> latest_; ///< in order of key. It never changes its size, so a step allocates nothing.
};

class Journal {
public:
    std::vector<Event> events;
    std::vector<Collision> collisions; ///< of the players
    Marks marks;
    Pickups pickups;

    Journal(const World& world, std::size_t players) : pickups{world}, players_{players} {}

    /// Begins an update. A copy of a Race has no room to spare, so this is where it gets some.
    void begin(std::size_t cars) {
        events.clear();
        collisions.clear();
        events.reserve(64 * players_ + 4 * cars);
        collisions.reserve(64 * players_);
        marks.reserve();
        logs_.resize(cars);
        plain_.resize(cars);
    }

    /// Nothing is kept that refers to the world before.
    void move_to(const World& world) {
        events.clear();
        for (Log& log : logs_) log.surface = {};
        if (Pickups fresh{world}; !fresh.fits(pickups)) pickups = std::move(fresh);
    }

    void note(const Collision& hit) {
        const auto index = static_cast<std::size_t>(hit.player);
        const bool car = hit.what == Struck::car;
        Touch& last = logs_[index].touches[car ? face_of(hit.contact) : hit.what == Struck::prop ? 4 : 5];
        const bool fresh = !last.lasts(hit.time) || last.index != hit.index;
        last = {hit.time, hit.index};
        if (!fresh) return;
        if (index < players_) collisions.push_back(hit);
        events.push_back({Event::Kind::hit, hit.player, false, hit.time, 0, hit.speed,
                          car ? std::optional{static_cast<int>(hit.index)} : std::nullopt, hit.id});
    }

    [[nodiscard]] bool touching(std::size_t index, double time) const {
        const auto& touches = logs_[index].touches;
        return std::any_of(touches.begin(), touches.end(), [time](const Touch& touch) { return touch.lasts(time); });
    }

    /// Call it for each car after the step that ends at `time`.
    void watch(const Traffic& field, std::size_t index, double time) {
        const Car& car = field.cars[index];
        const Footing& ground = field.seats[index].ground;
        const bool plain = ground.on_road && ground.name.empty() && !car.drifting && !car.flying && car.slip == 0 &&
                           car.spin == 0 && car.draft == 0;
        if (std::exchange(plain_[index], plain ? 1 : 0) == 1 && plain) return;
        Log& log = logs_[index];
        const bool there = car.presence > 0, down = there && !car.flying;
        const std::string_view surface = down ? ground.name : std::string_view{};
        const std::array now{down && !ground.on_road, there && car.drifting, there && car.spin != 0,
                             there && car.draft > (log.doing[3] ? 0 : 0.5f), there && car.flying};
        if (now != log.doing || surface.data() != log.surface.name.data())
            note_changes(field, index, now, {surface, ground.id, time});
        const bool skids = down && ground.on_road && std::abs(car.slip) > 8 && car.speed != 0;
        if (skids || log.skid) lay_skid(field.ways[index], car, ground.road, skids, log);
    }

    /// Call it for a racer once the cars have moved, and before they are sorted. None has closed on it by over `reach`.
    void note_passes(const Traffic& field, std::size_t index, double reach, double time) {
        const Car &from = field.before[index], &to = field.cars[index];
        const Segment& road = field.seats[index].ground.road;
        field.for_each_met<1>(index, {}, reach, Traffic::most_met, [&](const Met& met) {
            const Car& other = field.cars[met.index];
            if (!field.is_solid(met.index) || met.z + (other.z - field.before[met.index].z) >= to.z) return;
            const float apart = road.x_at(other.offset, met.same_carriageway ? from.anchor : other.anchor) -
                                road.x_at(to.offset, from.anchor);
            events.push_back({Event::Kind::pass,
                              static_cast<int>(index),
                              false,
                              time,
                              0,
                              to.velocity() - other.velocity(),
                              static_cast<int>(met.index),
                              other.body.id,
                              {},
                              std::abs(apart) - (to.body.width + other.body.width) / 2});
        });
    }

    /// Gives a racer the pickups that it has touched in the step that ends at `time`.
    void collect(const Traffic& field, std::size_t index, double time) {
        const Car &from = field.before[index], &to = field.cars[index];
        const double low = std::min<double>(from.z, to.z) - to.body.length / 2,
                     high = std::max<double>(from.z, to.z) + to.body.length / 2;
        const auto touches = [&](const detail::Pass& pass, const Prop& prop) {
            const double z = pass.origin() + prop.z;
            const Segment road = pass.at(z);
            const float x = road.x_at(prop.offset, prop.anchor);
            const double from_x = road.x_at(from.offset, to.anchor), to_x = road.x_at(to.offset, to.anchor);
            const double reach = (1.0 * to.body.width + prop.width) / 2;
            return std::min<double>(from_x, to_x) - x < reach && x - std::max<double>(from_x, to_x) < reach &&
                   prop.lift < to.lift + to.body.height && to.lift < prop.lift + prop.height;
        };
        detail::for_each_pickup(field.ways[index], low, high, [&](auto& pass, auto& pickup, std::size_t number) {
            if (touches(pass, pickup.prop) && pickups.take(pass, number, pickup.seconds, time))
                events.push_back({Event::Kind::pickup,
                                  static_cast<int>(index),
                                  false,
                                  time,
                                  0,
                                  to.speed,
                                  {},
                                  pickup.prop.id,
                                  pickup.name});
        });
    }

private:
    static constexpr std::array lasting{Event::Kind::off_road, Event::Kind::drift, Event::Kind::spin,
                                        Event::Kind::slipstream, Event::Kind::flight};
    using Doing = std::array<bool, lasting.size()>;

    struct Touch {
        double time = -1e300;
        std::size_t index = 0;
        [[nodiscard]] bool lasts(double now) const { return now - time < 0.25; }
    };

    struct Surface {
        std::string_view name{};
        int id = 0;
        double since = 0;
    };

    struct Log {
        Doing doing{};
        Surface surface{};
        std::optional<std::array<Position, 2>> skid{}; ///< where the marks of its back wheels have got to
        std::array<double, lasting.size()> since{};
        std::array<Touch, 6> touches{}; ///< the latest of a car on each face, of a prop and of a wall
    };

    /// The `since` of `surface` is now.
    void note_changes(const Traffic& field, std::size_t index, const Doing& now, const Surface& surface) {
        const Car& car = field.cars[index];
        Log& log = logs_[index];
        const double time = surface.since;
        const auto add = [&](Event::Kind kind, bool ends, double since, const Surface& on = {}) {
            const bool lands = ends && kind == Event::Kind::flight;
            const float speed = lands ? std::max<float>(car.climb - field.before[index].climb, 0) : car.speed;
            events.push_back(
                {kind, static_cast<int>(index), ends, time, ends ? time - since : 0, speed, {}, on.id, on.name});
        };
        if (surface.name.data() != log.surface.name.data()) {
            if (!log.surface.name.empty()) add(Event::Kind::surface, true, log.surface.since, log.surface);
            if (!surface.name.empty()) add(Event::Kind::surface, false, time, surface);
            log.surface = surface;
        }
        for (std::size_t i = 0; i < now.size(); ++i)
            if (now[i] != log.doing[i]) add(lasting[i], !now[i], std::exchange(log.since[i], time));
        log.doing = now;
    }

    void lay_skid(const Way& way, const Car& car, const Segment& road, bool skids, Log& log) {
        const double z = car.z - car.direction() * car.body.length / 4;
        const double run = log.skid ? std::abs(z - (*log.skid)[0].z) : 0;
        if (log.skid && skids && run < way.segment_length()) return;
        // The tail swings out to the side that the nose points away from.
        const float half = 0.38f * car.body.width / road.half_width;
        const float tail = car.offset - car.direction() * half * limited(car.slip / 90, -0.5f, 0.5f);
        const std::array wheels{Position{z, tail - half, 0, car.anchor}, Position{z, tail + half, 0, car.anchor}};
        if (log.skid && run < 16 * way.segment_length())
            for (const std::size_t side : {0U, 1U})
                marks.add(way, {(*log.skid)[side], wheels[side], car.body.width / 7});
        log.skid = skids ? std::optional{wheels} : std::nullopt;
    }

    std::size_t players_;
    std::vector<Log> logs_;
    std::vector<int> plain_; ///< 1 for each car that had nothing to note in the last step, as most have not
};

} // namespace pseudo3d::race_detail

#endif

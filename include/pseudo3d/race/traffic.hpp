// Internal to race.hpp: gives every car of a Field a driver, and moves them all by one set of rules.

#ifndef PSEUDO3D_RACE_TRAFFIC_HPP
#define PSEUDO3D_RACE_TRAFFIC_HPP

#include "driver.hpp"
#include "recovery.hpp"

namespace pseudo3d::race_detail {

/// What the game has to do with one car.
struct Role {
    bool by_game = false; ///< it gives the controls
    bool changed = false; ///< it has set that, or the handling, since the last step
};

/// All else that goes with one car.
struct Seat {
    Handling handling{};
    Manner manner{};
    bool present = true;           ///< where its presence is heading
    bool waits = false;            ///< a car alongside keeps it from moving over
    Controls advice{}, controls{}; ///< what its own driver would do in the next step, and what is done
    float target = 0;              ///< the offset that its driver is making for
    float wait = 0;                ///< seconds until it looks at the other lanes
    float stalled = 0;             ///< seconds for which it has hardly moved
    std::size_t side = 0;          ///< of the fork or join that it is in; 2 elsewhere
    Footing ground{};
    Recovery recovery{};
    Outlook outlook{};
};

class Traffic : public Field {
public:
    static constexpr float thinking = 0.2f; ///< seconds from one look at the other lanes to the next
    /// The most cars each way that one car watches, meets or passes, so that a step's time is linear in any crowd.
    static constexpr std::size_t most_met = 64;

    std::vector<Seat> seats;  ///< one for each car, and for each that is yet to come
    std::vector<Role> roles;  ///< as many
    std::vector<Car> settled; ///< the cars as the last step left them, before the game could change them
    float longest = 0;        ///< of the cars

    [[nodiscard]] bool is_solid(std::size_t index) const { return cars[index].presence >= 0.5f; }

    /// Whether the game has changed a car since the last step. Most have not, and then even their padding is the same.
    [[nodiscard]] bool is_edited(std::size_t index) const {
        return roles[index].changed ||
               (std::memcmp(&cars[index], &settled[index], sizeof(Car)) != 0 && // NOLINT(*-memory-comparison)
                cars[index] != settled[index]);
    }

    /// Takes up what the game has changed, and begins a step of `seconds`.
    void begin(double seconds) {
        bool moved = false;
        for (std::size_t i = 0; i < cars.size(); ++i) {
            if (!is_edited(i)) continue;
            moved = moved || cars[i].z != settled[i].z;
            take_up(i, seconds);
        }
        if (moved) sort();
        before.swap(settled);
    }

    /// Moves a car as its controls say, with nothing in its way.
    void drive(std::size_t index, double seconds) {
        const auto time = static_cast<float>(seconds);
        Car& car = cars[index];
        const Seat& seat = seats[index];
        const Controls& controls = roles[index].by_game ? seat.controls : seat.advice;
        claims_[index].planned = !roles[index].by_game || follows(controls, seat.advice);
        advance(car, seat.ground, controls, seat.handling, seconds);
        car.anchor = ways[index].anchor_at(car.z).value_or(car.anchor);
        car.held = false;
        if (may_leave_ground(car, seat.ground, seat.handling))
            fall(car, seat.ground, footing_of(ways[index], car, car.z - before[index].z), seat.handling, time);
        if (car.flying) keep_under_roof(index);
        show(car, controls, time);
    }

    /// Ends a step: brings each car's way along to it, feels the ground there, and calls `visit(index)`.
    template <std::invocable<std::size_t> Visit>
    void end(Visit visit) {
        for (std::size_t i = 0; i < cars.size(); ++i) {
            if (i + lead < cars.size()) pass_of(i + lead).fetch(cars[i + lead].z);
            arrive(i, cars[i].z - before[i].z);
            visit(i);
        }
        sort();
    }

    /// Has each driver decide on its next step.
    void advise(float seconds) {
        for (std::size_t rank = 0; rank < order.size(); ++rank) {
            if (rank + lead < order.size()) fetch_seat(order[rank + lead].index);
            advise(rank, seconds);
        }
        settled = cars;
    }

protected:
    void take_up(std::size_t index, double seconds) {
        Car &car = cars[index], &last = settled[index];
        // In one step it must not leave the road that its way holds.
        make_sound(car, static_cast<float>(detail::WayAccess::reach(ways[index]) / 2 / seconds));
        for (float* size : {&car.body.width, &car.body.height, &car.body.length, &car.body.mass})
            *size = limited(*size, 0.001f, 1e6f);
        longest = std::max<float>(longest, car.body.length);
        if (std::exchange(roles[index].changed, false) || car.body != last.body || car.oncoming != last.oncoming ||
            car.anchor != last.anchor)
            seats[index].outlook.forget();
        if (car.z != last.z || car.offset != last.offset) seats[index].target = car.offset;
        arrive(index, 0);
        last = car;
    }

    void arrive(std::size_t index, double travel) {
        Car& car = cars[index];
        Seat& seat = seats[index];
        Way& way = ways[index];
        way.follow(car.position());
        const std::span<const detail::Pass> passes = detail::WayAccess::passes(way);
        car.z = std::clamp(car.z, passes.front().from, passes.back().to);
        const detail::Pass& pass = pass_of(index);
        if (car.z >= pass.bound_from()) car.anchor = pass.anchor();
        car.stage = pass.stage().index;
        places[index] = {pass.key, car.z - pass.from, index};
        seat.ground = footing_of(way, car, travel);

        const Position unsettled = car.position();
        settle(way, seat.ground.road, car);
        seat.target += car.offset - unsettled.offset;
        const std::size_t side = pass.part->kind == detail::Part::Kind::plain ? 2 : pass.side;
        const bool turned =
            std::exchange(seat.side, side) != side || (car.anchor != unsettled.anchor && seat.outlook.shift.right > 0);
        if (turned || !seat.outlook.holds(car.z))
            seat.outlook.survey(way, car, seat.ground, seat.handling, seat.manner);
        publish(index);
    }

    /// Gives the cars around one to its driver.
    struct Around {
        const Traffic& traffic;
        std::size_t index = 0;
        std::optional<std::size_t> rank{};
        bool blind = false;

        template <std::invocable<const Other&> Visit>
        void operator()(int toward, float reach, const Visit& visit) const {
            const Car& car = traffic.cars[index];
            const auto meet = [&](const Met& met) {
                const Car& other = traffic.cars[met.index];
                if (other.presence > 0)
                    visit(seen_by(car, traffic.claims_[index], other, traffic.claims_[met.index],
                                  static_cast<float>(std::abs(met.z - car.z)), met.same_carriageway));
            };
            if (blind) return;
            reach += 2 * traffic.longest;
            if ((toward > 0) != car.oncoming)
                traffic.for_each_met<1>(index, rank, reach, most_met, meet, &Field::cars);
            else
                traffic.for_each_met<-1>(index, rank, reach, most_met, meet, &Field::cars);
        }
    };

    [[nodiscard]] Driver<Around> driver_of(const Around& around) const {
        const Seat& seat = seats[around.index];
        return {cars[around.index], seat.ground, seat.handling, seat.manner, seat.outlook, around};
    }
    void driver_of(const Around&& around) const = delete;

    void publish(std::size_t index) {
        const Car& car = cars[index];
        const Seat& seat = seats[index];
        Claim& claim = claims_[index];
        const bool planned = claim.planned;
        claim = claim_of(car, seat.ground.road, seat.outlook);
        claim.planned = planned;
        claim.racer = seat.manner.racer;
        claim.waits = seat.waits && seat.stalled > 0;
        if (planned && !claim.waits && !is_astray(car, seat.ground))
            claim.path = {std::min<float>(car.offset, seat.target), std::max<float>(car.offset, seat.target)};
    }

    std::vector<Claim> claims_;

private:
    /// With thousands of cars, a step would spend much of its time waiting for memory. So it asks this many cars ahead.
    static constexpr std::size_t lead = 4;

    void fetch_seat(std::size_t index) const {
        const auto* bytes = static_cast<const char*>(static_cast<const void*>(&seats[index]));
        for (std::size_t at = 0; at < sizeof(Seat) / 2; at += 64) detail::prefetch(bytes + at);
    }

    /// Whether a game is driving as the autopilot says, though perhaps with less throttle.
    [[nodiscard]] static bool follows(Controls given, const Controls& advice) {
        if (given.throttle > 0 && advice.throttle > 0) given.throttle = advice.throttle;
        return given == advice;
    }

    /// The wheel turns in about 0.1 s, and comes back in 0.18 s. Brake lights come on at once and go out more slowly,
    /// so that a light touch does not flicker.
    static void show(Car& car, const Controls& controls, float seconds) {
        const bool inward = std::abs(controls.steer) > std::abs(car.steering) || controls.steer * car.steering < 0;
        const float gap = controls.steer - car.steering;
        car.steering += std::abs(gap) < 1e-6f ? gap : gap * seconds / (seconds + (inward ? 0.1f : 0.18f));
        const bool braking = (controls.brake > 0 && car.speed >= 0) || controls.handbrake;
        car.braking = approach(car.braking, braking ? 1.0f : 0.0f, seconds * (braking ? 20.0f : 5.0f));
    }

    void keep_under_roof(std::size_t index) {
        Car& car = cars[index];
        const float most = std::max<float>(headroom(ways[index], before[index].z, car.body.height), before[index].lift);
        if (car.lift <= most) return;
        car.lift = most;
        car.climb = std::min<float>(car.climb, slope_at(ways[index], car.z) * car.velocity());
    }

    void advise(std::size_t rank, float seconds) {
        const std::size_t index = order[rank].index;
        Car& car = cars[index];
        Seat& seat = seats[index];
        const Around around{*this, index, rank, car.presence <= 0};
        const Driver<Around> driver = driver_of(around);
        seat.stalled = std::abs(car.speed) < 0.01f * driver.cruise ? seat.stalled + seconds : 0;
        seat.manner.impatient = seat.stalled > 7;
        seat.wait -= seconds;
        if (seat.wait <= 0) {
            seat.wait = std::max<float>(seat.wait + thinking, 0);
            seat.target = driver.choose(claims_[index].planned ? seat.target : car.offset);
            publish(index);
        }
        seat.advice = driver.controls(seat.target, seconds, seat.waits);
        seat.recovery.note(car, seconds);
        if (!car.oncoming) seat.advice = seat.recovery.advise(ways[index], seat.ground.road, car, seat.advice);
        if (seat.handling.slipstream > 0 || car.draft > 0)
            car.draft = approach(car.draft, sheltered(rank) ? 1.0f : 0.0f, 2.5f * seconds);
    }

    /// Whether a car is close behind another, and both are at speed.
    [[nodiscard]] bool sheltered(std::size_t rank) const {
        const std::size_t index = order[rank].index;
        const Car& car = cars[index];
        const Seat& seat = seats[index];
        const float top = seat.handling.top_speed;
        if (seat.handling.slipstream <= 0 || car.speed < top / 2 || car.flying) return false;
        bool found = false;
        Around{*this, index, rank}(1, top / 3, [&](const Other& other) {
            found =
                found || (within(other.gap, 0, top / 3) && other.speed > top / 4 &&
                          std::abs(other.offset - car.offset) * seat.ground.road.half_width < 0.8f * car.body.width);
        });
        return found;
    }
};

} // namespace pseudo3d::race_detail

#endif

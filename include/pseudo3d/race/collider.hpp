// Internal to race.hpp: moves the cars, and keeps them out of props, walls and one another, however fast they go.
//
// Every car first makes its move. Two that meet are set just apart, each giving way by the other's mass, and share
// their speed. That may press either against something else, so it is done again for a few rounds. A prop or wall
// always has the last word, and a car that is pressed against one is as firm as the wall itself.

#ifndef PSEUDO3D_RACE_COLLIDER_HPP
#define PSEUDO3D_RACE_COLLIDER_HPP

#include "traffic.hpp"

namespace pseudo3d::race_detail {

/// Room for a Collider to work in.
struct Scratch {
    struct Note {
        std::array<bool, 4> pressed{}; ///< against something firm, by face_of()
        bool listed = false;
    };
    std::vector<Note> notes;
    std::vector<std::size_t> moved, next;

    void reserve(std::size_t cars) {
        notes.reserve(cars);
        moved.reserve(cars);
        next.reserve(cars);
    }
};

/// Which of a car's four faces is in a contact.
[[nodiscard]] inline std::size_t face_of(const Contact& contact) {
    return (contact.side ? 2U : 0U) + (contact.direction > 0 ? 1U : 0U);
}

/// The same contact, from the other one's side.
[[nodiscard]] inline Contact reversed(Contact contact) { return {contact.share, contact.side, -contact.direction}; }

/// It refers to what it is given. `Hit` hears of each Collision of any car, whose index is its `player`, with the time
/// counted from the step's start.
template <std::invocable<const Collision&> Hit>
class Collider {
public:
    Collider(Traffic& field, Scratch& scratch, double seconds, Hit hit)
        : field_{field}, scratch_{scratch}, seconds_{seconds}, hit_{hit} {}

    /// Returns the farthest apart that two cars can have been, and have met.
    double move_all() {
        scratch_.notes.assign(field_.cars.size(), {});
        scratch_.next.clear();
        float fastest = 0;
        for (std::size_t i = 0; i < field_.cars.size(); ++i) {
            field_.drive(i, seconds_);
            fastest = std::max<float>(fastest, std::abs(field_.cars[i].speed));
            if (field_.is_solid(i)) stop_at_solids(i);
        }
        reach_ = 1.01 * field_.longest + 2.0 * fastest * seconds_;
        for (std::size_t rank = 0; rank < field_.order.size(); ++rank) meet_cars<1>(field_.order[rank].index, rank);
        for (round_ = 1; round_ < rounds && !scratch_.next.empty(); ++round_) {
            scratch_.moved.swap(scratch_.next);
            scratch_.next.clear();
            for (const std::size_t index : scratch_.moved) scratch_.notes[index].listed = false;
            for (const std::size_t index : scratch_.moved) {
                meet_cars<1>(index, {});
                meet_cars<-1>(index, {});
            }
        }
        return reach_;
    }

private:
    static constexpr int rounds = 12;

    /// One car's move, and the road at each end of it.
    struct Move {
        Segment start, end;
        Sweep sweep;
    };

    struct Meeting {
        Contact contact{};
        Sweep own{}, other{};
        Struck what = Struck::car;
        int id = 0;

        /// How much nearer they come in the step, and how far apart their middles are at its start and at its end.
        [[nodiscard]] double closing() const { return apart_before() - apart(); }
        [[nodiscard]] double apart_before() const {
            return contact.direction * (contact.side ? other.from_x - own.from_x : other.from_z - own.from_z);
        }
        [[nodiscard]] double apart() const {
            return contact.direction * (contact.side ? other.to_x - own.to_x : other.to_z - own.to_z);
        }
        [[nodiscard]] double touching() const {
            return contact.side ? (own.width + other.width) / 2 : (own.length + other.length) / 2;
        }
    };

    [[nodiscard]] bool& pressed(std::size_t index, const Contact& contact) {
        return scratch_.notes[index].pressed[face_of(contact)];
    }

    [[nodiscard]] Move move_of(std::size_t index) const {
        const Car &from = field_.before[index], &to = field_.cars[index];
        const Segment start = field_.seats[index].ground.road, end = field_.pass_of(index).at(to.z);
        return {start,
                end,
                {from.z, to.z, start.x_at(from.offset, from.anchor), end.x_at(to.offset, to.anchor), to.body.width,
                 to.body.length}};
    }

    /// Moves a car by `distance` toward what it meets in `contact`.
    void shift(std::size_t index, const Contact& contact, double distance, float half_width) {
        Car& car = field_.cars[index];
        if (contact.side) {
            car.offset += static_cast<float>(limited(contact.direction * distance / half_width, -1e6, 1e6));
        } else {
            car.z += contact.direction * distance;
            car.anchor = field_.ways[index].anchor_at(car.z).value_or(field_.before[index].anchor);
        }
    }

    /// A car on the ground goes up or down a slope as fast as it goes along.
    static void set_velocity(Car& car, float velocity) {
        if (!car.flying) car.climb *= car.speed == 0 ? 0 : limited(velocity / car.velocity(), -1, 1);
        car.speed = car.direction() * velocity;
    }

    void scrape(std::size_t index, float rate) {
        Car& car = field_.cars[index];
        const Handling& handling = field_.seats[index].handling;
        const float least = std::min<float>(std::abs(car.speed), handling.crash_speed * handling.top_speed);
        const float drag = rate * handling.top_speed * static_cast<float>(seconds_);
        set_velocity(car, approach(car.velocity(), std::copysign(least, car.velocity()), drag));
    }

    /// `most` is the sum of the speeds of the two.
    void report(std::size_t index, std::size_t other, const Meeting& met, float most) {
        const double share = met.contact.share;
        hit_({static_cast<int>(index), met.what, other, met.id, met.contact,
              static_cast<float>(limited(met.closing() / seconds_, 0, most)), share * seconds_,
              mix(field_.before[index].z, field_.cars[index].z, share)});
    }

    // ---- Props and walls

    /// Whether a car keeps to a part of its carriageway on which its driver has seen nothing.
    [[nodiscard]] bool in_the_clear(std::size_t index) const {
        const Car &from = field_.before[index], &to = field_.cars[index];
        const Outlook& outlook = field_.seats[index].outlook;
        const float edge = 1 - 0.55f * to.body.width / outlook.narrowest;
        return std::abs(from.offset) <= edge && std::abs(to.offset) <= edge && to.lift <= 0 &&
               outlook.clear(std::min<double>(from.z, to.z) - to.body.length / 2,
                             std::max<double>(from.z, to.z) + to.body.length / 2);
    }

    void stop_at_solids(std::size_t index) {
        if (in_the_clear(index)) return;
        Car& car = field_.cars[index];
        const Car wanted = car, &before = field_.before[index];
        for (int count = 0; count < 4; ++count) {
            const Move move = move_of(index);
            const std::optional<Meeting> first = first_solid(index, move.sweep);
            if (!first) return;
            stop_at(index, *first, move.end.half_width);
        }
        // It is wedged between two things. It may still slide straight out, or else straight across.
        car = wanted;
        car.offset = before.offset;
        if (!first_solid(index, move_of(index).sweep)) return;
        car.z = before.z;
        car.offset = wanted.offset;
        car.anchor = before.anchor;
        if (first_solid(index, move_of(index).sweep)) car.offset = before.offset;
        car.held = true;
        set_velocity(car, 0);
    }

    [[nodiscard]] std::optional<Meeting> first_solid(std::size_t index, const Sweep& own) const {
        std::optional<Meeting> first;
        const auto touch = [&](const Solid& solid) {
            const auto [first_span, last_span] = solid.across;
            const double z = (solid.from + solid.to) / 2, width = 1.0 * last_span.right - last_span.left;
            // A wide solid may change its width, so it is placed by its nearer side.
            const bool right = first_span.left + first_span.right > 2 * own.from_x;
            const auto middle = [&](Span span) { return right ? span.left + width / 2 : span.right - width / 2; };
            const Sweep other{z, z, middle(first_span), middle(last_span), width, solid.to - solid.from};
            const std::optional<Contact> contact = first_contact(own, other);
            if (!contact || (first && contact->share >= first->contact.share)) return;
            // A prop has no depth, and a car that is held can slew past it, so that no cluster of them is a trap.
            if (contact->side && solid.what == Struck::prop && field_.before[index].held) return;
            first = Meeting{*contact, own, other, solid.what, solid.id};
        };
        const Way& way = field_.ways[index];
        const Car& car = field_.cars[index];
        for_each_solid(way, std::min<double>(own.from_z, own.to_z) - own.length / 2,
                       std::max<double>(own.from_z, own.to_z) + own.length / 2, {own.from_z, own.to_z}, car, touch);
        for_each_brink(way, own, car.body.height, touch);
        return first;
    }

    /// Leaves a car just clear of a solid, on the axis on which they met. One that overlaps it only stops going deeper.
    void stop_at(std::size_t index, const Meeting& met, float half_width) {
        Car& car = field_.cars[index];
        const Handling& handling = field_.seats[index].handling;
        const Contact& contact = met.contact;
        report(index, 0, met, std::abs(car.speed));
        const double skin = contact.side ? 0.001 * met.own.width + 1e-6 * std::abs(met.own.to_x)
                                         : std::min<double>(1e-5 * met.own.length, met.closing() / 8);
        shift(index, contact, met.apart() - std::min<double>(met.touching(), met.apart_before()) - skin, half_width);
        const bool again = std::exchange(pressed(index, contact), true);
        const auto toward = static_cast<float>(contact.direction);
        if (contact.side) {
            if (car.slide * toward > 0) car.slide = 0;
            if (!again) scrape(index, handling.scrape_drag);
        } else if (car.velocity() * toward >= 0) {
            const float most = field_.before[index].held || again ? 0 : handling.crash_speed * handling.top_speed;
            set_velocity(car, std::clamp<float>(car.velocity(), -most, most));
            car.held = true;
        }
    }

    // ---- Other cars

    template <int Direction>
    void meet_cars(std::size_t index, std::optional<std::size_t> rank) {
        if (!field_.is_solid(index)) return;
        field_.template for_each_met<Direction>(index, rank, reach_, Traffic::most_met, [&](const Met& met) {
            if (!field_.is_solid(met.index) || passes_by(index, met)) return;
            const Move move = move_of(index);
            if (const std::optional<Meeting> found = meeting(index, move, met))
                part(index, met.index, *found, move.end.half_width);
            // Where the road changes, two may touch as the one in front sees it and not as the other does.
            const Segment& there = field_.seats[met.index].ground.road;
            if (round_ == 0 && (there.half_width != move.end.half_width || there.centers != move.end.centers))
                look_again(met.index);
        });
    }

    /// A quick test, which most cars that are side by side pass.
    [[nodiscard]] bool passes_by(std::size_t index, const Met& met) const {
        const Seat& seat = field_.seats[index];
        if (!met.same_carriageway && seat.outlook.shift.right > 0) return false;
        const Car &own = field_.cars[index], &other = field_.cars[met.index];
        const float clear = 0.55f * (own.body.width + other.body.width) / seat.outlook.narrowest;
        const float first = field_.before[met.index].offset - field_.before[index].offset,
                    last = other.offset - own.offset;
        return std::min<float>(first, last) > clear || std::max<float>(first, last) < -clear;
    }

    [[nodiscard]] std::optional<Meeting> meeting(std::size_t index, const Move& move, const Met& met) const {
        const Car &car = field_.cars[index], &from = field_.before[met.index], &to = field_.cars[met.index];
        const Sweep& own = move.sweep;
        if (!met.same_carriageway && opens_between(field_.ways[index], std::min<double>(own.from_z, own.to_z),
                                                   std::max<double>(own.from_z, own.to_z)))
            return {};
        // Cars turn with their carriageway, so the other's x is taken level with this one.
        const bool same = met.same_carriageway || separation(field_.seats[met.index].ground.road) <= 0;
        const Sweep other{met.z,
                          met.z + (to.z - from.z),
                          move.start.x_at(from.offset, same ? field_.before[index].anchor : from.anchor),
                          move.end.x_at(to.offset, same ? car.anchor : from.anchor),
                          to.body.width,
                          to.body.length};
        std::optional<Contact> contact = first_contact(own, other);
        if (!contact) contact = overlap_of(own, other);
        if (!contact) return {};
        const auto share = static_cast<float>(contact->share);
        const float above = mix(from.lift, to.lift, share) - mix(field_.before[index].lift, car.lift, share);
        if (above >= car.body.height || -above >= to.body.height) return {};
        return Meeting{*contact, own, other, Struck::car, to.body.id};
    }

    /// Two that end the step inside one another, as when one has landed on the other, part by the shortest way.
    [[nodiscard]] static std::optional<Contact> overlap_of(const Sweep& a, const Sweep& b) {
        const double x = b.to_x - a.to_x, z = b.to_z - a.to_z;
        const double across = (a.width + b.width) / 2 - std::abs(x), along = (a.length + b.length) / 2 - std::abs(z);
        if (across <= 0 || along <= 0) return {};
        return Contact{1, across < along, (across < along ? x : z) < 0 ? -1 : 1};
    }

    void part(std::size_t first, std::size_t second, const Meeting& met, float half_width) {
        Car &a = field_.cars[first], &b = field_.cars[second];
        const Contact &contact = met.contact, back = reversed(contact);
        // Those that overlapped from the start come apart a little at a time.
        const double wanted =
            std::min<double>(1.002 * met.touching(), met.apart_before() + 6 * met.touching() * seconds_);
        const double depth = wanted - met.apart();
        if (depth <= 1e-4 * met.touching()) return;
        const float speeds = std::abs(field_.before[first].speed) + std::abs(field_.before[second].speed);
        report(first, second, met, speeds);
        report(second, first, {back, met.other, met.own, Struck::car, a.body.id}, speeds);

        const bool a_firm = pressed(first, back), b_firm = pressed(second, contact);
        if (a_firm && b_firm) return squeeze(met.own.to_z < met.other.to_z ? first : second);
        const float total = a.body.mass + b.body.mass;
        const float a_part = a_firm ? 0 : b_firm ? 1 : b.body.mass / total;
        const float b_part = b_firm ? 0 : a_firm ? 1 : a.body.mass / total;
        shift(first, contact, -depth * a_part, half_width);
        shift(second, back, -depth * b_part, half_width);
        exchange(first, second, met, a_part, b_part);
        if (b_firm) press(first, contact);
        if (a_firm) press(second, back);
        for (const std::size_t index : {first, second}) {
            stop_at_solids(index);
            look_again(index);
        }
    }

    void look_again(std::size_t index) {
        if (!std::exchange(scratch_.notes[index].listed, true)) scratch_.next.push_back(index);
    }

    /// Takes the speed at which two cars close from each, in the given parts, and leaves them parting.
    void exchange(std::size_t first, std::size_t second, const Meeting& met, float a_part, float b_part) {
        Car &a = field_.cars[first], &b = field_.cars[second];
        const Handling &a_handling = field_.seats[first].handling, &b_handling = field_.seats[second].handling;
        const float bounce = 2 - (a_handling.bump_speed + b_handling.bump_speed) / 2;
        const auto toward = static_cast<float>(met.contact.direction);
        if (!met.contact.side) {
            const float change = toward * bounce * std::max<float>(toward * (a.velocity() - b.velocity()), 0);
            set_velocity(a, a.velocity() - change * a_part);
            set_velocity(b, b.velocity() + change * b_part);
        } else if (round_ == 0) {
            const float most = (a_handling.top_speed + b_handling.top_speed) / 4;
            const float change = toward * bounce * static_cast<float>(limited(met.closing() / seconds_, 0, most));
            a.slide -= change * a_part;
            b.slide += change * b_part;
            scrape(first, a_handling.scrape_drag);
            scrape(second, b_handling.scrape_drag);
        }
    }

    void press(std::size_t index, const Contact& contact) {
        pressed(index, contact) = true;
        if (!contact.side) field_.cars[index].held = true;
    }

    /// There is no room for two abreast, so the one that is behind falls back.
    void squeeze(std::size_t index) { scrape(index, field_.seats[index].handling.braking); }

    Traffic& field_;
    Scratch& scratch_;
    double seconds_, reach_ = 0;
    int round_ = 0;
    Hit hit_;
};

} // namespace pseudo3d::race_detail

#endif

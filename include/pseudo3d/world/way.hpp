// Part of world.hpp: the way that one car takes through a World.

#ifndef PSEUDO3D_WORLD_WAY_HPP
#define PSEUDO3D_WORLD_WAY_HPP

#include "../detail/kernels.hpp"
#include "world.hpp"

namespace pseudo3d {

namespace detail {

/// One part of a network, at its place on a Way.
struct Pass {
    std::shared_ptr<const Network> network;
    const Part* part = nullptr;
    std::size_t side = 0;
    int first = 0;           ///< the way's number for its first segment
    double from = 0, to = 0; ///< the way's z
    float lift = 0;          ///< added to its stage's heights
    double turned = 0;       ///< the sum of the way's curves before it
    double progress = 0;     ///< at the start of its stage
    std::uint64_t key = 0;   ///< the same for this part on every way

    [[nodiscard]] const BuiltStage& stage() const { return network->stages[part->stage]; }
    [[nodiscard]] const Track& track() const { return part->tracks[side]; }
    /// The way's z at the start of its stage.
    [[nodiscard]] double origin() const { return (1.0 * first - part->first) * track().segment_length(); }
    /// The road at the way's `z`, which is kept to this pass.
    [[nodiscard]] Segment at(double z) const {
        const Layout& layout = *Layout::of(track());
        const double along = (z - from) / layout.data.options.segment_length;
        if (!within(along, 0, layout.size() - 1e-6)) return segment_at(track(), z - from);
        const auto index = static_cast<int>(along);
        return layout.inside(index, static_cast<float>(along - index));
    }
    /// Asks for the memory that at() will read.
    void fetch(double z) const {
        const TrackData& data = track().data();
        const double along = (z - from) / data.options.segment_length;
        if (within(along, 0, count(data.segments.size()) - 1e-6))
            prefetch(&data.segments[static_cast<std::size_t>(along)]);
    }
    /// The segment of its stage at the way's `z`, which is kept to this pass, and the fraction of that before `z`.
    [[nodiscard]] std::pair<int, float> locate(double z) const {
        const double along = (std::clamp(z, from, to) - origin()) / track().segment_length();
        const double index = std::min<double>(std::floor(along), part->first + part->segments - 1.0);
        return {static_cast<int>(index), static_cast<float>(along - index)};
    }
    /// The shape of the ground there, and the tangent of its bank.
    [[nodiscard]] Contour contour(double z) const {
        const auto [segment, t] = locate(z);
        return {stage().relief, segment, t, at(z)};
    }
    [[nodiscard]] float tilt(double z) const {
        const auto [segment, t] = locate(z);
        return stage().relief.tilt(segment, t);
    }
    /// The z from which a car must keep to this pass's side.
    [[nodiscard]] double bound_from() const {
        if (part->kind == Part::Kind::plain) return 1e300;
        return part->kind == Part::Kind::join ? -1e300 : from + 1.0 * deciding_segments * track().segment_length();
    }
    [[nodiscard]] Anchor anchor() const { return side == 0 ? Anchor::left : Anchor::right; }
};

struct WayAccess;

} // namespace detail

/// The road that one car drives: the stages near it, as it has chosen them. It is a Road, so it can be projected,
/// chased and driven on. Its z starts at 0 with the first stage, and never wraps. A Race keeps one for each car.
class Way {
public:
    explicit Way(const World& world) : Way{world, 0} {}

    // There is no move: std::move makes a copy, and leaves the Way whole.
    Way(const Way& other) : world_{other.world_} {
        passes_.reserve(other.passes_.capacity());
        *this = other;
    }
    Way& operator=(const Way&) = default;
    ~Way() = default;

    /// Moves along to `position`, taking the branch on its side at each fork, and lets go of the road that is far
    /// away. A position that is not finite is ignored. One call goes at most about 4,096 stages, and a way ends after
    /// 2,000,000,000 segments. Only a call that generates stages allocates, and what the generator throws passes
    /// through.
    void follow(const Position& position);

    [[nodiscard]] const World& world() const& { return world_; }
    [[nodiscard]] World world() const&& { return world_; }

    /// The stage at `z`: its index in Level::stages, the z at which it starts, its length, its name and its map.
    /// A generated stage has the index of the level's last. The name and the map last until the next follow().
    [[nodiscard]] int stage_at(double z) const { return pass_at(z).stage().index; }
    [[nodiscard]] double stage_start(double z) const { return pass_at(z).origin(); }
    [[nodiscard]] double stage_length(double z) const { return pass_at(z).stage().length; }
    [[nodiscard]] std::string_view name_at(double z) const& { return pass_at(z).stage().name; }
    [[nodiscard]] const Minimap& map_at(double z) const& { return pass_at(z).stage().map; }
    void name_at(double z) const&& = delete;
    void map_at(double z) const&& = delete;

    /// How much of the way is done at `z`: the length of the longest way there, so that branches count alike.
    [[nodiscard]] double progress_at(double z) const;

    /// The carriageway that a car must keep to at `z`: its own in a join, and in a fork once the rails have begun.
    [[nodiscard]] std::optional<Anchor> anchor_at(double z) const {
        const detail::Pass& pass = pass_at(z);
        return z >= pass.bound_from() ? std::optional{pass.anchor()} : std::nullopt;
    }

    /// The height of the road, ground or water under `position`. With banks and sides it is not Segment::height.
    [[nodiscard]] float ground_at(const Position& position) const;

    /// How far its heights have been shifted down. Once the road has climbed or fallen by 1,250 segment lengths,
    /// follow() shifts them all back toward 0, which keeps them precise. Add this to a height that you keep from frame
    /// to frame.
    [[nodiscard]] double lowered() const { return lowered_; }

    /// The road's bank at `z`, in degrees.
    [[nodiscard]] float bank_at(double z) const {
        return std::atan(pass_at(z).tilt(limited(z, -1e15, 1e15))) / radians(1);
    }

    /// Why generated stages nearby were replaced by a straight road; empty if none were.
    [[nodiscard]] std::string error() const;

    /// These make it a Road. Only a circuit has laps.
    [[nodiscard]] float segment_length() const { return length_; }
    [[nodiscard]] int lap_segments() const { return lap_; }
    [[nodiscard]] Stretch stretch_at(int segment) const&;
    void stretch_at(int segment) const&& = delete;

private:
    friend struct detail::WayAccess;
    using Pass = detail::Pass;
    static constexpr double last_segment = 2e9;

    /// It holds at least `reach` segments on each side of its position.
    Way(const World& world, int reach);

    [[nodiscard]] const Pass& pass_at(double z) const {
        return passes_[detail::count_leading(passes_.data(), passes_.size() - 1,
                                             [z](const Pass& pass) { return pass.to <= z; })];
    }
    [[nodiscard]] Pass placed(std::shared_ptr<const detail::Network> network, const detail::Link& link,
                              double first) const;
    [[nodiscard]] std::size_t side_for(const Pass& fork, const Position& position) const;
    void skip_laps(double z);
    bool grow_ahead(const Position& position);
    bool grow_behind();
    void drop_first();
    void drop_last();
    void lower();

    World world_;
    float length_ = 0;
    int lap_ = 0;
    double reach_ = 0, z_ = 0;
    double lowered_ = 0;
    std::vector<Pass> passes_; // in order, and never empty
    std::uint64_t joins_ = 0;  // the side of each join that it has let go of, the latest in the lowest bit
};

namespace detail {

/// What a Race and a View need of a Way.
struct WayAccess {
    [[nodiscard]] static Way reaching(const World& world, int segments) { return Way{world, segments}; }
    [[nodiscard]] static double reach(const Way& way) { return way.reach_; }
    /// The height of the road at `z` above the way's start, however far it has climbed.
    [[nodiscard]] static double altitude(const Way& way, double z) { return segment_at(way, z).height + way.lowered_; }
    [[nodiscard]] static double z(const Way& way) { return way.z_; }
    [[nodiscard]] static std::span<const Pass> passes(const Way& way) { return way.passes_; }
    [[nodiscard]] static const Pass& pass_at(const Way& way, double z) { return way.pass_at(z); }

    /// The passes that hold some z from `low` to `high`; the nearest one if none does.
    [[nodiscard]] static std::span<const Pass> between(const Way& way, double low, double high) {
        return {&way.pass_at(low), &way.pass_at(std::max<double>(low, high)) + 1};
    }

    /// A way through `world` that is in the stage of the same name, and has the same z there.
    [[nodiscard]] static Way moved(const Way& way, const World& world, int segments, const Position& position) {
        Way result{world, segments};
        const Pass& here = way.pass_at(position.z);
        const WorldData& data = WorldData::of(world);
        const auto network = data.network(data.level.generate ? here.network->number : 0);
        Link link = network->entry;
        for (std::size_t i = network->parts.size(); i > 0; --i) {
            const Part& part = network->parts[i - 1];
            if (part.first == 0 && network->stages[part.stage].name == here.stage().name) link = {link.to, i - 1};
        }
        if (network->parts[link.part].kind == Part::Kind::join && here.part->kind == Part::Kind::join)
            link.side = here.side;
        result.passes_.assign(1, result.placed(network, link, std::round(here.origin() / result.length_)));
        result.passes_.front().progress = here.progress;
        result.z_ = result.passes_.front().from;
        result.follow(position);
        return result;
    }
};

} // namespace detail

inline Way::Way(const World& world, int reach) : world_{world}, length_{world.segment_length()} {
    const detail::WorldData& data = detail::WorldData::of(world);
    reach = std::max<int>(reach, 2 * world.sight() + 80);
    reach_ = 1.0 * reach * length_;
    lap_ = data.lap >= 2 * world.sight() ? data.lap : 0; // a shorter circuit is seen several times over, with its cars
    passes_.reserve(
        static_cast<std::size_t>(std::min<int>(2 * reach / data.shortest, data.level.generate ? 64 : reach) + 4));
    passes_.push_back(placed(data.first, data.first->entry, 0));
    follow({});
}

inline void Way::follow(const Position& position) {
    if (!is_finite(position.z) || !is_finite(position.offset)) return;
    const double z = std::clamp(position.z, -last_segment * length_, last_segment * length_);
    skip_laps(z);
    for (std::size_t i = 0; i < passes_.size(); ++i) {
        Pass& pass = passes_[i];
        if (pass.part->kind != detail::Part::Kind::fork || z < pass.from ||
            std::min<double>(z, z_) >= pass.bound_from())
            continue;
        const std::size_t side = side_for(pass, position);
        if (side != pass.side) passes_.erase(passes_.begin() + static_cast<std::ptrdiff_t>(i) + 1, passes_.end());
        pass.side = side;
    }
    z_ = z;
    for (double left = 16'384 + 2 * reach_ / length_; left > 0; --left) {
        const bool ahead = passes_.back().to < z + reach_ && grow_ahead(position);
        const bool behind = passes_.front().from > z - reach_ && grow_behind();
        while (passes_.size() > 1 && passes_.front().to < z - reach_) drop_first();
        while (passes_.size() > 1 && passes_.back().from > z + reach_) drop_last();
        if (!ahead && !behind) return;
    }
}

inline double Way::progress_at(double z) const {
    const Pass& pass = pass_at(z);
    const detail::BuiltStage& stage = pass.stage();
    const double along = z - pass.origin(), inside = std::clamp<double>(along, 0, stage.length);
    return pass.progress + inside / stage.length * std::min<double>(stage.worth[0], stage.worth[1]) + (along - inside);
}

inline float Way::ground_at(const Position& position) const {
    const double z = limited(position.z, -1e15, 1e15);
    const Segment road = segment_at(*this, z);
    const float x = road.x_at(limited(position.offset, -max_offset, max_offset), position.anchor);
    return road.height + pass_at(z).contour(z).surface(x);
}

inline std::string Way::error() const {
    for (const Pass& pass : passes_)
        if (!pass.network->error.empty()) return pass.network->error;
    return {};
}

inline Stretch Way::stretch_at(int segment) const& {
    if (lap_ > 0) return {&passes_.front().track()};
    const Pass& pass = pass_at((segment + 0.5) * length_);
    const int size = pass.track().segment_count();
    const auto into = static_cast<int>(std::clamp<double>(1.0 * segment - pass.first, 0, pass.part->segments - 1));
    return {&pass.track(), pass.first + (into < size ? 0 : into / size * size), pass.lift, pass.turned,
            pass.part->kind == detail::Part::Kind::fork};
}

inline Way::Pass Way::placed(std::shared_ptr<const detail::Network> network, const detail::Link& link,
                             double first) const {
    const detail::Part& part = network->parts[link.part];
    const std::uint64_t key = network->number << 20U | link.part;
    return {std::move(network),
            &part,
            link.side,
            static_cast<int>(first),
            first * length_,
            (first + part.segments) * length_,
            0,
            0,
            0,
            key};
}

/// Up to where the side is settled, the centre line of a fork is its median.
inline std::size_t Way::side_for(const Pass& fork, const Position& position) const {
    return fork.at(std::min<double>(position.z, fork.bound_from())).x_at(position.offset, position.anchor) < 0 ? 0 : 1;
}

/// A circuit is the same on every lap, so it can go straight to the lap of a `z` that is far away.
inline void Way::skip_laps(double z) {
    const int lap = detail::WorldData::of(world_).lap;
    if (lap == 0 || std::abs(z - z_) < reach_ + 2.0 * lap * length_) return;
    const Pass from = passes_.front();
    const double laps = std::floor((z - from.from) / (from.to - from.from));
    passes_.assign(1, placed(from.network, from.network->entry, from.first + laps * lap));
    passes_.front().turned = from.turned + laps * from.part->turned[0];
    passes_.front().progress = from.progress + laps * from.stage().length;
}

inline bool Way::grow_ahead(const Position& position) {
    using To = detail::Link::To;
    const Pass& last = passes_.back();
    const detail::Link& link = last.part->next[last.side];
    const double first = 1.0 * last.first + last.part->segments;
    if (link.to == To::nothing || first > last_segment) return false;
    const auto network =
        link.to == To::other_network ? detail::WorldData::of(world_).network(last.network->number + 1) : last.network;
    Pass next = placed(network, link.to == To::other_network ? network->entry : link, first);
    const bool leaves = link.to != To::same_stage;
    next.lift = last.lift + (leaves ? last.stage().rise : 0);
    next.turned = last.turned + last.part->turned[last.side];
    next.progress = last.progress + (leaves ? last.stage().worth[last.side] : 0);
    if (next.part->kind == detail::Part::Kind::fork && position.z >= next.from) next.side = side_for(next, position);
    passes_.push_back(std::move(next));
    return true;
}

inline bool Way::grow_behind() {
    using To = detail::Link::To;
    const Pass& front = passes_.front();
    const detail::Link& link = front.part->previous[front.part->kind == detail::Part::Kind::join ? front.side : 0];
    if (link.to == To::nothing || front.first < -last_segment) return false;
    const auto network =
        link.to == To::other_network ? detail::WorldData::of(world_).network(front.network->number - 1) : front.network;
    const detail::Link& target = link.to == To::other_network ? network->exit : link;
    Pass before = placed(network, target, 1.0 * front.first - network->parts[target.part].segments);
    if (before.part->kind == detail::Part::Kind::join) {
        before.side = joins_ & 1U;
        joins_ >>= 1U;
    }
    const bool leaves = link.to != To::same_stage;
    before.lift = front.lift - (leaves ? before.stage().rise : 0);
    before.turned = front.turned - before.part->turned[before.side];
    before.progress = front.progress - (leaves ? before.stage().worth[before.side] : 0);
    passes_.insert(passes_.begin(), std::move(before));
    return true;
}

inline void Way::drop_first() {
    if (passes_.front().part->kind == detail::Part::Kind::join) joins_ = joins_ << 1U | passes_.front().side;
    passes_.erase(passes_.begin());
    lower();
}

inline void Way::drop_last() {
    passes_.pop_back();
    lower();
}

inline void Way::lower() {
    const float lift = passes_.front().lift;
    if (std::abs(lift) <= 1250 * length_) return;
    for (Pass& pass : passes_) pass.lift -= lift;
    lowered_ += lift;
}

} // namespace pseudo3d

#endif // PSEUDO3D_WORLD_WAY_HPP

// Part of world.hpp: the checked, immutable World.

#ifndef PSEUDO3D_WORLD_WORLD_HPP
#define PSEUDO3D_WORLD_WORLD_HPP

#include "network.hpp"

#include <atomic>

namespace pseudo3d {

namespace detail {
class WorldData;
}

/// The first fault in `level`, as in `stage "pass", section 3: curve is NaN; allowed: -1000 to 1000`; empty if there
/// is none. Of an endless level it checks the first stages that are generated too.
[[nodiscard]] inline std::string error_in(const Level& level);

/// A Level that is checked and built. It never changes, so races, views and threads can share it. Copies are cheap.
class World {
public:
    /// Throws std::invalid_argument if error_in(level) finds a fault.
    explicit World(const Level& level);

    /// The same without exceptions: nothing if there is a fault, which `error` then holds. It does the work once, where
    /// error_in() and then the constructor would do it twice.
    [[nodiscard]] static std::optional<World> try_build(const Level& level, std::string& error);

    /// A plain Track as a circuit or an open road, by day, with a sight of 140. Its props are solid right across.
    /// Throws std::invalid_argument if there are `walls`, and they were built for a track of another length.
    explicit World(const Track& track, const Theme& theme = {}, const Walls& walls = {});

    // There is no move: std::move makes a copy, and leaves the World whole.
    World(const World&) = default;
    World& operator=(const World&) = default;
    ~World() = default;

    [[nodiscard]] int sight() const; ///< in segments
    [[nodiscard]] float segment_length() const;
    [[nodiscard]] Nightfall nightfall() const;

    /// The level's image that has `id`; null if none has.
    [[nodiscard]] const Image* image(int id) const&;
    void image(int id) const&& = delete;

    /// Whether two Worlds are copies of one.
    friend bool operator==(const World&, const World&) = default;

private:
    friend class detail::WorldData;
    World(std::in_place_t /*unchecked*/, const Level& level);
    std::shared_ptr<const detail::WorldData> data_;
};

namespace detail {

/// All that a World holds.
class WorldData {
public:
    Level level;                       ///< without its stages
    Theme theme;                       ///< by day, with every look and layer
    std::vector<BackdropLayer> layers; ///< one for each of theme.backdrop, without its `looks`
    std::vector<Image> images;         ///< in order of id
    std::vector<std::size_t> animated; ///< the images that have frames, in order
    std::vector<Weather> weathers;     ///< by Segment::look; empty if there is only the level's
    /// By Segment::look, with the name of each look that has any; empty if none has.
    std::vector<std::pair<std::string_view, LookTraction>> tractions;
    bool has_views = false;
    std::shared_ptr<const Network> first;
    std::string error;
    float narrowest = max_size; ///< the least half-width
    int shortest = open_end;    ///< the fewest segments in a part
    int lap = 0;                ///< the segments of a circuit

    [[nodiscard]] static const WorldData& of(const World& world) { return *world.data_; }

    explicit WorldData(const Level& source)
        : level{{},
                source.looks,
                source.images,
                source.backdrop,
                source.theme,
                source.nightfall,
                source.segment_length,
                source.sight,
                source.generate,
                source.seed,
                source.shadows,
                source.weather,
                source.local_weather,
                source.traction,
                source.keep_left,
                source.divider},
          error{inspect(source)} {
        if (!error.empty()) return;
        for (auto& named : level.images) detail::fit_size(named.second, 1); // its file has not been looked at
        adopt(StagesBuilder{level, looks_, source.stages, 0, seam_}.build());
        if (error.empty() && level.generate) error = generate(1).error;
        for (const auto& named : level.images) images.push_back(named.second);
        std::sort(images.begin(), images.end(), [](const Image& a, const Image& b) { return a.id < b.id; });
        for (std::size_t i = 0; i < images.size(); ++i) {
            if (!images[i].frames.empty()) animated.push_back(i);
            has_views = has_views || !images[i].views.empty();
        }
        gather_theme();
    }

    WorldData(const Track& track, const Theme& day, const Walls& walls) : theme{day} {
        level.segment_length = track.segment_length();
        for (const Backdrop& layer : day.backdrop) layers.push_back({.day = layer, .parallax = 0});
        adopt(network_of(track, walls));
        if (walls.length() != 0) error = mismatch(track, walls);
    }

    /// Network `number` of an endless level. It is made again if nothing holds it any longer.
    [[nodiscard]] std::shared_ptr<const Network> network(std::uint64_t number) const {
        if (number == 0) return first;
        if (auto held = remembered(number, nullptr)) return held;
        Network made = generate(number);
        if (!made.error.empty()) {
            // The road goes straight on past stages that cannot be built.
            const std::string fault = made.error;
            Seam seam = seam_;
            made =
                StagesBuilder{level, looks_, std::array{Stage{.sections = {{.segments = 1000}}}}, number, seam}.build();
            made.error = fault;
        }
        return remembered(number, std::make_shared<const Network>(std::move(made)));
    }

private:
    [[nodiscard]] static std::string mismatch(const Track& track, const Walls& walls) {
        Checker checker;
        return checker.item("walls").range("length", walls.length(), track.length(), track.length()).error();
    }

    [[nodiscard]] static std::string inspect(const Level& source) {
        Checker checker;
        LevelInspector{source, first_fault_to(checker)}.inspect_settings();
        return checker.error();
    }

    void adopt(Network built) {
        error = built.error;
        for (const Part& part : built.parts) {
            shortest = std::min<int>(shortest, part.segments);
            for (const Segment& segment : part.tracks.front().data().segments)
                narrowest = std::min<float>(narrowest, segment.half_width);
        }
        if (built.parts.size() == 1) lap = built.parts.front().tracks.front().lap_segments();
        first = std::make_shared<const Network>(std::move(built));
    }

    void gather_theme() {
        theme = level.theme;
        if (!level.looks.empty()) theme.looks.push_back(theme.look);
        for (const auto& named : level.looks) theme.looks.push_back(named.second);
        if (!level.local_weather.empty()) weathers.assign(theme.looks.size(), level.weather);
        for (const auto& [name, weather] : level.local_weather)
            weathers[static_cast<std::size_t>(looks_.of(name))] = weather;
        if (!level.traction.empty()) tractions.resize(theme.looks.size());
        for (const auto& [name, traction] : level.traction)
            tractions[static_cast<std::size_t>(looks_.of(name))] = {name, traction};
        for (BackdropLayer layer : level.backdrop) {
            layer.day.look.reset();
            const std::vector<std::string> names = std::exchange(layer.looks, {});
            if (names.empty()) layers.push_back(layer);
            for (const std::string& name : names) layers.emplace_back(layer).day.look = looks_.of(name);
        }
        for (const BackdropLayer& layer : layers) theme.backdrop.push_back(layer.day);
    }

    [[nodiscard]] Network generate(std::uint64_t number) const {
        Seam seam = seam_;
        const std::uint64_t seed = branch_seed(level.seed, number);
        Network made = StagesBuilder{level, looks_, level.generate(seed), number, seam}.build();
        if (!made.error.empty()) made.error = "generated from seed " + std::to_string(seed) + ", " + made.error;
        return made;
    }

    /// The network with this number that something still holds or, failing that, `made`.
    [[nodiscard]] std::shared_ptr<const Network> remembered(std::uint64_t number,
                                                            std::shared_ptr<const Network> made) const {
        // std::mutex is missing where there are no threads, and this lock is held only to search a map.
        struct Lock {
            std::atomic_flag& flag;
            ~Lock() { flag.clear(); }
        };
        while (busy_.test_and_set()) {
        }
        const Lock lock{busy_};
        if (const auto found = held_.find(number); found != held_.end())
            if (auto alive = found->second.lock()) return alive;
        if (made) held_[number] = made;
        if (held_.size() > 2 * alive_ + 8) { // sweeping only when it has doubled keeps the cost of each call constant
            std::erase_if(held_, [](const auto& each) { return each.second.expired(); });
            alive_ = held_.size();
        }
        return made;
    }

    LookNumbers looks_{level};
    Seam seam_;
    mutable std::atomic_flag busy_;
    mutable std::map<std::uint64_t, std::weak_ptr<const Network>> held_;
    mutable std::size_t alive_ = 0; // in held_, after the last sweep
};

} // namespace detail

inline std::string error_in(const Level& level) { return detail::WorldData{level}.error; }

inline World::World(std::in_place_t /*unchecked*/, const Level& level)
    : data_{std::make_shared<const detail::WorldData>(level)} {}

inline World::World(const Level& level) : World{std::in_place, level} { refuse(data_->error); }

inline std::optional<World> World::try_build(const Level& level, std::string& error) {
    const World world{std::in_place, level};
    error = world.data_->error;
    return error.empty() ? std::optional{world} : std::nullopt;
}

inline World::World(const Track& track, const Theme& theme, const Walls& walls)
    : data_{std::make_shared<const detail::WorldData>(track, theme, walls)} {
    refuse(data_->error);
}

inline int World::sight() const { return data_->level.sight; }
inline float World::segment_length() const { return data_->level.segment_length; }
inline Nightfall World::nightfall() const { return data_->level.nightfall; }

inline const Image* World::image(int id) const& {
    const std::vector<Image>& images = data_->images;
    const std::size_t place =
        detail::count_leading(images.data(), images.size(), [id](auto& each) { return each.id < id; });
    return place < images.size() && images[place].id == id ? &images[place] : nullptr;
}

} // namespace pseudo3d

#endif // PSEUDO3D_WORLD_WORLD_HPP

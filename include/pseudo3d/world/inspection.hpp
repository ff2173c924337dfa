// Internal to world.hpp: finds every fault in the fields and names of a Level. What shows only once its stages are laid
// out is left to those who do that.

#ifndef PSEUDO3D_WORLD_INSPECTION_HPP
#define PSEUDO3D_WORLD_INSPECTION_HPP

#include "level_fields.hpp"

namespace pseudo3d::detail {

/// It refers to the level, and to the function that hears of each fault.
class LevelInspector final : public Inspector {
public:
    using Report = std::function<void(const Path& path, std::string_view words)>;

    LevelInspector(const Level& level, const Report& report) : level_{level}, report_{report} {}

    /// All but the stages.
    void inspect_settings() {
        inspect(level_);
        inspect_count("looks", level_.looks.size(), 0, 65'534);
        inspect_by_look(level_.local_weather, "weather");
        inspect_by_look(level_.traction, "traction");
        std::map<int, std::string_view> ids;
        for (const auto& each : level_.images) {
            path.enter({"image", {}, true, &each.first}, [&] {
                inspect(each.second);
                const auto other = ids.emplace(each.second.id, each.first);
                if (!other.second) fail_at({"id"}, " is also that of \"" + std::string{other.first->second} + "\"");
            });
        }
    }

    /// The level's own, or some that it has generated.
    void inspect_stages(std::span<const Stage> stages) {
        inspect_count("stages", stages.size(), 1, max_stages);
        for (const Stage& stage : stages)
            if (!names_.emplace(stage.name, true).second)
                fail_at({"stage", {}, true, &stage.name}, " has the name of an earlier stage");
        path.enter({}, [&] { inspect_items(stages, stages_rule); });
    }

    void fail(std::string_view words) override { report_(path, words); }
    [[nodiscard]] double segment_length() const override { return level_.segment_length; }

private:
    template <Described T>
    void inspect_by_look(const std::map<std::string, T, std::less<>>& all, const std::string& what) {
        for (const auto& each : all) {
            path.enter({"look", {}, true, &each.first}, [&] {
                if (!level_.looks.contains(each.first)) fail(" has " + what + ", but is not one of the looks");
                inspect(each.second);
            });
        }
    }

    [[nodiscard]] bool knows(Names kind, const std::string& name) const override {
        return kind == Names::image  ? level_.images.contains(name)
               : kind == Names::look ? level_.looks.contains(name)
                                     : names_.contains(name);
    }

    const Level& level_;
    const Report& report_;
    std::map<std::string_view, bool> names_; ///< of the stages
};

/// A Report that gives the first fault to `checker`.
[[nodiscard]] inline LevelInspector::Report first_fault_to(Checker& checker) {
    return [&checker](const Path& path, std::string_view words) {
        if (checker.error().empty()) checker.item(path.place()).fail(path.key().append(words));
    };
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_WORLD_INSPECTION_HPP

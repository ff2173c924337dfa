// Internal to world.hpp: which stage leads to which, and what follows from that for laps and standings.

#ifndef PSEUDO3D_WORLD_GRAPH_HPP
#define PSEUDO3D_WORLD_GRAPH_HPP

#include "level.hpp"

namespace pseudo3d::detail {

[[nodiscard]] inline std::string place_of(const Stage& stage) { return "stage \"" + stage.name + "\""; }

[[nodiscard]] inline std::string place_of(const Stage& stage, std::size_t section) {
    return place_of(stage) + ", section " + std::to_string(section);
}

[[nodiscard]] inline double segments_in(const Stage& stage) {
    double count = 0;
    for (const StageSection& section : stage.sections) count += section.segments;
    return count;
}

/// A list of stages whose fields are sound, with their names looked up. It is complete only if the checker has no error
/// afterwards.
class Graph {
public:
    /// One way out of a stage.
    struct Exit {
        std::size_t stage = 0, side = 0;
    };

    struct Node {
        std::vector<std::size_t> next;
        std::vector<Exit> ways_in;     ///< from left to right
        std::size_t parent = 0;        ///< the stage from which it takes its width and look
        std::array<double, 2> worth{}; ///< the progress from its start to each next one's, in segments
    };

    std::vector<Node> nodes;
    std::vector<std::size_t> order; ///< each stage comes after its parent

    Graph(std::span<const Stage> stages, Checker& checker) : nodes(stages.size()) {
        link(stages);
        if (stages.empty()) return;
        search(0, std::vector<bool>(nodes.size()), [](Exit) {}, [this](std::size_t stage) { order.push_back(stage); });
        std::reverse(order.begin(), order.end());
        std::vector<std::size_t> rank(nodes.size(), nodes.size());
        for (std::size_t i = 0; i < order.size(); ++i) rank[order[i]] = i;
        for (std::size_t i = 0; i < nodes.size(); ++i)
            if (rank[i] == nodes.size())
                checker.item(place_of(stages[i])).fail("no road from the first stage leads to it");
        if (checker.error().empty()) weigh(stages, rank);
    }

    /// Whether a car that leaves `stage` can come back to it.
    [[nodiscard]] bool comes_round(std::size_t stage) {
        bool found = false;
        search(
            stage, std::vector<bool>(nodes.size()), [&](Exit exit) { found = found || target(exit) == stage; },
            [](std::size_t) {});
        return found;
    }

    /// The exits by which a car could go round for ever without passing through a stage that is `timed`.
    [[nodiscard]] std::vector<Exit> untimed_loops(std::vector<bool> timed) {
        std::vector<Exit> found;
        for (const std::size_t stage : order)
            if (!timed[stage])
                timed = search(stage, std::move(timed), [&](Exit exit) { found.push_back(exit); }, [](std::size_t) {});
        return found;
    }

private:
    [[nodiscard]] std::size_t target(Exit exit) const { return nodes[exit.stage].next[exit.side]; }

    void link(std::span<const Stage> stages) {
        std::map<std::string_view, std::size_t> numbers;
        for (const Stage& stage : stages) numbers.emplace(stage.name, numbers.size());
        for (std::size_t i = 0; i < stages.size(); ++i) {
            for (const std::string& name : stages[i].next) {
                nodes[numbers[name]].ways_in.push_back({i, nodes[i].next.size()});
                nodes[i].next.push_back(numbers[name]);
            }
        }
    }

    /// Goes depth first from `root` through the stages that are not `done`, and returns that list with them added.
    /// `loops` hears of each exit that leads back to a stage on the current path, and `leaves` of each stage left.
    template <std::invocable<Exit> Loops, std::invocable<std::size_t> Leaves>
    std::vector<bool> search(std::size_t root, std::vector<bool> done, Loops loops, Leaves leaves) {
        std::vector<bool> on_path(nodes.size());
        std::vector<Exit> path{{root, 0}};
        while (!path.empty()) {
            const Exit exit = path.back();
            done[exit.stage] = true;
            on_path[exit.stage] = exit.side < nodes[exit.stage].next.size();
            if (!on_path[exit.stage]) {
                leaves(exit.stage);
                path.pop_back();
                continue;
            }
            ++path.back().side;
            if (on_path[target(exit)]) loops(exit);
            if (!done[target(exit)]) path.push_back({target(exit), 0});
        }
        return done;
    }

    /// Gives each stage the progress of the longest way to it, so that every way to one place is worth the same.
    void weigh(std::span<const Stage> stages, const std::vector<std::size_t>& rank) {
        std::vector<double> start(nodes.size());
        double longest = 0;
        for (const std::size_t i : order) {
            const double end = start[i] + segments_in(stages[i]);
            longest = std::max<double>(longest, end);
            for (const std::size_t next : nodes[i].next) {
                if (rank[next] <= rank[i]) continue;
                if (start[next] == 0) nodes[next].parent = i;
                start[next] = std::max<double>(start[next], end);
            }
        }
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            const std::vector<std::size_t>& next = nodes[i].next;
            for (const std::size_t side : {0U, 1U}) {
                const std::size_t to = next.empty() ? i : next[std::min<std::size_t>(side, next.size() - 1)];
                nodes[i].worth[side] = (rank[to] > rank[i] ? start[to] : longest) - start[i];
            }
        }
    }
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_WORLD_GRAPH_HPP

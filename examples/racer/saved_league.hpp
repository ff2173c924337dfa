// Keeps the player's league from one run of the window to the next.

#ifndef RACER_SAVED_LEAGUE_HPP
#define RACER_SAVED_LEAGUE_HPP

#include "game.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace racer {

/// A file in the user's folder for programs' state, which holds the name of a league.
class SavedLeague {
public:
    /// An index into `leagues`: the first, if the file is missing or names none.
    [[nodiscard]] int read() const {
        std::string name;
        std::ifstream{path_} >> name;
        for (std::size_t i = 0; i < leagues.size(); ++i)
            if (leagues[i].name == name) return static_cast<int>(i);
        return 0;
    }

    /// Says so on standard error if it cannot.
    void write(int league) const {
        std::error_code ignored;
        std::filesystem::create_directories(path_.parent_path(), ignored);
        std::ofstream file{path_};
        file << leagues[static_cast<std::size_t>(league)].name << '\n' << std::flush;
        if (!file) static_cast<void>(std::fprintf(stderr, "Cannot keep the league in '%s'\n", path_.string().c_str()));
    }

private:
    /// Empty if the user has no such folder.
    [[nodiscard]] static std::filesystem::path usual_path() {
        using Place = std::pair<const char*, const char*>;
        for (const auto& [variable, below] :
             {Place{"XDG_STATE_HOME", ""}, Place{"LOCALAPPDATA", ""}, Place{"HOME", ".local/state"}}) {
            const char* folder = std::getenv(variable); // NOLINT(concurrency-mt-unsafe): nothing changes it
            if (folder != nullptr && *folder != 0) return std::filesystem::path{folder} / below / "pseudo3d/league.txt";
        }
        return {};
    }

    std::filesystem::path path_ = usual_path();
};

} // namespace racer

#endif

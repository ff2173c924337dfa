// The excerpts in docs/ that open files or belong to a game's loop. check.py compiles them.
#pragma once

#include <pseudo3d/canvas.hpp>
#include <pseudo3d/level_file.hpp>
#include <pseudo3d/level_file/center_lines.hpp>
#include <pseudo3d/raycast.hpp>

#include <fstream>
#include <sstream>

namespace excerpts {

namespace p3 = pseudo3d;

inline p3::Loaded<std::string> read_file(const std::string& path) {
    const std::ifstream file{path, std::ios::binary};
    if (!file) return {.errors = {"it cannot be opened"}};
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return {.value = bytes.str()};
}

// `decode` turns the bytes of a PNG into a std::vector<p3::Color>.
p3::World open_level(const std::string& path, p3::Canvas& canvas, auto decode) {
    const p3::Loaded<std::string> text = read_file(path);
    p3::refuse(text.error()); // throws, unless that is empty
    const p3::Loaded<p3::Art> art = p3::find_art(p3::read_level(text.value), read_file);
    p3::refuse(art.error());
    for (const p3::ArtFile& file : art.value.files) canvas.add(file.sheet, decode(file.bytes));
    return p3::World{art.value.level};
}

inline p3::World open_circuit(std::string_view text) {
    return p3::World{p3::Level{.stages = {p3::stage_from(p3::read_center_line(text))}}};
}

namespace rc = pseudo3d::raycast;

struct Maze {
    rc::Map map{"11111\n1E002\n10001\n11111"};
    rc::Walker walker{.pose = map.start()};
    rc::Projector projector;

    void play(const rc::Controls& controls, double seconds, p3::Canvas& canvas) { // each frame
        walker.step(map, controls, seconds);
        rc::paint(projector.project(map, walker.pose, canvas.viewport()), rc::Theme{}, canvas);
    }

    [[nodiscard]] std::optional<rc::Hit> wall_ahead() const {
        return rc::cast(map, {walker.pose.x, walker.pose.y}, walker.pose.toward(1));
    }
};

} // namespace excerpts

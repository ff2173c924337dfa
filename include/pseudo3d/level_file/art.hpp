// Part of level_file.hpp: a level's art, as a list of files for a game to decode.

#ifndef PSEUDO3D_LEVEL_FILE_ART_HPP
#define PSEUDO3D_LEVEL_FILE_ART_HPP

#include "../mesh/sheet.hpp"
#include "../world/level.hpp"
#include "loaded.hpp"

namespace pseudo3d {

inline constexpr int max_art_side = 8192;         ///< of one PNG, in texels
inline constexpr int max_art_texels = 33'554'432; ///< in all of a level's PNGs, and in all that is cut from them
inline constexpr int max_art_frames = 65'536;     ///< in all of its animations, where a long frame counts several times

/// One PNG, and the images in it. Decode it, and give both to Canvas::add(); or upload it, and give the sheet to
/// Mesh::add().
struct ArtFile {
    std::string path{};  ///< relative to the level, with forward slashes
    Sheet sheet{};       ///< its `texture` is its place in Art::files
    std::string bytes{}; ///< the whole PNG, from that path or from Level::files
};

struct Art {
    Level level{}; ///< with the sizes, pivots and frames that the files give. Build the World from this one.
    std::vector<ArtFile> files{}; ///< each that the images name, once
};

/// Gives the bytes of the file at a path that is relative to the level, or else an error that says why not.
using ReadFile = std::function<Loaded<std::string>(const std::string& path)>;

} // namespace pseudo3d

#endif // PSEUDO3D_LEVEL_FILE_ART_HPP

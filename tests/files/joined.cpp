// The tests of level_file.hpp, as one translation unit like ../joined.cpp. They need nlohmann/json.
#include "../support/check.hpp"
#include "../support/levels.hpp"
#include "project.hpp"

#include <pseudo3d/canvas.hpp>
#include <pseudo3d/level_file.hpp>
#include <pseudo3d/level_file/center_lines.hpp>
#include <pseudo3d/level_file/sprite_sheet.hpp>
#include <pseudo3d/mesh.hpp>
#include <pseudo3d/mesh/images.hpp>
#include <pseudo3d/world.hpp>

namespace art_test {
#include "art_test.cpp"
}

namespace center_lines_test {
#include "center_lines_test.cpp"
}

namespace level_test {
#include "level_test.cpp"
}

namespace sprite_sheet_test {
#include "sprite_sheet_test.cpp"
}

// level_file.hpp: finding a level's images in PNGs and sprite sheets.
#include "../support/check.hpp"

#include <pseudo3d/canvas.hpp>
#include <pseudo3d/level_file.hpp>
#include <pseudo3d/mesh.hpp>

namespace p3 = pseudo3d;

namespace {

/// Only its header.
std::string png(int width, int height) {
    std::string bytes{"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16};
    for (const int side : {width, height})
        for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(side >> shift);
    return bytes;
}

constexpr const char* people = R"({"frames": {
    "stand.png": {"frame": {"x": 0, "y": 0, "w": 10, "h": 20}, "rotated": true, "pivot": {"x": 0.25, "y": 1}, "trimmed": true,
                  "spriteSourceSize": {"x": 2, "y": 4, "w": 10, "h": 20}, "sourceSize": {"w": 16, "h": 24}},
    "walk 9": {"frame": {"x": 20, "y": 0, "w": 8, "h": 16}, "duration": 50},
    "walk 10": {"frame": {"x": 28, "y": 0, "w": 8, "h": 16}, "duration": 150},
    "walk 11": {"frame": {"x": 36, "y": 0, "w": 8, "h": 16}, "duration": 100}},
  "meta": {"image": "people.png", "size": {"w": 64, "h": 16}, "frameTags": [{"name": "walk", "from": 1, "to": 3, "direction": "pingpong"}]}})";

struct Disk {
    std::map<std::string, std::string> files{
        {"art/post.png", png(20, 50)}, {"art/people.json", people}, {"art/people.png", png(64, 16)}};
    int reads = 0;

    p3::Loaded<p3::Art> find(const std::string& images) {
        const p3::Level level = p3::read_level(R"({"pseudo3d": 1, "images": {)" + images +
                                               R"(}, "stages": {"name": "a", "sections": {"segments": 9}}})");
        return p3::find_art(level, [this](const std::string& path) {
            ++reads;
            return files.contains(path) ? p3::Loaded<std::string>{files[path]}
                                        : p3::Loaded<std::string>{{}, {"no such file"}};
        });
    }
};

} // namespace

TEST_SUITE("files") {
    TEST_CASE("art that a level carries comes before that on the disk") {
        p3::Level level;
        level.images["fan"] = {.id = 1, .file = "art/people.json"};
        level.images["post"] = {.id = 2, .file = "art/post.png"};
        level.files = {{"art/people.json", people}, {"art/people.png", png(64, 16) + "carried"}};
        std::vector<std::string> asked;
        const p3::Loaded<p3::Art> art = p3::find_art(level, [&](const std::string& path) {
            asked.push_back(path);
            return p3::Loaded<std::string>{png(20, 50)};
        });
        REQUIRE(art.errors.empty());
        CHECK(asked == std::vector<std::string>{"art/post.png"});
        CHECK(art.value.files.at(0).bytes == png(64, 16) + "carried");
        CHECK(art.value.files.at(1).bytes == png(20, 50));
    }

    TEST_CASE("a side of an image that is not given follows its PNG, and each file is read once") {
        Disk disk;
        const p3::Loaded<p3::Art> art = disk.find(
            R"("post": {"file": "art/post.png", "width": 400}, "stub": {"file": "art\\post.png", "height": 7})");
        REQUIRE(art.errors.empty());
        CHECK((art.value.level.images.at("post").height == 1000 && art.value.level.images.at("stub").height == 7));
        CHECK(art.value.level.images.at("stub").width == doctest::Approx(2.8));
        REQUIRE((art.value.files.size() == 1 && disk.reads == 1));
        const p3::Sheet& sheet = art.value.files[0].sheet;
        CHECK((sheet.width == 20 && sheet.regions.size() == 2 && sheet.regions[1].id == p3::first_file_id + 1 &&
               sheet.regions[1].height == 50));
    }

    TEST_CASE("a frame brings its untrimmed shape and its pivot, and a tag plays each frame for its own time") {
        const p3::Loaded<p3::Art> art = Disk{}.find(
            R"("a": {"file": "art/people.json", "frame": "stand", "width": 800}, "b": {"file": "art/people.json", "frame": "walk"})");
        REQUIRE(art.error().empty());
        const p3::Image &still = art.value.level.images.at("a"), &walker = art.value.level.images.at("b");
        CHECK((still.height == 1200 && still.pivot == 0.25f && still.frames.empty()));
        const p3::ArtFile& file = art.value.files.at(0);
        CHECK((file.path == "art/people.png" && file.sheet.regions.at(0).rotated && p3::error_in(file.sheet).empty()));
        std::vector<int> columns;
        for (const int id : walker.frames)
            for (const p3::Region& region : file.sheet.regions)
                if (region.id == id) columns.push_back(region.x);
        CHECK(columns == std::vector{20, 28, 28, 28, 36, 36, 28, 28, 28});
        CHECK(walker.frame_seconds == 0.05f);
        CHECK(p3::error_in(art.value.level).empty());
    }

    TEST_CASE("a frame of a sheet reaches the canvas and the mesh, and none of its neighbours does") {
        const std::string text = R"({"pseudo3d": 1, "images": {"a": {"file": "art/people.json", "frame": "walk 10"}},
                                     "stages": {"name": "a", "sections": {"segments": 9}}})";
        const auto read_file = [](const std::string& path) { return p3::Loaded<std::string>{Disk{}.files.at(path)}; };
        constexpr p3::Color green{0, 200, 0};
        const auto decode = [&](const std::string& /*path*/) {
            std::vector<p3::Color> texels(std::size_t{64} * 16, {255, 0, 0});
            for (std::ptrdiff_t row = 0; row < 16; ++row) std::fill_n(texels.begin() + row * 64 + 28, 8, green);
            return texels;
        };
        std::vector<p3::Color> pixels(std::size_t{40} * 40);
        p3::Canvas canvas{pixels, 40, 40};
        p3::Mesh mesh;

        const p3::Loaded<p3::Art> art = p3::find_art(p3::read_level(text), read_file);
        p3::refuse(art.error());
        for (const p3::ArtFile& file : art.value.files) {
            canvas.add(file.sheet, decode(file.bytes));
            mesh.add(file.sheet); // or this, with the picture uploaded as texture number file.sheet.texture
        }
        const p3::World world{art.value.level};

        const p3::Blit whole{p3::first_file_id, {0, 0, 1, 1}, {0, 0, 40, 40}};
        canvas.draw(whole);
        mesh.draw(whole);
        CHECK(std::count(pixels.begin(), pixels.end(), green) == 1600);
        REQUIRE(!mesh.vertices().empty());
        for (const p3::Corner& vertex : mesh.vertices()) CHECK(p3::within(64 * vertex.u, 28.499f, 35.501f));
    }

    TEST_CASE("every fault in the art is named, and a huge image is refused from its header") {
        Disk disk;
        disk.files.insert({{"huge.png", png(100'000, 9)},
                           {"photo.jpg", "\xff\xd8\xff"},
                           {"bad.json", "{\n["},
                           {"people.json", people},
                           {"people.png", png(32, 16)}});
        const auto art = disk.find(
            R"("a": {"file": "gone.png"}, "b": {"file": "huge.png"}, "c": {"file": "photo.jpg"}, "d": {"file": "people.json"},
            "e": {"file": "art/people.json", "frame": "run"}, "f": {"file": "bad.json"})");
        REQUIRE(art.errors.size() == 6);
        CHECK(art.errors[0] == R"(image "a": "gone.png" cannot be read: no such file)");
        CHECK(art.errors[1] == R"(image "b": "huge.png" is 100000 by 9; allowed: 1 to 8192 a side)");
        CHECK(art.errors[2] == R"(image "c": "photo.jpg" is neither a PNG nor the JSON of a sprite sheet)");
        CHECK(art.errors[3] ==
              R"(image "d": "people.json" is for a picture of 64 by 16, but "people.png" is 32 by 16)");
        CHECK(art.errors[4] == R"(image "e": "art/people.json" has no frame or tag named "run")");
        CHECK(art.errors[5].starts_with(R"(image "f": "bad.json", line 2, column 1)"));

        disk.files["big.png"] = png(4096, 4096);
        CHECK(
            disk.find(
                    R"("a": {"file": "big.png"}, "b": {"file": "big.png"}, "c": {"file": "big.png"}, "d": {"file": "big.png"})")
                .error() == R"(image "c": it brings the level's art to 50331648 texels; allowed: 33554432)");
    }
}

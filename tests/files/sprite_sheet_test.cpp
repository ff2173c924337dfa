#include <pseudo3d/level_file/sprite_sheet.hpp>
#include <pseudo3d/mesh/images.hpp>

#include "../support/check.hpp"

namespace {

namespace p3 = pseudo3d;
using Numbers = std::vector<int>;

/// id; x, y, width, height; rotated; the margins from the left, clockwise.
Numbers numbers_of(const p3::SheetFrame& frame) {
    const p3::Region& at = frame.region;
    const auto [left, top, right, bottom] = at.margins;
    return {at.id, at.x, at.y, at.width, at.height, at.rotated ? 1 : 0, left, top, right, bottom};
}

/// A sheet of 64 x 32 whose one frame, "car", has these keys.
std::string with_frame(const std::string& keys) {
    return R"({"frames": {"car": {)" + keys + R"(}}, "meta": {"size": {"w": 64, "h": 32}}})";
}

/// A sheet with `count` frames, named by their indices, and these other keys.
std::string with_frames(int count, const std::string& keys) {
    std::string text = R"({"frames": {)";
    for (int i = 0; i < count; ++i)
        text += (i == 0 ? "\"" : ",\"") + std::to_string(i) + R"(": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}})";
    return text + "}, " + keys + "}";
}

std::string with_tags(int count, const std::string& tags) {
    return with_frames(count, R"("meta": {"frameTags": [)" + tags + "]}");
}

std::string error_of(const std::string& text) { return p3::try_read_sheet(text).error(); }

const std::string small_frame = R"("frame": {"x": 2, "y": 3, "w": 10, "h": 6})";

constexpr std::string_view aseprite = R"({"frames": {
    "walk 9": {"frame": {"x": 0, "y": 0, "w": 16, "h": 24}, "rotated": false, "trimmed": false,
               "spriteSourceSize": {"x": 0, "y": 0, "w": 16, "h": 24}, "sourceSize": {"w": 16, "h": 24}, "duration": 250},
    "walk 10": {"frame": {"x": 16, "y": 0, "w": 9, "h": 20}, "rotated": false, "trimmed": true,
                "spriteSourceSize": {"x": 3, "y": 4, "w": 9, "h": 20}, "sourceSize": {"w": 16, "h": 24}, "duration": 40}},
    "meta": {"app": "https://www.aseprite.org/", "image": "walker.png", "size": {"w": 25, "h": 24}, "scale": "1",
             "frameTags": [{"name": "walk", "from": 0, "to": 1, "direction": "forward", "color": "#000000ff"}],
             "layers": [{"name": "Layer 1", "opacity": 255}], "slices": []}})";

} // namespace

TEST_SUITE("files") {

    TEST_CASE("sprite sheet: Aseprite's frames keep the order of their keys") {
        const p3::SpriteSheet sheet = p3::read_sheet(aseprite);
        CHECK(sheet.image == "walker.png");
        CHECK(Numbers{sheet.width, sheet.height} == Numbers{25, 24});
        REQUIRE(sheet.frames.size() == 2);
        CHECK(sheet.frames[0].name == "walk 9");
        CHECK(sheet.frames[1].name == "walk 10");
        CHECK(numbers_of(sheet.frames[0]) == Numbers{0, 0, 0, 16, 24, 0, 0, 0, 0, 0});
        CHECK(numbers_of(sheet.frames[1]) == Numbers{1, 16, 0, 9, 20, 0, 3, 4, 4, 0});
        CHECK_NEAR(sheet.frames[0].seconds, 0.25, 1e-7);
        CHECK_NEAR(sheet.frames[1].seconds, 0.04, 1e-7);
        CHECK(sheet.frames[0].pivot == 0.5f);
        REQUIRE(sheet.tags.size() == 1);
        CHECK(sheet.tags[0].name == "walk");
        CHECK(sheet.tags[0].frames == Numbers{0, 1});
    }

    TEST_CASE("sprite sheet: a rotated, trimmed frame of TexturePacker's list gives the original pixels") {
        const p3::SpriteSheet read = p3::read_sheet(R"({"frames": [{"filename": "sign.png",
        "frame": {"x": 1, "y": 0, "w": 3, "h": 1}, "rotated": true, "trimmed": true, "pivot": {"x": 0.25, "y": 1},
        "spriteSourceSize": {"x": 0, "y": 1, "w": 3, "h": 1}, "sourceSize": {"w": 4, "h": 2}}],
        "meta": {"size": {"w": 2, "h": 3}}})");
        REQUIRE(read.frames.size() == 1);
        CHECK(read.frames[0].name == "sign.png");
        CHECK(read.frames[0].pivot == 0.25f);
        CHECK(read.frames[0].seconds == 0.1f);
        const p3::Color a{1, 0, 0}, b{2, 0, 0}, c{3, 0, 0}, o{0, 0, 0, 0};
        const auto images = p3::cut_sheet({read.width, read.height, {read.frames[0].region}},
                                          std::array{p3::white, a, p3::white, b, p3::white, c});
        CHECK(std::vector(images[0].pixels.begin(), images[0].pixels.end()) == std::vector{o, o, o, o, a, b, c, o});
    }

    TEST_CASE("sprite sheet: Phaser's textures hold one picture") {
        const std::string texture = R"({"image": "a.png", "size": {"w": 20, "h": 9}, "frames": [{"filename": "car", )" +
                                    small_frame + R"(, "anchor": {"x": 1, "y": 0}}]})";
        const p3::SpriteSheet sheet =
            p3::read_sheet(R"({"textures": [)" + texture + R"(], "meta": {"version": "3.0"}})");
        CHECK(sheet.image == "a.png");
        CHECK(Numbers{sheet.width, sheet.height} == Numbers{20, 9});
        CHECK(numbers_of(sheet.frames.at(0)) == Numbers{0, 2, 3, 10, 6, 0, 0, 0, 0, 0});
        CHECK(sheet.frames[0].pivot == 1);
        CHECK(error_of(R"({"textures": [)" + texture + "," + texture + "]}") ==
              "sprite sheet: textures is a list of 2; allowed: a list of 1; export each texture with a data file of "
              "its own");
    }

    TEST_CASE("sprite sheet: the habits of packers are understood") {
        const auto read = [](const std::string& keys) {
            return numbers_of(p3::read_sheet(with_frame(keys)).frames.at(0));
        };
        const std::string full = R"(, "sourceSize": {"w": 20, "h": 12}, "spriteSourceSize": )";
        // Aseprite's inner padding, with and without trimming.
        CHECK(read(small_frame + full + R"({"x": 1, "y": 2, "w": 6, "h": 2})") ==
              Numbers{0, 4, 5, 6, 2, 0, 1, 2, 13, 8});
        CHECK(read(small_frame + R"(, "trimmed": false, "spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 4})") ==
              Numbers{0, 3, 4, 8, 4, 0, 0, 0, 0, 0});
        // The size of a rotated frame as it is stored.
        CHECK(read(small_frame + full + R"({"x": 1, "y": 2, "w": 6, "h": 10}, "rotated": true)") ==
              Numbers{0, 2, 3, 6, 10, 1, 1, 2, 13, 0});
        // PixiJS needs no w and h there, and takes "trimmed": false at its word.
        CHECK(read(small_frame + full + R"({"x": 1, "y": 2})") == Numbers{0, 2, 3, 10, 6, 0, 1, 2, 9, 4});
        CHECK(read(small_frame + full + R"({"x": 1, "y": 2}, "trimmed": false)") ==
              Numbers{0, 2, 3, 10, 6, 0, 0, 0, 0, 0});
    }

    TEST_CASE("sprite sheet: tags list their frames in playing order") {
        const auto played = [](int from, int to, const std::string& direction) {
            const std::string tag =
                R"({"name": "a", "from": )" + std::to_string(from) + R"(, "to": )" + std::to_string(to);
            return p3::read_sheet(with_tags(6, tag + R"(, "direction": ")" + direction + "\"}")).tags.at(0).frames;
        };
        CHECK(played(1, 4, "forward") == Numbers{1, 2, 3, 4});
        CHECK(played(1, 4, "reverse") == Numbers{4, 3, 2, 1});
        CHECK(played(1, 4, "pingpong") == Numbers{1, 2, 3, 4, 3, 2});
        CHECK(played(1, 4, "pingpong_reverse") == Numbers{4, 3, 2, 1, 2, 3});
        CHECK(played(4, 5, "pingpong") == Numbers{4, 5});
        CHECK(played(5, 5, "pingpong_reverse") == Numbers{5});
    }

    TEST_CASE("sprite sheet: the animations of PixiJS are tags") {
        const p3::SpriteSheet sheet =
            p3::read_sheet(with_frames(12, R"("animations": {"z": ["11", "2", "11"], "a": ["0"]})"));
        CHECK(Numbers{sheet.width, sheet.height} == Numbers{0, 0});
        CHECK(sheet.image.empty());
        REQUIRE(sheet.tags.size() == 2);
        CHECK(sheet.tags[0].name == "z");
        CHECK(sheet.tags[0].frames == Numbers{11, 2, 11});
        CHECK(sheet.tags[1].frames == Numbers{0});
    }

    TEST_CASE("sprite sheet: an error in a frame names it, the key, the value and what is allowed") {
        const auto refused = [](const std::string& keys, const std::string& fault) {
            CHECK(error_of(with_frame(keys)) == "frame 0 \"car\": " + fault);
        };
        refused("", "frame is missing; allowed: an object with x, y, w and h");
        refused(R"("frame": {"x": 60, "y": 0, "w": 5, "h": 5})", "frame.w is 5; allowed: a whole number from 1 to 4");
        refused(R"("frame": {"x": 0, "y": 0, "w": 33, "h": 40}, "rotated": true)",
                "frame.w is 33; allowed: a whole number from 1 to 32");
        refused(R"("frame": {"x": 0.5, "y": 0, "w": 5, "h": 5})",
                "frame.x is 0.5; allowed: a whole number from 0 to 63");
        refused(small_frame + R"(, "rotated": "yes")", "rotated is \"yes\"; allowed: true or false");
        refused(small_frame + R"(, "duration": 0)", "duration is 0; allowed: 1 to 3600000");
        refused(small_frame + R"(, "anchor": {"x": 16})", "anchor.x is 16; allowed: 0 to 1");
        const std::string trimmed = small_frame + R"(, "trimmed": true, "spriteSourceSize": )";
        refused(trimmed + R"({"x": 0, "y": 0})", "sourceSize is missing; allowed: an object with w and h");
        refused(trimmed + R"({"x": 0, "y": 0}, "sourceSize": {"w": 1e9, "h": 6})",
                "sourceSize.w is 1000000000; allowed: a whole number from 10 to 16384");
        refused(trimmed + R"({"x": 3, "y": 0}, "sourceSize": {"w": 12, "h": 6})",
                "spriteSourceSize.x is 3; allowed: a whole number from 0 to 2");
        refused(trimmed + R"({"x": 0, "y": 0, "w": 9, "h": 6}, "sourceSize": {"w": 12, "h": 6})",
                "spriteSourceSize.w is 9; allowed: 10, as in frame");
    }

    TEST_CASE("sprite sheet: errors in tags and in the whole are named, and all are listed") {
        CHECK(error_of("[]") == "sprite sheet: it is a list of 0; allowed: an object with frames");
        CHECK(error_of("{}") == "sprite sheet: frames is missing; allowed: an object or a list with 1 frame or more");
        CHECK(error_of("{\n,").starts_with("line 2, column 1: "));
        CHECK(error_of(with_frames(1, R"("meta": {"image": 3})")) == "sprite sheet: meta.image is 3; allowed: a text");
        CHECK(error_of(with_frames(1, R"("animations": {"run": ["0", "run 1"], "idle": []})")) ==
              "animation \"run\": item 1 is \"run 1\"; allowed: the name of a frame of this sheet\n"
              "animation \"idle\": it is a list of 0; allowed: a list with the names of 1 frame or more");
        const std::string text = with_tags(3, R"({"name": "run", "from": 1, "to": 3, "direction": "up"}, 7)");
        CHECK_THROWS_WITH_AS(
            static_cast<void>(p3::read_sheet(text)),
            "tag 0 \"run\": to is 3; allowed: a whole number from 1 to 2\n"
            "tag 0 \"run\": direction is \"up\"; allowed: forward, reverse, pingpong or pingpong_reverse\n"
            "tag 1: it is 7; allowed: an object with name, from and to",
            std::invalid_argument);
    }

    TEST_CASE("sprite sheet: tags and errors are limited in total") {
        const auto repeated = [](int count, const std::string& item) {
            std::string text = item;
            for (int i = 1; i < count; ++i) text.append(",").append(item);
            return text;
        };
        const std::string tag = R"({"name": "all", "from": 0, "to": 999})";
        CHECK(p3::read_sheet(with_tags(1000, repeated(1000, tag))).tags.size() == 1000);
        CHECK(error_of(with_tags(1000, repeated(1500, tag))) ==
              "tag 1000 \"all\": with it, the tags have 1001000 frames in all; allowed: 1000000");
        CHECK(std::ssize(p3::try_read_sheet(R"({"frames": [)" + repeated(500, "0") + "]}").errors) ==
              p3::max_file_errors + 1);
    }

    TEST_CASE("sprite sheet: whatever is read without an error is a sound Sheet") {
        const std::array<std::string_view, 10> values{"0",     "1",     "7",    "-1", "24",
                                                      "16384", "1e300", "null", "[]", "\"a\""};
        int accepted = 0;
        for (int seed = 0; seed < support::seeds(400); ++seed) {
            support::Random random{seed};
            std::string text{aseprite};
            if (random.chance(0.3)) text.replace(text.rfind("false"), 5, "true");
            for (int change = random.whole(1, 2); change > 0; --change) {
                const std::size_t at = text.find("\": ", static_cast<std::size_t>(random.whole(0, 550))) + 3;
                if (text[at] == '{' || text[at] == '[') continue;
                text.replace(at, text.find_first_of(",}", at) - at,
                             values.at(static_cast<std::size_t>(random.whole(0, 9))));
            }
            CAPTURE(text);
            const p3::Loaded<p3::SpriteSheet> loaded = p3::try_read_sheet(text);
            if (!loaded.errors.empty()) continue;
            ++accepted;
            p3::Sheet sheet{loaded.value.width, loaded.value.height};
            for (const p3::SheetFrame& frame : loaded.value.frames) sheet.regions.push_back(frame.region);
            CHECK(p3::error_in(sheet).empty());
        }
        CHECK(accepted > support::seeds(400) / 20);
    }

} // TEST_SUITE

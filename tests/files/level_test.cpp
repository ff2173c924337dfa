// level_file.hpp: levels as JSON.
#include "../support/check.hpp"
#include "../support/levels.hpp"
#include "project.hpp"

#include <pseudo3d/level_file.hpp>

namespace p3 = pseudo3d;
using namespace support;

namespace {

using Errors = std::vector<std::string>;

std::string with_section(const std::string& keys, const std::string& more = "") {
    return R"({"pseudo3d": 1, )" + more + R"("stages": [{"name": "a", "sections": [{"segments": 10)" + keys + "}]}]}";
}

Errors errors_in(std::string_view text) { return p3::try_read_level(text).errors; }

/// Every key in some JSON that is not a name.
void gather_keys(const nlohmann::json& value, std::set<std::string>& keys,
                 bool names = false) { // NOLINT(misc-no-recursion)
    for (auto item = value.begin(); value.is_structured() && item != value.end(); ++item) {
        if (value.is_object() && !names) keys.insert(item.key());
        gather_keys(*item, keys,
                    value.is_object() && item->is_object() &&
                        (item.key() == "images" || item.key() == "looks" || item.key() == "files"));
    }
}

struct Anything {
    template <class T>
    operator T() const {
        std::abort();
    }
};

/// The number of members of an aggregate.
template <class T, class... Given>
constexpr int members() {
    if constexpr (requires { T{Given{}..., Anything{}}; }) return members<T, Given..., Anything>();
    return sizeof...(Given);
}

template <class T>
int undescribed() {
    int left = members<T>();
    p3::detail::Fields<T>::each([&left](auto&&...) { --left; });
    return left;
}

} // namespace

TEST_SUITE("files") {
    TEST_CASE("a file of version 1 that uses every key opens, whole") {
        const std::string text = project_file("tests/files/every_key.json");
        const p3::Level level = p3::read_level(text);
        CHECK(p3::error_in(level).empty());
        CHECK((level.segment_length == 250 && level.seed == UINT64_MAX && level.nightfall.darkness == 0.125f));
        CHECK(level.nightfall.night.sky.horizon == p3::Color{0x10, 0x11, 0x12});
        CHECK(level.backdrop.at(0).day.tint == p3::Color{0x40, 0x41, 0x42, 0x80});
        CHECK(level.backdrop[0].day.id == p3::first_file_id);
        CHECK(level.images.at("car").frames == std::vector{7, 8});
        CHECK((level.images.at("walker").id == p3::first_file_id + 1 && level.images.at("post").height == 0));
        CHECK(level.looks.at("shore").kerb == p3::Stripes{p3::white, p3::white});
        CHECK(level.local_weather.at("shore").visibility == 9000);
        const p3::StageSection& first = level.stages.at(0).sections.at(0);
        CHECK(first.left.ground == std::vector<p3::ProfilePoint>{{1.3f, 0}, {3, -2500}});
        CHECK(first.rails.at(0) ==
              p3::Guardrail{10, 5000, -1.2f, 300, {0x6c, 0x6d, 0x6e}, 2, p3::Anchor::left, {{p3::first_file_id}}});
        CHECK(first.strips.at(0).first == p3::Knot{1.1f, 10, p3::Anchor::right, 30, 1.2f, 5});
        CHECK(level.stages.at(1).sections.at(0).gates.at(0).kind == p3::Gate::Kind::finish);

        // Written again, it has all that the file said, but for what is a default or is written another way.
        const auto flat = [](const std::string& json) {
            return nlohmann::json::parse(json, nullptr, true, true).flatten();
        };
        const nlohmann::json before = flat(text), after = flat(p3::write_level(level));
        Errors lost;
        for (const auto& item : before.items())
            if (!after.contains(item.key()) || after[item.key()] != item.value()) lost.push_back(item.key());
        CHECK(lost == Errors{"/$schema", "/stages/0/loop", "/stages/0/sections/0/gates/1/kind",
                             "/stages/0/sections/0/strips/0/second/anchor", "/stages/1/sections/0/gates/at",
                             "/stages/1/sections/0/gates/kind"});
    }

    TEST_CASE("the schema in the docs is current, and has just the keys of that file") {
        const std::string text = p3::level_schema();
        CHECK(text == project_file("docs/level.schema.json")); // examples/run.sh render --schema docs/level.schema.json
        const nlohmann::json schema = nlohmann::json::parse(text);
        std::set<std::string> described, used;
        const auto add = [&](const nlohmann::json& object) {
            const nlohmann::json fields = object.value("properties", nlohmann::json::object());
            for (const auto& field : fields.items()) described.insert(field.key());
        };
        add(schema);
        add(schema["properties"]["looks"]["additionalProperties"]);
        for (const nlohmann::json& type : schema["definitions"]) add(type);
        gather_keys(nlohmann::json::parse(project_file("tests/files/every_key.json"), nullptr, true, true), used);
        CHECK(described == used);
    }

    TEST_CASE("the files that a level carries are in base64, as in the examples of RFC 4648") {
        const std::string text = with_section(
            "", R"("files": {"0": "", "1": "Zg==", "2": "Zm8=", "3": "Zm9v", "4": "Zm9vYg", "5": "AP/+"}, )");
        const p3::Level level = p3::read_level(text);
        CHECK(level.files ==
              decltype(level.files){
                  {"0", ""}, {"1", "f"}, {"2", "fo"}, {"3", "foo"}, {"4", "foob"}, {"5", {"\0\xff\xfe", 3}}});
        nlohmann::json padded = nlohmann::json::parse(text)["files"];
        padded["4"] = "Zm9vYg==";
        CHECK(nlohmann::json::parse(p3::write_level(level))["files"] == padded);
        CHECK(errors_in(with_section("", R"("files": {"a": "Z g=", "b": "Zm9vY", "c": 7, "d": "", "d": ""}, )")) ==
              Errors{R"(file "a": it is not base64 text)", R"(file "b": it is not base64 text)",
                     R"(file "c": it is not base64 text)", R"(file "d": it is given twice)"});
    }

    TEST_CASE("no member is left out of its description") {
        const auto all = []<class... T>(const T&...) { return std::vector{undescribed<T>()...}; };
        CHECK(all(p3::GroundTexture{}, p3::Knot{}, p3::Strip{}, p3::Panel{}, p3::Guardrail{}, p3::Cliff{}, p3::Tunnel{},
                  p3::Facade{}, p3::Building{}, p3::Overpass{}, p3::Scenery{}, p3::LampRow{}, p3::Gate{}, p3::Sea{},
                  p3::Side{}, p3::Bridge{}, p3::StageSection{}, p3::Stage{}, p3::Look{}, p3::Weather{}, p3::Hour{},
                  p3::Nightfall{}, p3::BackdropLayer{}, p3::ImageLamp{}, p3::ImageView{}, p3::Image{},
                  p3::LampProfile{}, p3::LampOptics{}, p3::LampFootprint{}) == std::vector<int>(29));
        // A Sky has two in one key. A level does not use the rest of a Theme or Backdrop, and has seven that go by name
        // or are code.
        CHECK(all(p3::Sky{}, p3::Theme{}, p3::Backdrop{}, p3::Level{}) == std::vector{1, 2, 1, 7});
    }

    TEST_CASE("reading what was written gives the same level, and the same road") {
        for (int seed = 0; seed < seeds(20); ++seed) {
            CAPTURE(seed);
            Random random{seed};
            p3::Level level = random_level(random, seed % 4);
            level.looks["a \"look\"\n\xc3\xa9"].dash = {1, 2, 3, 4};
            level.weather = {.visibility = random.number(1e3, 1e5), .rain = random.number(0, 1)};
            level.local_weather[level.looks.begin()->first] = seed % 2 == 0 ? level.weather : p3::Weather{};
            level.images["file"] = {
                .id = seed % 3 == 0 ? p3::first_file_id : -4, .width = random.number(1, 1e6), .file = "a.png"};
            const std::string text = p3::write_level(level);
            const p3::Level again = p3::read_level(text);
            CHECK(p3::write_level(again) == text);
            CHECK((again.images.at("file").id == level.images["file"].id && again.images.at("file").height == 1000));
            CHECK(again.local_weather.begin()->second.visibility == level.local_weather.begin()->second.visibility);
            for (std::size_t i = 0; i < level.stages.size(); ++i) {
                for (std::size_t j = 0; j < level.stages[i].sections.size(); ++j) {
                    const p3::StageSection &one = level.stages[i].sections[j],
                                           &other = again.stages.at(i).sections.at(j);
                    CHECK((one.curve == other.curve && one.half_width == other.half_width && one.left == other.left &&
                           one.tunnel == other.tunnel && one.bridge == other.bridge && one.rails == other.rails &&
                           one.buildings == other.buildings));
                }
            }
            const p3::Way one{p3::World{level}}, other{p3::World{again}};
            for (const double z : {900, 9000, 29'000}) CHECK(one.ground_at({z, 2.5f}) == other.ground_at({z, 2.5f}));
        }
    }

    TEST_CASE("the text has no defaults in it, and a line for each section") {
        const p3::Level level{
            .stages = {{"a", {{60}, {.segments = 80, .curve = 0.1f, .rise = 100'000, .tunnel = p3::Tunnel{}}}}}};
        CHECK(p3::write_level(level) == R"({
  "pseudo3d": 1,
  "stages": [
    {
      "name": "a",
      "sections": [
        {"segments": 60},
        {"segments": 80, "curve": 0.1, "rise": 100000, "tunnel": {}}
      ]
    }
  ]
}
)");
    }

    TEST_CASE("what a file cannot hold is refused, and not lost") {
        const auto error = [](const auto& spoil) {
            p3::Level level{.stages = {straight("a", 9)}};
            spoil(level);
            return p3::try_write_level(level).error();
        };
        CHECK(error([](auto& level) { level.stages[0].sections[0].curve = not_a_number; }) ==
              "stage \"a\", section 0: curve is NaN, which a file cannot hold");
        CHECK(error([](auto& level) { level.looks["\xe9"]; }).ends_with("which is not UTF-8"));
        CHECK(error([](auto& level) {
                  level.generate = [](std::uint64_t) { return std::vector<p3::Stage>{}; };
              }).starts_with("level: generate is a function"));
    }

    TEST_CASE("a game's own images are used by name, join the level only then, and are not written out") {
        const p3::Stock stock{{"palm", {1, 1400, 2800}},
                              {"car", {.id = 2, .views = {{180, "front"}}}},
                              {"front", {3}},
                              {"rock", {4}},
                              {"wall", {5}}};
        const std::string text =
            with_section(R"(, "props": [{"image": "car"}, {"image": "palm"}], "tunnel": {"texture": "wall"})",
                         R"("images": {"palm": {"width": 700}}, )");
        const p3::Level level = p3::read_level(text, stock);
        CHECK((level.images.size() == 4 && !level.images.contains("rock")));
        CHECK((level.images.at("palm").id == 1 && level.images.at("palm").height == 1400));
        const std::string saved = p3::write_level(level, stock);
        CHECK(saved.contains(R"("images": {"palm": {"width": 700}},)"));
        CHECK(p3::write_level(p3::read_level(saved, stock)) == p3::write_level(level));
    }

    TEST_CASE("every error is given at once, with its place, key, value and what is allowed") {
        CHECK(
            errors_in(R"({"pseudo3d": 1, "darkness": 2, "sihgt": 9,
            "images": {"post": {"width": -1}}, "looks": {"shore": {"road": "grey", "visibility": 0}},
            "stages": [{"name": "coast", "next": ["goal"], "sections": [
                {"segments": 2.5, "look": "moon"},
                {"segments": 10, "curve": "hard", "bank": 61, "props": [{"image": "fern", "at": 2001}, 7], "curve": 1},
                {"tunnel": {"texture": "tiles"}, "gates": {"kind": "end"}, "left": {"ground": [[2, 0], [1.5]]}}]}]})") ==
            Errors{
                R"(level: it has an unknown key "sihgt"; allowed: segment_length, sight, shadows, darkness, per_second, wetness, dusk, night, weather, theme, backdrop, keep_left, divider, seed, pseudo3d, $schema, images, looks, stages, files)",
                R"(image "post": file is missing)",
                R"(look "shore": road is "grey"; allowed: a colour such as "#ff8800", or "#ff880080" with its opacity)",
                R"(stage "coast", section 0: segments is 2.5; allowed: a whole number, 1 to 4194304)",
                R"(stage "coast", section 1: curve is "hard"; allowed: a number, -1000 to 1000)",
                R"(stage "coast", section 1: props[1] is 7; allowed: an object, in braces)",
                R"(stage "coast", section 1: it has the key "curve" twice)",
                R"(stage "coast", section 2: segments is missing)",
                R"(stage "coast", section 2: left.ground[1] is a list of 1; allowed: [offset, height])",
                R"(stage "coast", section 2: tunnel.texture is "tiles", but no image has that name)",
                R"(stage "coast", section 2: gates[0].kind is "end"; allowed: checkpoint, start, finish)",
                R"(level: darkness is 2; allowed: 0 to 1)",
                R"(look "shore": visibility is 0; allowed: 1 to 1000000000)",
                R"(image "post": width is -1; allowed: 0 to 1000000000)",
                R"(stage "coast": next[0] is "goal", but no stage has that name)",
                R"(stage "coast", section 0: look is "moon", but no look has that name)",
                R"(stage "coast", section 1: bank is 61; allowed: -60 to 60)",
                R"(stage "coast", section 1: props[0].image is "fern", but no image has that name)",
                R"(stage "coast", section 1: props[0].at is 2001; allowed: 0 to 2000)"});
        CHECK_THROWS_AS(static_cast<void>(p3::read_level("{}")), std::invalid_argument);
    }

    TEST_CASE("bad JSON is given by line and column, and a newer version or another kind of file by name") {
        CHECK(errors_in("{\"pseudo3d\": 1,\r\n  \"\xc3\xa9\": [1, 2,]}")
                  .at(0)
                  .starts_with("line 2, column 14: unexpected ']'"));
        CHECK(errors_in("").at(0) == "the file is empty");
        CHECK(errors_in(R"({"pseudo3d": 2, "wings": true})") ==
              Errors{"level: pseudo3d is 2, which is a newer version; this one reads up to 1"});
        CHECK(errors_in("[1]").at(0).starts_with("level: pseudo3d is missing"));
        CHECK(errors_in(R"({"pseudo3d": 1})") == Errors{"level: stages is missing"});
        CHECK(errors_in("\xff\xfe{") == Errors{"the file is in UTF-16; save it as UTF-8"});
    }

    TEST_CASE("a file as people save and type it is the same level") {
        const std::string clean = p3::write_level(
            p3::read_level(with_section(R"(, "tunnel": {"wall": "#aabbcc"}, "gates": [{"kind": "start"}])")));
        CHECK(
            clean ==
            p3::write_level(p3::read_level(
                "\xef\xbb\xbf// mine\r\n{\"Pseudo3D\": 1.0, \"STAGES\": {\"Name\": \"a\", /* one */\r\n"
                R"("sections": {"Segments": 1e1, "tunnel": {"wall": "#ABC"}, "bridge": null, "gates": {"kind": "Start"}}}})")));
    }

    TEST_CASE("past each limit a file is refused at once") {
        CHECK(errors_in(std::string(p3::max_file_bytes + 1, ' ')) ==
              Errors{"the file has 16777217 bytes; allowed: 16777216"});
        CHECK(errors_in(std::string(100'000, '[')) ==
              Errors{"the file's lists and objects are nested too deeply; allowed: 32"});
        std::string props = R"(, "props": [0)";
        for (int i = 0; i < 1000; ++i) props += ",0";
        const Errors many = errors_in(with_section(props + "]"));
        CHECK((many.size() == p3::max_file_errors + 1 && many.back() == "there may be more errors than these"));
    }

    TEST_CASE("the guide's first level is a lap") {
        const std::string text = project_file("examples/levels/first.json");
        const p3::Stock stock{{"palm", {1}}, {"pine", {2}}, {"mountains", {3}}, {"clouds", {4}}};
        const p3::Level level = p3::read_level(text, stock);
        const p3::World world{level};
        CHECK(p3::Way{world}.lap_segments() == 900);
    }
}

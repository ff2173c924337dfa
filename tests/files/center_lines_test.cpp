// Centre lines from CSV and GeoJSON.
#include "../support/check.hpp"

#include <pseudo3d/level_file/center_lines.hpp>
#include <pseudo3d/world.hpp>

namespace p3 = pseudo3d;

namespace {

void check_error(std::string_view text, std::string_view words) {
    const std::string error = p3::try_read_center_line(text).error();
    CAPTURE(text);
    CAPTURE(error);
    CHECK(error.contains(words));
}

std::string shape(const std::string& type, const std::string& coordinates) {
    return R"({"type": ")" + type + R"(", "coordinates": )" + coordinates + "}";
}

std::string feature(const std::string& geometry) { return R"({"type": "Feature", "geometry": )" + geometry + "}"; }

std::string collection(const std::string& one, const std::string& other) {
    return R"({"type": "FeatureCollection", "features": [)" + feature(one) + "," + feature(other) + "]}";
}

} // namespace

TEST_SUITE("files") {
    TEST_CASE("the manual's centre line is read") {
        const std::string text = "x,y,width\n0,0,12\n0,300,12\n200,500,9\n";
        const p3::Loaded<p3::CenterLine> read = p3::try_read_center_line(text);
        const std::string error = read.errors.empty() ? p3::error_in(read.value) : read.error();
        REQUIRE(error.empty());
        CHECK(p3::error_in(p3::Level{.stages = {p3::stage_from(read.value)}}).empty());
    }

    TEST_CASE("a CSV centre line is the same however it is saved") {
        for (const std::string_view text : {
                 "# x_m,y_m,w_tr_right_m,w_tr_left_m\n-0.5,1200.25,5.125,6\n30,40,5,5\n",
                 "-0.5,1200.25,5.125,6\n30,40,5,5",
                 "-0.5, 1200.25, 5.125, 6\r30, 40, 5, 5\r",
                 "# x y right left\n -.5  1.20025E+3\t5.125 6\n# a note\n+30 040 5. 5\n",
                 "\xef\xbb\xbfX;Y;Right;LEFT\r\n-0,5;1200,25;5,125;6\r\n30;40;5;5\r\n",
                 "sep=;\nMy lap, 2024, 3;;;\n;;;\n;x;y;width;;\n;-0,5;1.200,25;11,125;;\n;;;\n;30;40;10;;\n",
                 "My lap\n\n-0,5\t1\xc2\xa0"
                 "200,25\t5,125\t6\n30\t40\t5\t5\n",
                 "\"Width\n(m)\",Note,\"Y [km]\",x\n\"11,125\",\"a "
                 "\"\"b\"\",\nc\",\"1,20025\",\"-0,5\"\n10,,\"0,04\",30\n",
                 "lat,lon,x,y,width\n1,1,\xe2\x88\x92"
                 "0.5,\"1,200.25\",11.125\n2,2,30,40,10\n",
             }) {
            CAPTURE(text);
            const p3::Loaded<p3::CenterLine> read = p3::try_read_center_line(text);
            CAPTURE(read.error());
            REQUIRE(read.errors.empty());
            REQUIRE(read.value.points.size() == 2);
            CHECK(read.value.points[0].x == -0.5);
            CHECK_NEAR(read.value.points[0].y, 1200.25, 1e-9);
            CHECK(read.value.points[0].width == 11.125f);
            CHECK_NEAR(read.value.points[1].y, 40, 1e-9);
            CHECK(read.value.points[1].width == 10);
        }
    }

    TEST_CASE("a CSV centre line may have heights, degrees and gaps in its widths") {
        const p3::CenterLine line =
            p3::read_center_line("Latitude,Longitude,Elevation (ft),width\n0,0,100,8\n0.01,0,0,\n");
        CHECK_NEAR(line.points[0].height, 30.48, 1e-9);
        CHECK_NEAR(line.points[1].x, 0, 1e-6);
        CHECK_NEAR(line.points[1].y, 1105.74, 0.01);
        CHECK(!line.points[1].width);
    }

    TEST_CASE("a CSV centre line is a lap if its gap is like a step") {
        CHECK(p3::read_center_line("0,0\n0,100\n100,100\n100,0").loop);
        CHECK(p3::read_center_line("0,0\n0,100\n100,100\n100,0\n0,0").points.size() == 4);
        CHECK(!p3::read_center_line("0,0\n0,100\n100,100").loop);
        CHECK(!p3::read_center_line("0,0\n0,1\n0,2\n0,300").loop);
        std::string ring;
        for (int i = 0; i < 60; ++i) {
            ring += std::to_string(std::lround(900 * std::cos(i * 0.10472))) + "," +
                    std::to_string(std::lround(900 * std::sin(i * 0.10472))) + "\n";
            if (i > 0 && i != 58) CHECK(p3::read_center_line(ring).loop == (i == 59));
        }
    }

    TEST_CASE("a doubtful CSV centre line is refused with its line and value") {
        check_error("", "no row with an x and a y");
        check_error("x,y\n1,2\n", "number of points is 1");
        check_error("x,y\n1,2\n\n3,NaN\n", R"(line 4: column "y" has "NaN")");
        check_error("x,y\n1,2\n#N/A,4\n5,6\n", R"(line 3: column "x" has "#N/A")");
        check_error("x,y\n1,2\n3\n", R"(line 3: column "y" has nothing)");
        check_error("1,oops\n3,4\n5,6\n", R"(line 1: column "y" has "oops")");
        check_error("oops,2\n3,4\n5,6\n", R"(line 1: "oops" and "2" are not numbers)");
        check_error("x,y\n1,2\n3,1e999\n", "too large");
        check_error("x;y\n1,234;5\n7;8\n", R"(line 2: column "x" has "1,234", in which the mark)");
        check_error("x;y\n0,5;1.234\n7;8\n", R"("1.234", in which the mark)");
        check_error("x;y\n-0.320123;1.087.714\n7;8\n", "use one mark throughout");
        check_error("x,y\n1,5,2,5\n3,5,4,5\n", R"(line 2: "5" is past the last of the 2 columns)");
        check_error("1,2,3\n4,5,6\n", R"("3" could be a width or a height)");
        check_error("b,a\n1,2\n4,5\n", "known names");
        check_error("x,y,X\n1,2,3\n", "mean the same");
        check_error("x,y,left\n1,2,3\n", "only one side");
        check_error("x,y,left,right\n1,2,3,\n", R"(column "right" has nothing)");
        check_error("x,y,width (yd)\n1,2,3\n", "is not known");
        check_error("x,y,width\n1,2,-3\n", "line 2: width is -3");
        check_error("lon,lat\n1,95\n", "line 2: latitude is 95");
        check_error("\xff\xfex", "UTF-16");
        CHECK(p3::try_read_center_line("x,y\na,1\n2,b\n3,4").errors.size() == 2);
        CHECK_THROWS_AS(static_cast<void>(p3::read_center_line("x,y")), std::invalid_argument);
    }

    TEST_CASE("a GeoJSON centre line is found in any wrapping") {
        // At 60 degrees north, a degree is 55,800 m from west to east and 111,412 m from south to north.
        const std::string ring = "[[10,60,5],[10.01,60,6],[10,60.01,7],[10,60,5]]", line = shape("LineString", ring);
        for (const std::string& text :
             {line, "\xef\xbb\xbf// mine\n" + feature(line), collection(shape("Point", "[1,2]"), line),
              collection("null", line), collection(shape("LineString", "[[10,60.001],[10,60.002]]"), line),
              shape("Polygon", "[" + ring + ",[[0,0]]]"), shape("MultiPolygon", "[[" + ring + "]]"),
              shape("MultiLineString", "[[[10,60,5],[10.01,60,6]],[[10.01,60,6],[10,60.01,7],[10,60,5]]]")}) {
            CAPTURE(text);
            const p3::CenterLine read = p3::read_center_line(text);
            REQUIRE(read.points.size() == 3);
            CHECK(read.loop);
            CHECK_NEAR(read.points[1].x, 558.0, 0.1);
            CHECK_NEAR(read.points[2].y, 1114.1, 0.1);
            CHECK(read.points[2].height == 7);
        }
        const p3::CenterLine across = p3::read_center_line(shape("LineString", "[[179.995,0],[-179.995,0]]"));
        CHECK(!across.loop);
        CHECK_NEAR(across.points[1].x, 1113.2, 0.1);
    }

    TEST_CASE("a doubtful GeoJSON centre line is refused with its place") {
        const std::string line = shape("LineString", "[[0,0],[0,1]]");
        check_error("{\n\"type\"", "line 2");
        check_error(shape("Point", "[1,2]"), "no LineString");
        check_error(R"({"type": "LineString"})", "coordinates: it is missing");
        check_error(shape("LineString", "7"), "must be a list");
        check_error(feature(shape("LineString", R"([[0,0],[0,"1"]])")), R"(geometry.coordinates[1]: found "1")");
        check_error(shape("LineString", "[[0,0],[500000,1]]"), "longitude is 500000");
        check_error(shape("LineString", "[[0,0,4],[0,1]]"), "coordinates[1]: it has no altitude");
        check_error(shape("LineString", "[[0,0],[20,0]]"), "over 1,000 km");
        check_error(collection(line, line), "features[1].geometry.coordinates: this line does not start");
    }

    TEST_CASE("a damaged centre line gives a line or an error") {
        const std::string letters = "\",;\t\n\r#-.e09 x[]{}";
        for (int seed = 0; seed < support::seeds(200); ++seed) {
            support::Random random{seed};
            std::string text = seed % 2 == 0 ? "x,y,z\n0,0,1\n\"0\",90.5,2\n70,90,3\n"
                                             : shape("Polygon", "[[[0,0],[0,0.001],[0.001,0],[0,0]]]");
            const auto any = [&](const std::string& of) {
                return static_cast<std::size_t>(random.real(0, static_cast<double>(of.size())));
            };
            for (int i = random.whole(1, 4); i > 0; --i) text[any(text)] = letters[any(letters)];
            const p3::Loaded<p3::CenterLine> read = p3::try_read_center_line(text);
            CHECK((!read.errors.empty() || read.value.points.size() >= 2));
        }
    }
}

// Internal to level_file.hpp: finds each image of a level in its PNG or sprite sheet.

#ifndef PSEUDO3D_LEVEL_FILE_ART_FINDER_HPP
#define PSEUDO3D_LEVEL_FILE_ART_FINDER_HPP

#include "../mesh/images.hpp"
#include "art.hpp"
#include "sprite_sheet.hpp"
#include "stock.hpp"

#include <numeric>

namespace pseudo3d::detail {

/// The width and height in the header of a PNG; nothing for any other file.
[[nodiscard]] inline std::optional<std::array<double, 2>> png_size(std::string_view bytes) {
    if (bytes.size() < 24 || !bytes.starts_with("\x89PNG\r\n\x1a\n") || bytes.substr(12, 4) != "IHDR") return {};
    std::array<double, 2> size{};
    for (std::size_t i = 0; i < 8; ++i) size[i / 4] = 256 * size[i / 4] + static_cast<unsigned char>(bytes[16 + i]);
    return size;
}

/// It reads each file once. It refers to the function.
class ArtFinder {
public:
    ArtFinder(Level level, const ReadFile& read) : read_{read}, result_{{std::move(level)}} {}

    [[nodiscard]] Loaded<Art> find() && {
        for (const auto& each : result_.value.level.images) ids_.reserve(each.second.id);
        for (auto& each : result_.value.level.images) {
            place_ = "image " + quoted_text(each.first);
            if (!each.second.file.empty() && !stopped_ && std::ssize(result_.errors) <= max_file_errors)
                find(each.second);
        }
        return std::move(result_);
    }

private:
    /// A file that an image names. A PNG counts as a sheet with one frame, which has no name.
    struct Source {
        std::optional<std::size_t> file{}; ///< in Art::files; none if it is at fault, which has been reported
        SpriteSheet sheet{};
        std::map<std::string, std::size_t, std::less<>> frames{}, tags{};
        std::vector<int> all{}; ///< the number of each frame
    };

    [[nodiscard]] static std::string with_slashes(std::string path) {
        std::replace(path.begin(), path.end(), '\\', '/');
        return path;
    }

    void fail(const std::string& path, const std::string& fault) {
        report(result_.errors, place_, quoted_text(path) + fault);
    }

    /// Adds to a total. Past its limit, all work stops.
    bool spend(double& total, double amount, int most, const char* what) {
        total += amount;
        if (total > most && !std::exchange(stopped_, true))
            report(result_.errors, place_,
                   "it brings the level's art to " + Checker::text(total) + what +
                       "; allowed: " + std::to_string(most));
        return !stopped_;
    }

    [[nodiscard]] std::optional<std::string> bytes_of(const std::string& path) {
        const auto& carried = result_.value.level.files;
        if (const auto found = carried.find(path); found != carried.end()) return found->second;
        Loaded<std::string> file = read_(path);
        if (file.errors.empty()) return std::move(file.value);
        fail(path, " cannot be read: " + file.errors.front());
        return {};
    }

    std::optional<std::size_t> add_png(const std::string& path, std::string_view bytes) {
        const std::optional<std::array<double, 2>> size = png_size(bytes);
        const double width = size ? (*size)[0] : 0, height = size ? (*size)[1] : 0;
        if (!size)
            fail(path, " is not a PNG");
        else if (!within(width, 1, max_art_side) || !within(height, 1, max_art_side))
            fail(path, " is " + Checker::text(width) + " by " + Checker::text(height) + "; allowed: 1 to " +
                           std::to_string(max_art_side) + " a side");
        else if (spend(stored_, width * height, max_art_texels, " texels")) {
            std::vector<ArtFile>& files = result_.value.files;
            files.push_back({path,
                             {.width = static_cast<int>(width),
                              .height = static_cast<int>(height),
                              .texture = static_cast<int>(files.size())},
                             std::string{bytes}});
            return pngs_[path] = files.size() - 1;
        }
        return pngs_[path] = std::nullopt;
    }

    std::optional<std::size_t> png_at(const std::string& path) {
        if (const auto known = pngs_.find(path); known != pngs_.end()) return known->second;
        const std::optional<std::string> bytes = bytes_of(path);
        return bytes ? add_png(path, *bytes) : pngs_[path] = std::nullopt;
    }

    [[nodiscard]] Source whole(std::optional<std::size_t> file) const {
        if (!file) return {};
        const Sheet& png = result_.value.files[*file].sheet;
        return {file, {.frames = {{.region = {0, 0, 0, png.width, png.height}}}}, {}, {}, {0}};
    }

    Source open(const std::string& path) {
        if (pngs_.contains(path)) return whole(png_at(path));
        const std::optional<std::string> bytes = bytes_of(path);
        if (!bytes) return {};
        if (png_size(*bytes)) return whole(add_png(path, *bytes));
        if (!same_word(std::string_view{path}.substr(path.rfind('.') + 1), "json") &&
            bytes->find("\"frames\"") == std::string::npos) {
            fail(path, " is neither a PNG nor the JSON of a sprite sheet");
            return {};
        }
        Loaded<SpriteSheet> data = try_read_sheet(*bytes);
        for (const std::string& error : data.errors) fail(path, ", " + error);
        return data.errors.empty() ? open_sheet(path, std::move(data.value)) : Source{};
    }

    Source open_sheet(const std::string& path, SpriteSheet sheet) {
        // A sheet that names no picture has it beside itself, under the same name.
        const std::size_t folder = path.rfind('/') + 1;
        const std::string image =
            sheet.image.empty() ? path.substr(folder, path.rfind('.') - folder) + ".png" : with_slashes(sheet.image);
        const bool absolute = image.starts_with('/') || image.find(':') == 1;
        Source source{png_at(absolute ? image : path.substr(0, folder) + image), std::move(sheet)};
        if (!source.file) return {};
        const Sheet& png = result_.value.files[*source.file].sheet;
        const SpriteSheet& data = source.sheet;
        if (data.width > 0 && (data.width != png.width || data.height != png.height)) {
            fail(path, " is for a picture of " + std::to_string(data.width) + " by " + std::to_string(data.height) +
                           ", but " + quoted_text(image) + " is " + std::to_string(png.width) + " by " +
                           std::to_string(png.height));
            return {};
        }
        for (std::size_t i = 0; i < data.frames.size(); ++i) {
            source.frames.emplace(data.frames[i].name, i);
            source.all.push_back(static_cast<int>(i));
            if (error_in(Sheet{png.width, png.height, {data.frames[i].region}}).empty()) continue;
            fail(path, ", frame " + quoted_text(data.frames[i].name) + ": it reaches outside " + quoted_text(image));
            return {};
        }
        for (std::size_t i = 0; i < data.tags.size(); ++i) source.tags.emplace(data.tags[i].name, i);
        return source;
    }

    /// The frames that an image shows, in order: a tag's, one by name, or else all. None if there is no such name.
    std::span<const int> frames_of(const Image& image, const Source& source) {
        if (const auto tag = source.tags.find(image.frame); tag != source.tags.end())
            return source.sheet.tags[tag->second].frames;
        if (image.frame.empty()) return source.all;
        // TexturePacker names a frame after its file.
        for (const std::string& name : {image.frame, image.frame + ".png"})
            if (const auto frame = source.frames.find(name); frame != source.frames.end())
                return std::span{source.all}.subspan(frame->second, 1);
        fail(image.file, " has no frame or tag named " + quoted_text(image.frame));
        return {};
    }

    void find(Image& image) {
        const std::string path = with_slashes(image.file);
        if (!sources_.contains(path)) sources_[path] = open(path);
        const Source& source = sources_[path];
        const std::span<const int> shown = source.file ? frames_of(image, source) : std::span<const int>{};
        if (shown.empty()) return;
        const SheetFrame& first = source.sheet.frames[static_cast<std::size_t>(shown[0])];
        fit_size(image, static_cast<float>(first.region.full_height()) / static_cast<float>(first.region.full_width()));
        if (image.pivot == Image{}.pivot) image.pivot = first.pivot;
        add_region(source, first.region, image.id);
        if (shown.size() > 1 && image.frames.empty()) animate(image, source, shown);
    }

    void add_region(const Source& source, Region region, int id) {
        region.id = id;
        if (spend(cut_, sheet_detail::texels_of(region), max_art_texels, " texels"))
            result_.value.files[source.file.value_or(0)].sheet.regions.push_back(region);
    }

    /// An Image's frames are all as long as each other, so a longer one is repeated. A `frame_seconds` of the image's
    /// own takes the place of the sheet's times.
    void animate(Image& image, const Source& source, std::span<const int> shown) {
        const auto frame = [&](int index) -> const SheetFrame& {
            return source.sheet.frames[static_cast<std::size_t>(index)];
        };
        const bool timed = image.frame_seconds == Image{}.frame_seconds;
        const auto milliseconds = [&](int index) {
            return timed ? std::max<int>(pixel_from(limited(1000 * frame(index).seconds, 0, 1e8f)), 1) : 1;
        };
        int tick = 0;
        for (const int index : shown) tick = std::gcd(tick, milliseconds(index));
        if (timed) image.frame_seconds = static_cast<float>(tick) / 1000;
        std::map<int, int> ids{{shown[0], image.id}};
        for (const int index : shown) {
            const int repeats = milliseconds(index) / tick;
            if (!spend(played_, repeats, max_art_frames, " frames")) return;
            if (!ids.contains(index)) add_region(source, frame(index).region, ids[index] = ids_.next());
            image.frames.insert(image.frames.end(), static_cast<std::size_t>(repeats), ids[index]);
        }
    }

    const ReadFile& read_;
    Loaded<Art> result_;
    std::map<std::string, Source> sources_;
    std::map<std::string, std::optional<std::size_t>> pngs_; ///< as Source::file
    IdSource ids_;
    std::string place_;
    double stored_ = 0, cut_ = 0, played_ = 0; ///< texels in files, texels in images, and frames
    bool stopped_ = false;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_LEVEL_FILE_ART_FINDER_HPP

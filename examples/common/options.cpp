#include "options.hpp"

#include "png.hpp"

namespace demo {
namespace {

std::optional<double> number_in(const std::string& text, double low, double high) {
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    if (text.empty() || *end != '\0' || !p3::within(value, low, high)) return {};
    return value;
}

std::optional<int> whole_number_in(const std::string& text, int low, int high) {
    const std::optional<double> value = number_in(text, low, high);
    if (!value || *value != std::floor(*value)) return {};
    return static_cast<int>(*value);
}

std::string range(double low, double high) {
    return "from " + p3::Checker::text(low) + " to " + p3::Checker::text(high);
}

} // namespace

Options& Options::text(std::string_view usage, std::string& value, std::string_view help) {
    return add(usage, help, value, [&value](const std::string& word) {
        value = word;
        return word.empty() ? "any text but an empty one" : "";
    });
}

Options& Options::number(std::string_view usage, double& value, double low, double high, std::string_view help) {
    return add(usage, help, p3::Checker::text(value), [&value, low, high](const std::string& word) {
        const std::optional<double> found = number_in(word, low, high);
        value = found.value_or(value);
        return found ? "" : "a number " + range(low, high);
    });
}

Options& Options::number(std::string_view usage, int& value, int low, int high, std::string_view help) {
    return add(usage, help, std::to_string(value), [&value, low, high](const std::string& word) {
        const std::optional<int> found = whole_number_in(word, low, high);
        value = found.value_or(value);
        return found ? "" : "a whole number " + range(low, high);
    });
}

Options& Options::choice(std::string_view usage, std::string& value, std::string_view help) {
    const std::string choices{usage.substr(usage.find(' ') + 1)};
    return add(usage, help, value, [&value, choices](const std::string& word) {
        value = word;
        const bool listed = ('|' + choices + '|').contains('|' + word + '|');
        return listed && !word.contains('|') ? "" : choices;
    });
}

Options& Options::size(int& width, int& height) {
    const auto read = [&width, &height](const std::string& word) -> std::string {
        const std::size_t cross = word.find_first_of("xX");
        const auto across = whole_number_in(word.substr(0, cross), 1, max_png_pixels);
        const auto down = whole_number_in(word.substr(cross + 1), 1, max_png_pixels);
        if (cross == std::string::npos || !across || !down)
            return "a size like 1280x720, each side " + range(1, max_png_pixels);
        width = *across;
        height = *down;
        return "";
    };
    return add("--size WxH", "of a frame, in pixels", std::to_string(width) + 'x' + std::to_string(height), read);
}

Options& Options::flag(std::string_view name, bool& value, std::string_view help) {
    return add(name, help, "", [&value](const std::string& word) {
        value = true;
        return word.empty() ? "" : "no value";
    });
}

Options& Options::add(std::string_view usage, std::string_view help, const std::string& fallback, Reader read) {
    const std::string note = fallback.empty() ? "" : " (default: " + fallback + ")";
    options_.push_back(
        {std::string{usage.substr(0, usage.find(' '))}, std::string{usage}, std::string{help} + note, std::move(read)});
    return *this;
}

std::optional<int> Options::parse(int count, const char* const* arguments) {
    const std::vector<std::string> words(arguments, arguments + count);
    for (std::size_t next = 1; next < words.size();) {
        if (words[next] == "--help" || words[next] == "-h") {
            print_help();
            return 0;
        }
        const std::string error = read_option(words, next);
        if (error.empty()) continue;
        static_cast<void>(std::fprintf(stderr, "%s: %s\n", program_.c_str(), error.c_str()));
        return 2;
    }
    return {};
}

bool Options::given(std::string_view name) const {
    return std::any_of(options_.begin(), options_.end(),
                       [name](const Option& option) { return option.given && option.name == name; });
}

std::string Options::read_option(const std::vector<std::string>& words, std::size_t& next) {
    const std::string& word = words[next++];
    const std::string name = word.substr(0, word.find('='));
    const auto option =
        std::find_if(options_.begin(), options_.end(), [&](const Option& each) { return each.name == name; });
    if (option == options_.end()) return "unknown option '" + name + "'; --help lists them";
    std::string value;
    if (name != word) {
        value = word.substr(name.size() + 1);
    } else if (option->usage != name) {
        if (next == words.size() || words[next].starts_with("--")) return name + " needs a value: " + option->usage;
        value = words[next++];
    }
    option->given = true;
    const std::string allowed = option->read(value);
    return allowed.empty() ? "" : name + " is '" + value + "'; allowed: " + allowed;
}

void Options::print_help() const {
    std::printf("Usage: %s [options]\n\n%s\n\n", program_.c_str(), summary_.c_str());
    int width = 6;
    for (const Option& option : options_) width = std::max(width, static_cast<int>(option.usage.size()));
    for (const Option& option : options_) std::printf("  %-*s  %s\n", width, option.usage.c_str(), option.help.c_str());
    std::printf("  %-*s  show this text\n", width, "--help");
}

} // namespace demo

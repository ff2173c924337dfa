// Command-line options, given as "--name value" or "--name=value", with --help.

#ifndef DEMO_OPTIONS_HPP
#define DEMO_OPTIONS_HPP

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace demo {

/// Binds options to variables, which must outlive it. What a variable holds when bound is its default.
/// Each `usage` is a name and a word for its value, as in "--out DIR".
class Options {
public:
    /// Takes a value's text. Returns nothing if it is good, or else what is allowed, as in "a number from 0 to 2".
    using Reader = std::function<std::string(const std::string& value)>;

    Options(std::string program, std::string summary) : program_{std::move(program)}, summary_{std::move(summary)} {}

    /// Any text but an empty one.
    Options& text(std::string_view usage, std::string& value, std::string_view help);
    Options& number(std::string_view usage, double& value, double low, double high, std::string_view help);
    Options& number(std::string_view usage, int& value, int low, int high, std::string_view help);
    /// One of the words in `usage`, as in "--track demo|ramp".
    Options& choice(std::string_view usage, std::string& value, std::string_view help);
    /// "--size WxH", up to the largest PNG.
    Options& size(int& width, int& height);
    /// An option with no value, which sets `value`.
    Options& flag(std::string_view name, bool& value, std::string_view help);
    /// Any other kind. `fallback` is the default that --help shows, if any.
    Options& add(std::string_view usage, std::string_view help, const std::string& fallback, Reader read);

    /// Reads main()'s arguments. After printing the help or an error, it gives the status to exit with.
    [[nodiscard]] std::optional<int> parse(int count, const char* const* arguments);

    /// Whether the option called `name` was on the command line.
    [[nodiscard]] bool given(std::string_view name) const;

private:
    struct Option {
        std::string name, usage, help;
        Reader read;
        bool given = false;
    };

    /// Reads the option at `next`, and moves past it. Returns what is wrong with it, or nothing.
    [[nodiscard]] std::string read_option(const std::vector<std::string>& words, std::size_t& next);
    void print_help() const;

    std::string program_, summary_;
    std::vector<Option> options_;
};

} // namespace demo

#endif

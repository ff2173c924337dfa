// Internal: the means by which each field of the plain data is described once. Checking, and the reader, writer and
// schema of level_file.hpp, all walk these descriptions.

#ifndef PSEUDO3D_DETAIL_FIELDS_HPP
#define PSEUDO3D_DETAIL_FIELDS_HPP

#include "../road.hpp"

namespace pseudo3d::detail {

/// What a text, or the id of an image, refers to.
enum class Names : std::uint8_t { nothing, image, look, stage };

/// What a field may hold. It applies to each item of a list.
struct Rule {
    double low = -1e15, high = 1e15;
    bool along = false; ///< it is a z that counts from the start of its section, and ends with that
    Names names = Names::nothing;
    bool required = false;
    std::string_view item{}; ///< for a list whose items are places in messages, what one is called

    [[nodiscard]] constexpr Rule needed() const { return {low, high, along, names, true, item}; }
};

namespace rules {
inline constexpr Rule any{}, fraction{0, 1}, along{0, 1e15, true}, spacing{0, 1e15};
inline constexpr Rule offset{-max_offset, max_offset}, near_offset{-max_offset / 2, max_offset / 2};
inline constexpr Rule size{0.001, max_size}, length{0, max_size}, height{-max_size, max_size},
    segments{1, max_segments};
inline constexpr Rule image{INT32_MIN, INT32_MAX, false, Names::image};
} // namespace rules

/// A description has:
///   - `name`, for the schema;
///   - `each(field)`, which calls `field(key, member, rule, help)` for every member. A file holds the fields of a
///     member with an empty key in place of that member;
///   - perhaps `cross_check(value, inspector)`, for what involves more than one field;
///   - perhaps `listed`, if a file holds its fields as a list, with no keys.
/// That of an enum has only `words`, in the order of its values.
template <class T>
struct Fields {};

template <class T>
concept Described = requires { Fields<T>::name; };

template <class T>
concept Listed = Described<T> && Fields<T>::listed;

template <class T>
concept Worded = requires { Fields<T>::words; };

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::same_as<T, bool>;

/// Two members that a file holds as one pair.
template <class Owner, class T>
struct Both {
    T Owner::*first, Owner::*second;
};

template <class Owner, class T>
[[nodiscard]] const T& field_of(const Owner& owner, T Owner::* member) {
    return owner.*member;
}

template <class Owner, class T>
[[nodiscard]] std::array<T, 2> field_of(const Owner& owner, Both<Owner, T> both) {
    return {owner.*both.first, owner.*both.second};
}

/// Where a walk through the data has got to. It makes no text until it is asked.
class Path {
public:
    struct Step {
        std::string_view key{};
        std::optional<std::size_t> index{};
        bool place = false;                ///< `key` is as in Rule::item
        const std::string* name = nullptr; ///< in place of the index, if it is not empty
    };

    /// Calls `visit` one step further in.
    template <std::invocable Visit>
    void enter(const Step& step, Visit visit) {
        steps_[depth_] = step;
        ++depth_;
        visit();
        --depth_;
    }

    /// The step to an item of the list that the last step led to.
    template <class Item, std::invocable Visit>
    void enter_item(const Item& item, std::size_t index, const Rule& rule, Visit visit) {
        if (rule.item.empty()) return enter({{}, index}, visit);
        const Step list = std::exchange(steps_[depth_ - 1], {rule.item, index, true});
        if constexpr (requires { item.name; }) steps_[depth_ - 1].name = &item.name;
        visit();
        steps_[depth_ - 1] = list;
    }

    [[nodiscard]] bool in_list() const { return depth_ > 0 && steps_[depth_ - 1].index; }

    /// As in `stage "pass", section 3`.
    [[nodiscard]] std::string place() const {
        std::string text;
        for (const Step& step : std::span{steps_.data(), depth_}) {
            if (!step.place) continue;
            text.append(text.empty() ? "" : ", ").append(step.key);
            if (step.index && (step.name == nullptr || step.name->empty()))
                text.append(" ").append(std::to_string(*step.index));
            else if (step.name != nullptr)
                text.append(" \"").append(*step.name).append("\"");
        }
        return text.empty() ? "level" : text;
    }

    /// What is inside that place, as in `rails[0].height`; or `it`.
    [[nodiscard]] std::string key() const {
        std::string text;
        for (const Step& step : std::span{steps_.data(), depth_}) {
            if (step.place) continue;
            if (!step.key.empty()) text.append(text.empty() ? "" : ".").append(step.key);
            if (step.index) text.append("[").append(std::to_string(*step.index)).append("]");
        }
        return text.empty() ? "it" : text;
    }

private:
    std::array<Step, 16> steps_{}; // the descriptions nest less deeply than this
    std::size_t depth_ = 0;
};

[[nodiscard]] inline std::string allowed(double low, double high) {
    return Checker::text(low) + " to " + Checker::text(high);
}

/// Checks data against its descriptions, and reports every fault.
class Inspector {
public:
    Path path;
    double length = 1e15; ///< of the section in hand

    /// Reports that the thing at `path` is at fault. `words` go on from its key, as in " is 2; allowed: 0 to 1".
    virtual void fail(std::string_view words) = 0;

    /// The same for one of its fields.
    void fail_at(const Path::Step& step, std::string_view words) {
        path.enter(step, [&] { fail(words); });
    }

    template <Described T>
    void inspect(const T& value, const Rule& /*rule*/ = {}) {
        if constexpr (requires { Fields<T>::prepare(value, *this); }) Fields<T>::prepare(value, *this);
        Fields<T>::each([&](std::string_view key, auto member, const Rule& rule, std::string_view /*help*/) {
            path.enter({key}, [&] { inspect(field_of(value, member), rule); });
        });
        if constexpr (requires { Fields<T>::cross_check(value, *this); }) Fields<T>::cross_check(value, *this);
    }

    template <Number T>
    void inspect(const T& value, const Rule& rule) {
        inspect_number(static_cast<double>(value), rule);
    }

    template <Worded T>
    void inspect(const T& value, const Rule& /*rule*/) {
        inspect_number(static_cast<int>(value), {0, count(Fields<T>::words.size() - 1)});
    }

    void inspect(const std::string& text, const Rule& rule) {
        const bool optional = !rule.required && !path.in_list();
        if (rule.names == Names::nothing || (text.empty() && optional) || knows(rule.names, text)) return;
        constexpr std::array kinds{"", "image", "look", "stage"};
        fail(" is \"" + text + "\", but no " + kinds[static_cast<std::size_t>(rule.names)] + " has that name");
    }

    void inspect(std::same_as<bool> auto /*flag*/, const Rule& /*rule*/) {}
    void inspect(std::same_as<Color> auto /*color*/, const Rule& /*rule*/) {}

    template <class T>
    void inspect(const std::optional<T>& value, const Rule& rule) {
        if (value) inspect(*value, rule);
    }

    template <class T>
    void inspect(const std::vector<T>& items, const Rule& rule) {
        inspect_items(std::span<const T>{items}, rule);
    }

    template <class T, std::size_t Size>
    void inspect(const std::array<T, Size>& items, const Rule& rule) {
        inspect_items(std::span<const T>{items}, rule);
    }

    template <class T>
    void inspect_items(std::span<const T> items, const Rule& rule) {
        for (std::size_t i = 0; i < items.size(); ++i)
            path.enter_item(items[i], i, rule, [&] { inspect(items[i], rule); });
    }

    /// Requires the list with this key to have so many items.
    void inspect_count(std::string_view key, std::size_t size, double low, double high) {
        if (!within(count(size), low, high))
            fail_at({key}, " has " + std::to_string(size) + " items; allowed: " + allowed(low, high));
    }

    /// The length of a segment, for those that need it.
    [[nodiscard]] virtual double segment_length() const { return 1; }

protected:
    ~Inspector() = default;

    [[nodiscard]] virtual bool knows(Names /*kind*/, const std::string& /*name*/) const { return true; }

private:
    void inspect_number(double value, const Rule& rule) {
        const double high = rule.along ? length : rule.high;
        // A limit may not be a float, and the float that is nearest to it is allowed too.
        const double slack = rule.along ? 0 : 1e-7 * std::abs(high - std::floor(high));
        if (!within(value, rule.low - 1e-7 * std::abs(rule.low - std::floor(rule.low)), high + slack))
            fail(" is " + Checker::text(value) + "; allowed: " + allowed(rule.low, high));
    }
};

/// Gives the first fault in `value` to `checker`, as one of its current item.
template <Described T>
Checker& inspect_fields(Checker& checker, const T& value) {
    struct First final : Inspector {
        Checker& to;
        explicit First(Checker& checker) : to{checker} {}
        void fail(std::string_view words) override { to.fail(path.key().append(words)); }
    };
    First{checker}.inspect(value);
    return checker;
}

template <>
struct Fields<Point> {
    static constexpr std::string_view name = "Point";
    static constexpr bool listed = true;
    static void each(auto field) {
        field("x", &Point::x, rules::fraction, "The fraction across the image, from its left");
        field("y", &Point::y, rules::fraction, "The fraction down the image, from its top");
    }
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_DETAIL_FIELDS_HPP

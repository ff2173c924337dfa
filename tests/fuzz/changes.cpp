// Changes the numbers of a level, which it finds by walking the library's own descriptions of its fields.
#include "levels.hpp"

#include <variant>

namespace fuzz {
namespace {

/// One number of a level. Its site is that of its description.
struct Field {
    std::string_view key;
    Range allowed;
    Site site;
    std::variant<int*, float*, double*> number{};

    [[nodiscard]] double get() const {
        return std::visit([](auto* own) { return static_cast<double>(*own); }, number);
    }

    void set(double value) const {
        if (int* const* whole = std::get_if<int*>(&number)) **whole = to_int(value);
        if (float* const* real = std::get_if<float*>(&number)) **real = to_float(value);
        if (double* const* exact = std::get_if<double*>(&number)) **exact = value;
    }
};

template <class T>
void gather(T& value, Field field, std::vector<Field>& all);

/// Is called for each field in the description of `owner`.
template <class T>
struct FieldGatherer {
    T& owner;
    std::vector<Field>& all;

    template <class Member>
    void operator()(std::string_view key, Member member, const p3::detail::Rule& rule, std::string_view /*help*/,
                    Site site = Site::current()) const {
        if constexpr (std::is_member_pointer_v<Member>) gather(owner.*member, {key, {rule.low, rule.high}, site}, all);
    }
};

template <class T>
void gather(T& value, Field field, std::vector<Field>& all) {
    if constexpr (p3::detail::Described<T>) {
        p3::detail::Fields<T>::each(FieldGatherer<T>{value, all});
    } else if constexpr (requires { field.number = &value; }) {
        field.number = &value;
        all.push_back(field);
    } else if constexpr (requires { value.has_value(); }) {
        if (value) gather(*value, field, all);
    } else if constexpr (requires { value.second; }) {
        gather(value.second, field, all);
    } else if constexpr (requires { value.begin(); } && !std::same_as<T, std::string>) {
        for (auto& item : value) gather(item, field, all);
    }
}

std::vector<Field> fields_of(p3::Level& level) {
    std::vector<Field> all;
    gather(level, {}, all);
    gather(level.images, {}, all);
    gather(level.local_weather, {}, all);
    gather(level.traction, {}, all);
    gather(level.stages, {}, all);
    return all;
}

/// Gives one field another value, and perhaps all that have its description.
void change_one(Input& in, std::span<const Field> fields) {
    const std::size_t high = in.byte();
    const Field& chosen = fields[(high * 256 + in.byte()) % fields.size()];
    const double usual = 3 * std::abs(chosen.get()) + 1;
    const std::array values{in.real({-usual, usual}, chosen.allowed), chosen.allowed.low, chosen.allowed.high};
    const double value = values[in.byte() % values.size()];
    const bool all = in.flag();
    for (const Field& field : fields)
        if (&field == &chosen ||
            (all && field.key.data() == chosen.key.data() && field.site.line() == chosen.site.line()))
            field.set(value);
}

/// Whether a count is between what is quick and what is refused at once.
bool is_many(double count, double quick, double limit) { return p3::within(count, quick, limit); }

} // namespace

std::vector<std::string_view> change(Input& in, p3::Level& level) {
    const std::vector<Field> fields = fields_of(level);
    for (int left = in.spoil ? 0 : in.below(5); left > 0; --left) change_one(in, fields);
    std::vector<std::string_view> wrong;
    for (const Field& field : fields) {
        if (in.spoil) field.set(in.offer(field.get(), {field.site, field.allowed}));
        const auto [low, high] = field.allowed;
        if (!p3::within(field.get(), low - 1e-6 * std::abs(low), high + 1e-6 * std::abs(high)))
            wrong.push_back(field.key);
    }
    return wrong;
}

bool is_huge(const p3::Level& level) {
    const bool far_sighted = is_many(level.sight, 1000, 10'000);
    bool huge = far_sighted && level.generate;
    for (const p3::Stage& stage : level.stages) {
        for (const p3::StageSection& section : stage.sections) {
            const auto check = [&](const auto& rows, double quick) {
                for (const auto& row : rows)
                    huge = huge || is_many(section.segments * 1.0 * level.segment_length / row.every, quick, 1e9);
            };
            huge = huge || is_many(section.segments, 2000, p3::max_segments);
            for (const p3::LampRow& lamps : section.lamps) // thousands of lamps would each light every segment
                huge = huge || (far_sighted && is_many(lamps.range, 50'000, p3::max_size));
            check(section.props, 500);
            check(section.markings, 500);
            check(section.lamps, 200);
            check(section.buildings, 200);
        }
    }
    return huge;
}

} // namespace fuzz

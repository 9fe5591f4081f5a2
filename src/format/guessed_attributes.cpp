#include "format/guessed_attributes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "format/line_checks.hpp"
#include "format/spelling.hpp"
#include "format/text.hpp"
#include "minirt/scene/materials.hpp"

namespace minirt {

bool GuessedAttributes::apply(Line& line, Problems& problems) {
    bool has_guessed = false;
    for (const std::string_view fields : line.extras) {
        for (const Guess& guess : guesses_for(fields)) has_guessed |= line.usable && take(line, guess);
    }
    if (has_guessed) return true;
    for (const std::string_view fields : line.extras) warn_of_extra_fields(line, fields, problems);
    return false;
}

/// The line's own attributes come first, and then the earlier guesses.
bool GuessedAttributes::take(Line& line, const Guess& guess) {
    const auto field = std::ranges::find_if(line.description->fields,
                                            [&](const Field& f) { return f.of_material && f.name == guess.attribute; });
    if (field == line.description->fields.end() || is_written(*field, line.element)) return false;
    const std::scoped_lock lock(mutex_);
    std::string value = guess.value;
    if (field->names_file()) {
        const std::optional<Image> image = image_for(guess.value);
        if (!image) return false;
        field->set(line.element, image->index);
        value = spelled_name(image->name);
    } else if (field->type == Field::Type::colour) {
        const Colour first = std::get<Body>(line.element).object.colour;
        const Colour other = std::max({first.r, first.g, first.b}) > 100 ? Colour(0) : white;
        field->set(line.element, other);
        value = spelled(dvec3(other));
    } else {
        Element tried = line.element;
        field->set(tried, value);
        const Body& body = std::get<Body>(tried);
        const std::optional<Material> whole = resolved(scene_, body.material);
        if (!whole || material_problem(*whole, &body.object.shape)) return false;
        line.element = tried;
    }
    auto& [word, meaning] =
        examples_[std::string(field->type == Field::Type::material ? guess.value : guess.attribute)];
    if (word.empty() || guess.word.data() < word.data()) {
        word = guess.word;
        meaning = fmt::format("{}={}", guess.attribute, printable(value));
    }
    return true;
}

std::optional<GuessedAttributes::Image> GuessedAttributes::image_for(const std::string& name) {
    const auto [entry, is_new] = images_.try_emplace(name);
    try {
        if (const std::optional<std::string> found = is_new ? find_from_parents(folder_, name) : std::nullopt)
            entry->second = {*found, read_texture_(*found)};
    } catch (const std::runtime_error&) {
        // A guess must not stop the scene from opening. The field is then reported as ignored.
        entry->second.reset();
    }
    return entry->second;
}

void GuessedAttributes::warn(Problems& problems) const {
    if (examples_.empty()) return;
    std::map<const char*, std::string> in_order;
    std::string_view first = examples_.begin()->second.first;
    for (const auto& [kind, example] : examples_) {
        in_order[example.first.data()] = fmt::format("{} for {}", in_quotes(example.first), example.second);
        if (example.first.data() < first.data()) first = example.first;
    }
    std::string list;
    for (const auto& [place, text] : in_order) list += (list.empty() ? "" : ", ") + text;
    Problems own = problems.fork();
    own.warn("guess", {}, first,
             [&] { return "guessing at another program's fields, here and wherever they recur: taking " + list; });
    problems.merge(own);
}

}  // namespace minirt

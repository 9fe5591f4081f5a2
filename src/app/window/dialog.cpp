#include "app/window/dialog.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "app/window/platform/file_names.hpp"

namespace minirt {

void answer(std::optional<Dialog>& dialog, bool risky) {
    if (!dialog) return;
    Dialog asked = std::move(*dialog);
    dialog.reset();
    try {
        const std::filesystem::path path = asked.folder / typed_path(asked.name.value_or(""));
        if (asked.name && !path.has_filename()) throw std::runtime_error("Type a file's name, or click one.");
        for (const Dialog::Number& number : asked.numbers) {
            if (*number.value < 1 || *number.value > number.most)
                throw std::runtime_error(
                    fmt::format("{} must be a whole number from 1 to {}.", number.label, number.most));
        }
        (risky && asked.risky ? *asked.risky : asked.safe).act(path);
    } catch (const std::runtime_error& error) {
        asked.error = error.what();
        asked.is_new = true;
        dialog = std::move(asked);
    }
}

}  // namespace minirt

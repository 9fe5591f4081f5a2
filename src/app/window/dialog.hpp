#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace minirt {

/// A question that holds up everything else. Esc always cancels it.
struct Dialog {
    struct Answer {
        std::string label;
        /// Is given the typed path, if one was asked for. If it throws, the dialog stays and shows why.
        std::function<void(const std::filesystem::path&)> act;
    };

    /// A whole number to type, from 1 up.
    struct Number {
        std::string label;
        int* value;  ///< Kept alive by the safe answer.
        int most;
    };

    std::string title;
    std::string text;
    Answer safe;                     ///< Given by Enter.
    std::optional<Answer> risky;     ///< Loses something, so it takes a click.
    bool quit_key_discards = false;  ///< Whether Ctrl+Q gives the risky answer too.
    std::string cancel_label = "Cancel";
    std::vector<Number> numbers;

    std::optional<std::string> name;      ///< What has been typed, if the dialog asks for a file.
    std::filesystem::path folder;         ///< What `name` is relative to.
    std::vector<std::string> extensions;  ///< Of the files to offer.
    std::string error;
    bool is_new = true;
};

/// Closes the open dialog and acts on one of its answers, which may open another.
void answer(std::optional<Dialog>& dialog, bool risky);

}  // namespace minirt

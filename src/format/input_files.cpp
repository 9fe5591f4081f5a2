#include "format/input_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "format/text.hpp"
#include "format/tokens.hpp"
#include "minirt/image/atomic_file.hpp"

namespace minirt {
namespace {

namespace fs = std::filesystem;

/// Adds whatever may be a file's name on a line that may not have parsed: each word after the identifier, and each
/// with the few words before it, in case a name with spaces lacks its quotes. Objects' and materials' names are left
/// out, since there may be millions.
void add_possible_names(const Tokens& tokens, std::set<std::string_view>& names) {
    constexpr std::size_t most_words = 8;
    for (std::size_t last = 1; tokens.at(last).kind != Token::Kind::end; ++last) {
        if (tokens.at(last).kind != Token::Kind::word) continue;
        const Token& before = tokens.at(last - 1);
        if (before.kind == Token::Kind::key && (same_word(before.text, "name") || same_word(before.text, "material")))
            continue;
        for (std::size_t first = last; first > 0 && last - first < most_words; --first) {
            if (tokens.at(first).kind != Token::Kind::word) break;
            names.insert(tokens.text(first, last - first + 1));
        }
    }
}

std::set<std::string_view> possible_names(std::string_view bytes) {
    std::set<std::string_view> names;
    Tokens tokens;
    for (std::size_t offset = 0; offset < bytes.size();) {
        const std::string_view line = line_at(bytes, offset);
        tokens.split(line);
        add_possible_names(tokens, names);
        offset += line.size() + end_of(bytes, line).size();
    }
    return names;
}

/// A name that failed to load may have failed for its case alone.
bool may_mean(std::string_view word, const fs::path& folder, const fs::path& file) {
    std::string name = with_slashes(std::string(without_quotes(word)));
    std::erase(name, '"');
    const fs::path named = folder / name;
    if (same_file(named, file)) return true;
    std::error_code ignored;
    return !fs::exists(named, ignored) && fs::exists(file, ignored) &&
           same_word(named.filename().native(), file.filename().native()) &&
           same_file(named.parent_path() / ".", file.parent_path() / ".");
}

}  // namespace

bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    if (fs::exists(a, ignored) || fs::exists(b, ignored)) return fs::equivalent(a, b, ignored);
    const fs::path first = behind_links(a);
    const fs::path second = behind_links(b);
    return first.filename() == second.filename() &&
           fs::equivalent(first.parent_path() / ".", second.parent_path() / ".", ignored);
}

void require_not_named(const fs::path& output, const Scene& scene, const Source& source, const fs::path& folder) {
    const auto refuse = [&](std::string_view reason, std::string_view name) {
        throw std::runtime_error(fmt::format("cannot write {}: {} {}", output.string(), reason, in_quotes(name)));
    };
    for (const Texture& texture : scene.textures) {
        if (same_file(texture.path, output)) refuse("it would overwrite the scene's texture", texture.file);
    }
    for (const Model& model : scene.models) {
        if (same_file(model.path, output)) refuse("it would overwrite the scene's model", model.file);
        for (const fs::path& file : model.contents->files) {
            if (same_file(file, output)) refuse("it would overwrite a file of the model", model.file);
        }
    }
    if (!source.has_faulty_lines) return;
    for (const std::string_view name : possible_names(source.bytes)) {
        if (may_mean(name, folder, output)) refuse("the scene names it as", name);
    }
}

}  // namespace minirt

#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "format/foreign_fields.hpp"
#include "format/line.hpp"

namespace minirt {

/// Gives shapes the attributes that their extra fields seem to stand for, and says so in one warning.
class GuessedAttributes {
  public:
    /// `read_texture` gives an image's index in the scene, or throws `std::runtime_error`.
    GuessedAttributes(const Scene& scene, std::filesystem::path folder,
                      std::function<std::uint32_t(const std::string&)> read_texture)
        : scene_(scene), folder_(std::move(folder)), read_texture_(std::move(read_texture)) {}

    /// For a shape's line, from any thread. Returns whether it guessed anything; if not, it warns of the extra fields.
    bool apply(Line& line, Problems& problems);

    /// Once every line has been read.
    void warn(Problems& problems) const;

  private:
    struct Image {
        std::string name;
        std::uint32_t index;
    };

    bool take(Line& line, const Guess& guess);
    std::optional<Image> image_for(const std::string& name);

    const Scene& scene_;
    std::filesystem::path folder_;
    std::function<std::uint32_t(const std::string&)> read_texture_;
    std::mutex mutex_;
    std::map<std::string, std::optional<Image>> images_;

    /// For each kind of guess, the first field in the file that led to it, and what that was taken for.
    std::map<std::string, std::pair<std::string_view, std::string>> examples_;
};

}  // namespace minirt

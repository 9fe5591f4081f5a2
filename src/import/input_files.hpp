#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace minirt {

/// A model's file, and the other files that are read for it.
class InputFiles {
  public:
    InputFiles(std::filesystem::path model, std::vector<std::filesystem::path>& others)
        : model_(std::move(model)), others_(others) {}

    const std::filesystem::path& model() const { return model_; }

    /// A file that the model names, as `find_named_file` finds it.
    std::optional<std::filesystem::path> find(const std::string& name) const;

    /// As `find`, for a file that is about to be read. Lists it, and raises the process's limits by its size. Throws
    /// `std::runtime_error` if it is too large.
    std::optional<std::filesystem::path> use(const std::string& name);

  private:
    std::filesystem::path model_;
    std::vector<std::filesystem::path>& others_;
    std::size_t bytes_ = file_size(model_);
};

/// A file's bytes, which stay mapped until the process ends. Throws `std::system_error`.
std::string_view mapped_bytes(const std::filesystem::path& file);

}  // namespace minirt

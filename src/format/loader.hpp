#pragma once

#include <filesystem>
#include <stop_token>
#include <string_view>

#include "format/group_resolver.hpp"
#include "format/line_stream.hpp"
#include "format/name_resolver.hpp"

namespace minirt {

/// Warns of what these models are shown without.
void warn_of_omissions(std::span<const Model> models, Problems& problems);

/// Builds a scene from a file's lines. The first pass, as the bytes arrive, reads everything but the objects, which
/// it only counts. The second reads the objects in parallel, each straight into its slot.
class Loader {
  public:
    Loader(Scene& scene, Source& source, const std::filesystem::path& folder, Problems& problems,
           const ReadControl& control);

    /// Throws `Refusal`.
    void load(LineStream& lines);

    bool has_shapes() const;

  private:
    void take_line(std::string_view text);
    void report_unknown(std::string_view text, std::string_view identifier);
    void take_element(std::uint32_t start);
    Id id_for_line() const;
    void read_objects();
    std::vector<GroupResolver::Member> read_objects(std::uint32_t first, std::uint32_t last, Problems& problems);
    void aim_cameras();
    void check_stop() const;

    Scene& scene_;
    Source& source_;
    Problems& problems_;
    std::stop_token stop_;
    NameResolver resolver_;
    GroupResolver groups_;
    Line line_;
    bool has_lines_ = false;
};

}  // namespace minirt

#include "minirt/format/load.hpp"

#include <algorithm>
#include <new>

#include "format/loader.hpp"
#include "format/model/studio.hpp"
#include "minirt/format/asset_files.hpp"

namespace minirt {
namespace {

void warn_of_absences(const Scene& scene, bool has_shapes, Problems& problems) {
    Problems absences = problems.fork();
    if (scene.cameras.empty())
        absences.warn("camera", {}, {}, [] { return "there is no camera; looking at the objects"; });
    if (!has_shapes)
        absences.warn("shapes", {}, {}, [] { return "there are no shapes; this is an empty scene to add to"; });
    problems.merge(absences);
}

Loaded failure(Report report) { return {Scene(), Document(), std::move(report)}; }

/// `open` gives the lines, and fills the string that it is given with their bytes. `scene` may have assets already.
template <class Open>
Loaded load_lines(const std::string& name, const std::filesystem::path& path, const LoadOptions& options, Open open,
                  Scene scene = {}) {
    const auto source = std::make_shared<Source>();
    Problems problems(source->bytes, options.strictness);
    try {
        const Document document(source, path, options.folder);
        Loader loader(scene, *source, document.folder(), problems, {options.stop, options.progress});
        LineStream lines = open(source->bytes);
        loader.load(lines);
        const bool has_shapes = loader.has_shapes();
        const bool forgive = options.strictness == Strictness::lenient && has_shapes;
        if (forgive || !problems.has_errors()) warn_of_absences(scene, has_shapes, problems);
        warn_of_omissions(scene.models, problems);
        Report report = problems.report(name, forgive);
        source->has_faulty_lines = std::ranges::any_of(report.diagnostics, &Diagnostic::line);
        if (report.errors == 0) return {std::move(scene), document, std::move(report)};
        report.lenient_may_help = options.strictness == Strictness::normal && has_shapes;
        return failure(std::move(report));
    } catch (const Refusal& refusal) {
        return failure(problems.report(name, refusal));
    } catch (const std::bad_alloc&) {
        return failure(problems.report(name, Refusal{"there is not enough memory for this scene"}));
    }
}

/// The document has no path, so that saving asks for one.
Loaded load_in_studio(const std::filesystem::path& file, LoadOptions options) try {
    options.folder = file.parent_path();
    Scene scene;
    const std::uint32_t index = load_model(scene, *options.folder, file.filename(), {options.stop, options.progress});
    const std::string text = studio_scene(*scene.models[index].contents, scene.models[index].file);
    const auto open = [&](std::string& bytes) { return LineStream(bytes.assign(text)); };
    return load_lines(file, {}, options, open, std::move(scene));
} catch (const std::runtime_error& error) {
    return failure({file, {{.message = error.what()}}, 1});
} catch (const std::bad_alloc&) {
    return failure({file, {{.message = "there is not enough memory for this model"}}, 1});
}

}  // namespace

Loaded load_scene(const std::filesystem::path& file, const LoadOptions& options) {
    const auto open = [&](std::string& bytes) { return LineStream(bytes, file); };
    if (file == "-") return load_lines("standard input", {}, options, open);
    const std::optional<FileStamp> stamp = stamp_of(file);
    Loaded loaded = [&] {
        if (is_model_file(file)) return load_in_studio(file, options);
        return load_lines(file.string(), stamp ? file : "", options, open);
    }();
    loaded.stamp = stamp;
    return loaded;
}

Loaded parse_scene(std::string_view text, const std::string& name, const LoadOptions& options) {
    return load_lines(name, {}, options, [&](std::string& bytes) { return LineStream(bytes.assign(text)); });
}

}  // namespace minirt

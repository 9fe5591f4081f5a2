// docs/scene-format.md against the descriptions.

#include "format/scenes.hpp"
#include "minirt/scene/materials.hpp"
#include "support/temporary_folder.hpp"

namespace minirt::testing {
namespace {

std::string manual_text() { return contents_of(MINIRT_SOURCE_DIR "/docs/scene-format.md"); }

}  // namespace

TEST_CASE("the manual has every element and attribute") {
    const std::string manual = manual_text();
    for (const Description& description : descriptions()) {
        for (const std::string_view identifier : description.identifiers) {
            INFO(identifier);
            CHECK(contains(manual, "`" + std::string(identifier) + "`"));
        }
        for (const Field& field : description.fields) {
            INFO(description.noun << ' ' << field.name);
            if (field.role == Field::Role::attribute) CHECK(contains(manual, "`" + std::string(field.name) + "="));
        }
    }
}

TEST_CASE("the manual gives the built-in materials' values") {
    const std::string manual = manual_text();
    for (const NamedMaterial& built_in : built_in_materials()) {
        Scene scene;
        add_element(scene, NamedMaterial{"m", built_in.material});
        const std::string line = tidy_text(scene);
        const std::size_t start = std::string_view("material m ").size();
        const std::string values =
            line.size() > start ? "`" + line.substr(start, line.size() - start - 1) + "`" : "The defaults";
        INFO(values);
        CHECK(contains(manual, "| `" + built_in.name + "` | " + values + " |"));
    }
}

TEST_CASE("the manual's examples open without a warning") {
    const std::string manual = manual_text();
    const std::string_view fence = "```rt\n";
    int examples = 0;
    for (std::size_t at = manual.find(fence); at != std::string::npos; at = manual.find(fence, at), ++examples) {
        at += fence.size();
        opened(manual.substr(at, manual.find("```", at) - at), Strictness::strict);
    }
    CHECK(examples >= 4);
}

}  // namespace minirt::testing

#pragma once

#include "edit/lines.hpp"
#include "minirt/edit/editor.hpp"

namespace minirt::testing {

constexpr Id object_id(std::uint32_t index) { return {Id::Kind::object, index}; }
constexpr Id group_id(std::uint32_t index) { return {Id::Kind::group, index}; }
constexpr Id copy_id(std::uint32_t index) { return {Id::Kind::copy, index}; }

/// An editor on some text.
struct EditedText {
    explicit EditedText(const std::string& text) {
        Loaded loaded = parse_scene(text);
        INFO(to_text(loaded.report));
        REQUIRE(loaded.ok());
        editor = Editor(std::move(loaded.scene));
        document = std::move(loaded.document);
    }

    /// What a save would write.
    std::string text() const { return document.text(editor.scene(), editor.unsaved()); }

    Editor editor;
    Document document;
};

}  // namespace minirt::testing

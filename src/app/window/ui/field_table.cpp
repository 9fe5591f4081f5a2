#include "app/window/ui/field_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/window/actions/field_actions.hpp"
#include "app/window/actions/render_actions.hpp"
#include "app/window/ui/widgets.hpp"
#include "minirt/edit/keying.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/scene/groups.hpp"

namespace minirt {
namespace {

using theme::em;

enum class FieldSection : std::uint8_t { own, pattern, material, flags };

FieldSection section_of(const Field& field) {
    if (field.name == "hidden" || field.name == "locked") return FieldSection::flags;
    if (!field.of_material) return FieldSection::own;
    const bool is_pattern = field.type == Field::Type::material || field.type == Field::Type::colour ||
                            field.type == Field::Type::texture || field.name == "tile";
    return is_pattern ? FieldSection::pattern : FieldSection::material;
}

/// `in` needs a group to choose, and `role` a group to act on.
bool is_of_use(const Field& field, const Scene& scene, Id id) {
    if (field.name == "in") return std::ranges::any_of(scene.groups, [](const auto& slot) { return slot.has_value(); });
    return field.name != "role" || parent_of(scene, id);
}

/// Flat shapes have another field called "normal".
std::string_view row_name(const Field& field) {
    if (field.name == "in") return "in group";
    if (field.name == "group") return "copy of";
    return field.name == "normal" && field.type == Field::Type::texture ? "normal map" : field.name;
}

/// Whether each of a model's materials has a value of its own for this field, which the line leaves alone.
bool is_left_to_file(const Element& element, const Field& field) {
    const auto* body = std::get_if<Body>(&element);
    const bool is_in_files = field.name == "metallic" || field.name == "roughness" || field.name == "specular" ||
                             field.name == "transmit" || field.name == "ior";
    return is_in_files && body != nullptr && body->material.builds_on_file && body->material.base.empty() &&
           !is_written(field, element);
}

}  // namespace

void FieldTable::draw_selection(Workspace& workspace, Id lead) {
    const Scene& scene = workspace.editor.scene();
    const Element element = get_element(scene, lead).value();
    const std::vector<SharedField>& fields = fields_of_selection(workspace.editor, lead);
    const bool is_read_only = is_locked(scene, lead);
    ImGui::BeginChild("fields", {0, std::max(ImGui::GetContentRegionAvail().y, em(8))});
    ImGui::PushID(fmt::format("{} {}", static_cast<int>(lead.kind), lead.index).c_str());
    using enum FieldSection;
    for (const FieldSection section : {own, pattern, material, flags}) {
        ImGui::BeginDisabled(is_read_only && section != flags);
        for (const SharedField& shared : fields) {
            if (section_of(*shared.field) == section && is_of_use(*shared.field, scene, lead))
                draw_field(workspace, lead, element, shared, shared.field->get(element));
        }
        ImGui::EndDisabled();
        ImGui::Spacing();
    }
    ImGui::PopID();
    ImGui::EndChild();
}

void FieldTable::draw_render_settings(Workspace& workspace) {
    const Element line = workspace.editor.scene().render.value_or(RenderSettings{});
    const Element in_force = settings_in_force(workspace);
    for (const Field& field : describe(line).fields) {
        if (workspace.view.mode != DisplayMode::path && field.name == "exposure") continue;
        draw_field(workspace, render_line, line, {&field, {}, is_written(field, line)}, field.get(in_force));
    }
}

const std::vector<SharedField>& FieldTable::fields_of_selection(const Editor& editor, Id lead) {
    const State state{editor.shared_selection(), lead, editor.revision(), editor.structure_revision(), editor.time()};
    if (std::exchange(state_, state) != state) fields_ = shared_fields(editor.scene(), editor.selected_roots(), lead);
    return fields_;
}

void FieldTable::draw_field(Workspace& workspace, Id id, const Element& element, const SharedField& shared,
                            const Value& shown) {
    const Field& field = *shared.field;
    ImGui::PushID(&field);
    const bool is_set = field.role == Field::Role::attribute && field.type != Field::Type::model && shared.is_written;
    ImGui::AlignTextToFramePadding();
    plain_text(row_name(field), is_set ? theme::accent : theme::dim_text);
    if (is_set) tooltip("Click the name to clear this");
    if (is_set && ImGui::IsItemClicked()) {
        set_field(workspace, id, field, field.of_material ? Value() : field.get(describe(element).blank));
    }
    ImGui::SameLine(em(5.8F));
    if (has_keys(workspace.editor, id, field)) {
        const ImVec2 box = ImGui::GetCursorScreenPos();
        draw_diamond({box.x - em(0.45F), box.y + ImGui::GetFrameHeight() / 2}, em(0.28F), theme::accent);
    }
    if (!is_left_to_file(element, field)) {
        widget_.draw(workspace, id, shared, shown);
    } else if (ImGui::Button("From the file", {-1, 0})) {
        set_field(workspace, id, field, std::holds_alternative<double>(shown) ? shown : field.first_value);
    }
    ImGui::PopID();
}

}  // namespace minirt

#include "import/nodes.hpp"

#include <assimp/version.h>

#include <cmath>
#include <glm/trigonometric.hpp>
#include <span>
#include <stdexcept>

namespace minirt {
namespace {

/// One of the axes that an FBX file declares.
dvec3 fbx_axis(const aiScene& scene, const std::string& name, std::int32_t usual) {
    std::int32_t axis = usual;
    std::int32_t sign = 1;
    if (scene.mMetaData != nullptr) {
        scene.mMetaData->Get(name, axis);
        scene.mMetaData->Get(name + "Sign", sign);
    }
    return glm::dmat3(sign < 0 ? -1 : 1)[axis >= 0 && axis < 3 ? axis : usual];
}

/// Assimp turns COLLADA upright itself, and FBX only in some versions.
glm::dmat4 root_transform(const AssimpScene& source) {
    if (source.format == ModelFormat::fbx) {
        const dvec3 up = fbx_axis(source.scene, "UpAxis", 1);
        const dvec3 front = fbx_axis(source.scene, "FrontAxis", 2);
        return dot(up, front) == 0 ? glm::dmat4(transpose(glm::dmat3(cross(up, front), up, front))) : glm::dmat4(1);
    }
    const bool is_z_up = source.format == ModelFormat::stl || source.format == ModelFormat::three_mf;
    const glm::dmat4 turn = is_z_up ? glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0) : glm::dmat3(1);
    return turn * to_glm(source.scene.mRootNode->mTransformation);
}

}  // namespace

Nodes::Nodes(const AssimpScene& source) : source_(source), nodes_{{source.scene.mRootNode, root_transform(source)}} {
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        const auto [node, transform] = nodes_[i];
        by_name_.emplace(node->mName.C_Str(), i);
        for (const aiNode* child : std::span(node->mChildren, node->mNumChildren)) {
            if (child != nullptr) nodes_.push_back({child, transform * to_glm(child->mTransformation)});
        }
        if (nodes_.size() > limits::model_nodes) throw std::runtime_error("it is past the limit of a million nodes");
    }
}

// A skinned mesh follows its skeleton and not its node. Its vertices are in the rest pose already, so they go where the
// topmost bone puts them. FBX's nodes hold the pose of some frame, and there the mesh's own node is right.
std::optional<glm::dmat4> Nodes::rest_transform(const aiMesh& mesh) const {
    if (source_.format == ModelFormat::fbx) return std::nullopt;
    std::size_t topmost = nodes_.size();
    std::optional<glm::dmat4> transform;
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const auto found = by_name_.find(bone->mName.C_Str());
        if (found == by_name_.end() || found->second >= topmost) continue;
        topmost = found->second;
        transform = nodes_[topmost].transform * to_glm(bone->mOffsetMatrix);
    }
    return transform;
}

std::vector<Nodes::Placement> Nodes::placements() const {
    std::vector<std::vector<std::size_t>> users(source_.scene.mNumMeshes);
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        for (const unsigned mesh : std::span(nodes_[i].node->mMeshes, nodes_[i].node->mNumMeshes)) {
            if (mesh < users.size()) users[mesh].push_back(i);
        }
    }
    std::vector<Placement> placements;
    std::map<std::vector<std::size_t>, std::size_t> by_users;
    for (std::uint32_t mesh = 0; mesh < users.size(); ++mesh) {
        if (users[mesh].empty()) continue;
        if (const std::optional<glm::dmat4> rest = rest_transform(*source_.scene.mMeshes[mesh])) {
            placements.push_back({{mesh}, {*rest}});
            continue;
        }
        const auto [entry, is_new] = by_users.try_emplace(users[mesh], placements.size());
        if (is_new) {
            placements.emplace_back();
            for (const std::size_t node : users[mesh]) placements.back().transforms.push_back(nodes_[node].transform);
        }
        placements[entry->second].meshes.push_back(mesh);
    }
    return placements;
}

double Nodes::field_of_view(const aiCamera& camera) const {
    if (source_.gltf) {
        const auto found = source_.gltf->fields_of_view.find(camera.mName.C_Str());
        return found == source_.gltf->fields_of_view.end() ? 0 : found->second;
    }
    const bool is_halved =
        source_.format == ModelFormat::fbx && std::pair(aiGetVersionMajor(), aiGetVersionMinor()) >= std::pair(5U, 3U);
    return camera.mHorizontalFOV * (is_halved ? 2.0 : 1.0);
}

std::optional<Camera> Nodes::camera() const {
    for (const aiCamera* given : std::span(source_.scene.mCameras, source_.scene.mNumCameras)) {
        const auto node = by_name_.find(given->mName.C_Str());
        const double fov = glm::degrees(field_of_view(*given));
        if (node == by_name_.end() || !(fov >= 1 && fov <= 179)) continue;
        const glm::dmat4& transform = nodes_[node->second].transform;
        // In the node's space, an FBX camera looks along +x, and the others along -z.
        const dvec3 forward =
            normalize(source_.format == ModelFormat::fbx ? dvec3(transform[0]) : -dvec3(transform[2]));
        const dvec3 up = normalize(dvec3(transform[1]));
        const ViewAxes level = axes_of(forward);
        const double roll = glm::degrees(std::atan2(dot(up, level.right), dot(up, level.up)));
        if (!std::isfinite(roll) || !(length(transform[3]) < limits::magnitude)) continue;
        return Camera{.position = transform[3], .direction = forward, .fov = fov, .roll = std::round(roll * 100) / 100};
    }
    return std::nullopt;
}

}  // namespace minirt

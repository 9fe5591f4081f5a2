#pragma once

#include "format/model/imported_model.hpp"

namespace minirt {

/// The model with its images found and decoded, in parallel, and with the materials fitted to what those hold. An image
/// that cannot be read is a warning, and its maps are dropped.
ModelData with_images(ImportedModel imported, const ModelRequest& request);

}  // namespace minirt

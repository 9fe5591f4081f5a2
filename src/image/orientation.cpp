#include "image/orientation.hpp"

#include <libexif/exif-data.h>

#include <memory>
#include <new>
#include <string>

namespace minirt {
namespace {

/// From 1, which is upright, to 8.
int orientation_tag(std::string_view exif) {
    if (exif.empty()) return 1;
    const std::string block = std::string(exif_signature).append(exif);
    const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()), block.size()), exif_data_unref);
    if (!data) throw std::bad_alloc();
    const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    const int tag = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
    return tag >= 1 && tag <= 8 ? tag : 1;
}

}  // namespace

Orientation::Orientation(int width, int height, std::string_view exif) : width_(width), height_(height) {
    const int tag = orientation_tag(exif);
    mirrored_x_ = tag == 2 || tag == 3 || tag == 7 || tag == 8;
    mirrored_y_ = tag == 3 || tag == 4 || tag == 6 || tag == 7;
    transposed_ = tag >= 5;
}

}  // namespace minirt

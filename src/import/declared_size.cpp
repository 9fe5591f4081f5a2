#include "import/declared_size.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace minirt {
namespace {

[[noreturn]] void reject_short_file() { throw std::runtime_error("it is damaged (it ends early)"); }

void check_stl(std::ifstream& in, const ModelRequest& request) {
    std::string header(80, '\0');
    std::uint32_t triangles = 0;
    in.read(header.data(), std::ssize(header)).read(reinterpret_cast<char*>(&triangles), sizeof triangles);
    const std::uint64_t size = 84 + std::uint64_t{50} * triangles;
    if (size != file_size(request.file) && header.find("solid") != std::string::npos) return;  // It is text.
    if (size > file_size(request.file)) reject_short_file();
    if (triangles > request.most_triangles) throw std::runtime_error(std::string(too_many_triangles));
}

void check_ply(std::ifstream& in, const ModelRequest& request) {
    double least_bytes = 0;
    double count = 0;
    for (std::string line; std::getline(in, line);) {
        std::istringstream words(line);
        std::string keyword;
        std::string name;
        words >> keyword >> name;
        if (keyword == "end_header") break;
        if (keyword == "element") words >> count;
        if (keyword == "property") least_bytes += count;
        if (keyword == "element" && name == "face" && count > double(request.most_triangles))
            throw std::runtime_error(std::string(too_many_triangles));
    }
    if (!in || least_bytes > double(file_size(request.file))) reject_short_file();
}

}  // namespace

void check_declared_size(const ModelRequest& request, ModelFormat format) {
    std::ifstream in(request.file, std::ios::binary);
    if (format == ModelFormat::stl) check_stl(in, request);
    if (format == ModelFormat::ply) check_ply(in, request);
}

}  // namespace minirt

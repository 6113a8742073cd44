#include "render/device_soup.hpp"

namespace raypool::render {

void DeviceSoup::uploadAttributes(gpu::Heap& heap, const pack::Soup& soup) {
    const auto upload = [&](const auto& values, uint32_t bit) -> uint64_t {
        if (values.empty()) return 0;
        geometry_.attributes |= bit;
        return attributes_.emplace_back(heap.upload(values, "the scene's vertices")).address();
    };
    geometry_.normals = upload(soup.normals, interop::kWithNormals);
    geometry_.tangents = upload(soup.tangents, interop::kWithTangents);
    geometry_.firstUvs = upload(soup.uvs[0], interop::kWithFirstUvs);
    geometry_.secondUvs = upload(soup.uvs[1], interop::kWithSecondUvs);
    geometry_.colors = upload(soup.colors, interop::kWithColors);
}

void DeviceSoup::uploadTriangles(gpu::Heap& heap, const pack::Soup& soup) {
    triangles_ = heap.upload(soup.triangles, "the scene's triangles");
    vertices_ = heap.upload(soup.vertices, "the scene's vertex indices");
    notePlaces();
}

void DeviceSoup::uploadNodes(gpu::Heap& heap, const std::vector<interop::WideNode>& nodes) {
    nodes_ = heap.upload(nodes, "the scene's BVH");
    notePlaces();
}

void DeviceSoup::adopt(device_bvh::Arrays built) {
    nodes_ = gpu::Block(std::move(built.nodes));
    triangles_ = gpu::Block(std::move(built.triangles));
    vertices_ = gpu::Block(std::move(built.vertices));
    notePlaces();
}

void DeviceSoup::notePlaces() {
    geometry_.nodes = nodes_.address();
    geometry_.triangles = triangles_.address();
    geometry_.vertices = vertices_.address();
}

}  // namespace raypool::render

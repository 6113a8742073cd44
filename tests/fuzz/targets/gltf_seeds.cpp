#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/core.h>
#include <meshoptimizer.h>
#include <webp/encode.h>

#include "fuzz/targets/targets.hpp"
#include "import/samples.hpp"

namespace raypool::fuzz {
namespace {

using namespace test;

const Numbers kQuadNormals{0, 0, 1, 0, 0, 1, 0, 0.6, 0.8, 0, 0, 1};
const Numbers kQuadUvs{0, 1, 1, 1, 1, 0, 0, 0};

std::string addFloats(GltfSample& gltf, const Numbers& values, const std::string& type, int count) {
    return gltf.addAccessor(
        bytesOf(values),
        fmt::format(R"("type": "{}", "componentType": 5126, "count": {})", type, count));
}

std::string storageSeed() {
    GltfSample gltf({{"/bufferViews/0/byteStride", "12"},
                     {"/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}, "mode": 5})"},
                     {"/meshes/0/primitives/2", R"({"attributes": {"POSITION": 0}, "mode": 6})"},
                     {"/meshes/0/primitives/3", R"({"attributes": {"POSITION": 0}, "mode": 1})"},
                     {"/extensionsRequired", R"(["KHR_mesh_quantization"])"},
                     {"/extensionsUsed", R"(["KHR_xmp", "ACME_fur"])"}});
    gltf.edit({{kPrimitive + "/attributes/COLOR_0",
                gltf.addAccessor(std::string(16, 'x'), R"("type": "VEC4", "componentType": 5121,
                    "count": 4, "normalized": true, "byteOffset": 0)")},
               {"/accessors/0/sparse", R"({"count": 1, "values": {"bufferView": 0, "byteOffset": 4},
                    "indices": {"bufferView": 1, "byteOffset": 2, "componentType": 5123}})"}});
    return gltf.glb();
}

std::string nodesSeed() {
    GltfSample gltf(Edits{
        {"/nodes", R"([{"mesh": 0, "children": [1, 2], "scale": [1, -2, 1], "name": "a"},
            {"camera": 0, "translation": [0, 0, 5], "rotation": [0, 0.6, 0, 0.8],
             "extensions": {"KHR_lights_punctual": {"light": 0}}},
            {"camera": 1, "mesh": 0, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 3,2,1,1],
             "extensions": {"KHR_lights_punctual": {"light": 1}}}])"},
        {"/cameras", R"([{"type": "perspective", "perspective": {"yfov": 1, "aspectRatio": 2}},
            {"name": "b", "type": "orthographic", "orthographic": {"xmag": 1, "ymag": 2}}])"},
        {"/extensions/KHR_lights_punctual/lights", R"([{"type": "directional", "color": [1, 1, 0]},
            {"type": "spot", "intensity": 5, "range": 9,
             "spot": {"innerConeAngle": 0.2, "outerConeAngle": 0.5}}, {"type": "point"}])"}});
    const std::string copies = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes";
    gltf.edit({{copies, R"({"TRANSLATION": 0, "SCALE": 0})"},
               {copies + "/ROTATION", addFloats(gltf, Numbers(16, 0.5), "VEC4", 4)}});
    return gltf.glb();
}

std::string animationSeed() {
    GltfSample gltf(Edits{
        {"/nodes", R"([{"mesh": 0, "skin": 0, "children": [1], "weights": [0.5]}, {"mesh": 0}])"},
        {"/skins/0/joints", "[0, 1]"},
        {"/meshes/0/weights", "[1]"},
        {kPrimitive + "/targets", R"([{"POSITION": 0, "NORMAL": 0, "COLOR_0": 0}])"},
        {kPrimitive + "/attributes/COLOR_0", "0"},
        {"/animations/0", R"({"name": "Walk", "channels": [
            {"sampler": 0, "target": {"node": 1, "path": "translation"}},
            {"sampler": 1, "target": {"node": 1, "path": "rotation"}},
            {"sampler": 2, "target": {"node": 0, "path": "weights"}},
            {"sampler": 0, "target": {"node": 0, "path": "scale"}}], "samplers": [
            {"input": 2, "output": 3, "interpolation": "CUBICSPLINE"}, {"input": 2, "output": 4},
            {"input": 2, "output": 2, "interpolation": "STEP"}]})"}});
    addFloats(gltf, {1, 3}, "SCALAR", 2);
    addFloats(gltf, kQuadTriangles, "VEC3", 6);
    addFloats(gltf, {0, 0, 0, 1, 0, 0.6, 0, 0.8}, "VEC4", 2);
    const Numbers matrices = numbersOf<glm::vec4>({{1, 0, 0, 0},
                                                   {0, 1, 0, 0},
                                                   {0, 0, 1, 0},
                                                   {0, 0, 0, 1},
                                                   {2, 0, 0, 0},
                                                   {0, 1, 0, 0},
                                                   {0, 0, -1, 0},
                                                   {1, 2, 3, 1}});
    gltf.edit({{"/skins/0/inverseBindMatrices", addFloats(gltf, matrices, "MAT4", 2)}});
    gltf.addAttribute("NORMAL", kQuadNormals);
    gltf.addAttribute("JOINTS_0", numbersOf(std::vector(4, glm::vec4(0, 1, 0, 0))));
    gltf.addAttribute("WEIGHTS_0", Numbers(16, 0.25));
    return gltf.glb();
}

// In `material`, TEX stands for a texture.
std::string materialSeed(std::string material, bool withTangents = false) {
    for (size_t at = 0; (at = material.find("TEX")) != std::string::npos;) {
        material.replace(at, 3, R"({"index": 0})");
    }
    uint8_t* encoded = nullptr;
    const Texels texels{10, 20, 30, 102, 255, 0, 128, 255};
    const size_t size = WebPEncodeLosslessRGBA(texels.data(), 2, 1, 8, &encoded);
    const std::string webp(encoded, encoded + size);
    WebPFree(encoded);

    GltfSample gltf({{kPrimitive + "/material", "0"},
                     {"/materials", "[" + material + R"(, {"name": "b"}])"},
                     {"/extensions/KHR_materials_variants/variants/0/name", R"("c")"},
                     {kPrimitive + "/extensions/KHR_materials_variants/mappings",
                      R"([{"material": 1, "variants": [0]}])"},
                     {"/textures", R"([{"source": 0, "sampler": 0},
                           {"extensions": {"EXT_texture_webp": {"source": 1}}}])"},
                     {"/samplers/0", R"({"wrapS": 33071, "wrapT": 33648, "magFilter": 9728})"},
                     {"/images/0/uri", '"' + dataUriOf(pngOf(texels)) + '"'}});
    gltf.edit({{"/images/1/bufferView", gltf.addView(webp)}});
    gltf.addAttribute("TEXCOORD_0", kQuadUvs);
    if (withTangents) {
        gltf.addAttribute("TEXCOORD_1", kQuadUvs);
        gltf.addAttribute("NORMAL", kQuadNormals);
        gltf.addAttribute("TANGENT", Numbers(16, 1));
    }
    return gltf.glb();
}

std::vector<std::string> materialSeeds() {
    return {materialSeed(R"({"name": "a", "alphaMode": "MASK", "alphaCutoff": 0.4,
        "doubleSided": true, "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1],
            "metallicFactor": 0.5, "roughnessFactor": 0.5, "metallicRoughnessTexture": TEX,
            "baseColorTexture": {"index": 1, "texCoord": 1, "extensions": {"KHR_texture_transform":
                {"offset": [1, 0], "rotation": 1, "scale": [2, 2], "texCoord": 1}}}},
        "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": TEX,
        "emissiveFactor": [1, 1, 0], "emissiveTexture": TEX,
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 5}}})",
                         true),
            materialSeed(R"({"extensions": {"KHR_materials_ior": {"ior": 1.3},
        "KHR_materials_specular": {"specularFactor": 1, "specularColorFactor": [1, 2, 1],
            "specularTexture": TEX, "specularColorTexture": TEX},
        "KHR_materials_transmission": {"transmissionFactor": 1, "transmissionTexture": TEX},
        "KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 2,
            "attenuationColor": [1, 0.25, 0]},
        "KHR_materials_dispersion": {"dispersion": 0.2},
        "KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 0.3,
            "diffuseTransmissionColorFactor": [1, 0, 1], "diffuseTransmissionTexture": TEX}}})"),
            materialSeed(R"({"alphaMode": "BLEND", "extensions": {
        "KHR_materials_clearcoat": {"clearcoatFactor": 0.4, "clearcoatRoughnessFactor": 0.5,
            "clearcoatNormalTexture": TEX},
        "KHR_materials_sheen": {"sheenColorFactor": [0, 0, 0.6], "sheenRoughnessFactor": 0.7,
            "sheenColorTexture": TEX},
        "KHR_materials_anisotropy": {"anisotropyStrength": 0.8, "anisotropyRotation": -2,
            "anisotropyTexture": TEX},
        "KHR_materials_iridescence": {"iridescenceFactor": 0.9, "iridescenceIor": 1.7,
            "iridescenceThicknessMinimum": 50, "iridescenceThicknessMaximum": 60,
            "iridescenceThicknessTexture": TEX}}})"),
            materialSeed(R"({"extensions": {"KHR_materials_unlit": null,
        "KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 1, 0, 1], "diffuseTexture": TEX,
            "specularFactor": [1, 0.5, 0], "glossinessFactor": 0.5,
            "specularGlossinessTexture": TEX}}})"),
            materialSeed(R"({"extensions": {"KHR_materials_unlit": {}}})")};
}

std::string dracoSeed(int method) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    for (const auto kind : {draco::GeometryAttribute::POSITION, draco::GeometryAttribute::NORMAL}) {
        const int attribute = builder.AddAttribute(kind, 3, draco::DT_FLOAT32);
        for (uint32_t face = 0; face < 2; ++face) {
            const float* p = &kQuadTriangles[9 * face];
            builder.SetAttributeValuesForFace(attribute, draco::FaceIndex(face), p, p + 3, p + 6);
        }
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 10);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::NORMAL, 8);
    draco::EncoderBuffer stream;
    encoder.EncodeMeshToBuffer(*builder.Finalize(), &stream);

    GltfSample gltf({{kPrimitive + "/attributes/NORMAL", "0"},
                     {kPrimitive + "/extensions/KHR_draco_mesh_compression",
                      R"({"bufferView": 2, "attributes": {"POSITION": 0, "NORMAL": 1}})"}});
    gltf.addView({stream.data(), stream.size()});
    return gltf.glb();
}

std::string meshoptSeed(const std::string& indexMode, const std::string& filter) {
    const auto pack = [](GltfSample& gltf, int view, const Texels& stream, size_t size,
                         const std::string& members) {
        gltf.edit({{fmt::format("/bufferViews/{}/extensions/EXT_meshopt_compression", view),
                    fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}, {}}})",
                                gltf.buffer().size(), size, members)}});
        gltf.addView(bytesOf(stream).substr(0, size));
    };
    GltfSample gltf({{"/accessors/0/componentType", "5122"}, {"/bufferViews/0/byteStride", "8"}});
    Texels stream(999);
    const std::vector<int16_t> vertices{0, 0, 99, 99, 9, 0, 99, 99, 9, 9, 99, 99, 0, 9, 99, 99};
    pack(gltf, 0, stream, meshopt_encodeVertexBuffer(stream.data(), 999, vertices.data(), 4, 8),
         R"("mode": "ATTRIBUTES", "byteStride": 8, "count": 4, "filter": ")" + filter + '"');
    const std::vector<uint32_t> corners{0, 1, 2, 0, 2, 3};
    const size_t size = indexMode == "INDICES"
                            ? meshopt_encodeIndexSequence(stream.data(), 999, corners.data(), 6)
                            : meshopt_encodeIndexBuffer(stream.data(), 999, corners.data(), 6);
    pack(gltf, 1, stream, size, R"("byteStride": 2, "count": 6, "mode": ")" + indexMode + '"');
    return gltf.glb();
}

}  // namespace

std::vector<std::string> gltfSeeds() {
    std::vector<std::string> seeds = materialSeeds();
    seeds.insert(
        seeds.end(),
        {GltfSample().text(), storageSeed(), nodesSeed(), animationSeed(),
         dracoSeed(draco::MESH_SEQUENTIAL_ENCODING), dracoSeed(draco::MESH_EDGEBREAKER_ENCODING),
         meshoptSeed("TRIANGLES", "OCTAHEDRAL"), meshoptSeed("INDICES", "QUATERNION"),
         meshoptSeed("INDICES", "EXPONENTIAL")});
    return seeds;
}

}  // namespace raypool::fuzz

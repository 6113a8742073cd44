#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/core.h>
#include <meshoptimizer.h>
#include <webp/encode.h>

#include <glm/exponential.hpp>

#include "import/samples.hpp"

namespace raypool::test {
namespace {

const Texels kGlossyTexel{10, 20, 30, 102};

// A textured quad whose material has these extensions. In them, TEX stands for a texture.
Edits layered(std::string extensions) {
    for (size_t at = 0; (at = extensions.find("TEX")) != std::string::npos;) {
        extensions.replace(at, 3, R"({"index": 0})");
    }
    return {{kPrimitive + "/material", "0"},
            {"/materials/0/extensions", extensions},
            {"/textures/0/source", "0"},
            {"/images/0/uri", '"' + dataUriOf(pngOf(kGlossyTexel)) + '"'}};
}

scene::World layeredWorld(const std::string& extensions) {
    GltfSample gltf(layered(extensions));
    gltf.addAttribute("TEXCOORD_0", {0, 1, 1, 1, 1, 0, 0, 0});
    return gltf.load().world;
}

TEST(GltfLayers, EveryFactorIsRead) {
    const scene::Material m = layeredWorld(R"({
        "KHR_materials_ior": {"ior": 1.25},
        "KHR_materials_transmission": {"transmissionFactor": 0.1},
        "KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 2,
                                 "attenuationColor": [1, 0.25, 0]},
        "KHR_materials_dispersion": {"dispersion": 0.2},
        "KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 0.3,
                                               "diffuseTransmissionColorFactor": [1, 0.35, 1]},
        "KHR_materials_clearcoat": {"clearcoatFactor": 0.4, "clearcoatRoughnessFactor": 0.5,
                                    "clearcoatNormalTexture": {"index": 0, "scale": 0.55}},
        "KHR_materials_sheen": {"sheenColorFactor": [0, 0, 0.6], "sheenRoughnessFactor": 0.7},
        "KHR_materials_anisotropy": {"anisotropyStrength": 0.8, "anisotropyRotation": -2},
        "KHR_materials_iridescence": {"iridescenceFactor": 0.9, "iridescenceIor": 1.75,
            "iridescenceThicknessMinimum": 50, "iridescenceThicknessMaximum": 60}})")
                                  .materials.at(0);
    EXPECT_THAT(
        (Numbers{m.ior, m.transmission, m.dispersion, m.diffuseTransmission,
                 m.diffuseTransmissionColor.g, m.clearcoat, m.clearcoatRoughness,
                 m.clearcoatNormalScale, m.sheenColor.b, m.sheenRoughness, m.anisotropy,
                 m.anisotropyRotation, m.iridescence, m.iridescenceIor, m.thinnestFilmNm,
                 m.thickestFilmNm}),
        areNear({1.25, 0.1, 0.2, 0.3, 0.35, 0.4, 0.5, 0.55, 0.6, 0.7, 0.8, -2, 0.9, 1.75, 50, 60}));
    EXPECT_THAT(numbersOf(std::vector{exp(-2.0f * m.absorption)}), areNear({1, 0.25, 0}));
    EXPECT_TRUE(m.solid && m.doubleSided && !m.emitsFromBack);
}

TEST(GltfLayers, EachTextureFillsItsOwnSlot) {
    using M = scene::Material;
    const std::string coat = R"("KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoat)";
    const std::string sheen = R"("KHR_materials_sheen": {"sheenColorFactor": [1, 1, 1], "sheen)";
    const std::string film =
        R"("KHR_materials_iridescence": {"iridescenceFactor": 1, "iridescence)";
    const std::string leaf = R"("KHR_materials_diffuse_transmission":
        {"diffuseTransmissionFactor": 1, "diffuseTransmission)";
    const std::pair<std::string, std::optional<scene::Texture> M::*> cases[] = {
        {R"("KHR_materials_specular": {"specular)", &M::specularTexture},
        {R"("KHR_materials_specular": {"specularColor)", &M::specularColorTexture},
        {R"("KHR_materials_transmission": {"transmissionFactor": 1, "transmission)",
         &M::transmissionTexture},
        {R"("KHR_materials_anisotropy": {"anisotropyStrength": 1, "anisotropy)",
         &M::anisotropyTexture},
        {leaf, &M::diffuseTransmissionTexture},
        {leaf + "Color", &M::diffuseTransmissionColorTexture},
        {coat, &M::clearcoatTexture},
        {coat + "Roughness", &M::clearcoatRoughnessTexture},
        {coat + "Normal", &M::clearcoatNormalTexture},
        {sheen + "Color", &M::sheenColorTexture},
        {sheen + "Roughness", &M::sheenRoughnessTexture},
        {film, &M::iridescenceTexture},
        {film + "Thickness", &M::filmThicknessTexture},
    };
    for (const auto& [start, filled] : cases) {
        SCOPED_TRACE(start);
        const scene::World world = layeredWorld("{" + start + "Texture\": TEX}}");
        for (const auto slot : scene::kTextureSlots) {
            EXPECT_EQ((world.materials.at(0).*slot).has_value(), slot == filled);
        }
        EXPECT_EQ(!world.meshes.at(0)->tangents.empty(),
                  filled == &M::anisotropyTexture || filled == &M::clearcoatNormalTexture);
    }
}

TEST(GltfLayers, SpecialValuesMeanWhatTheSpecificationsSay) {
    const auto material = [](const std::string& text) {
        return layeredWorld(text).materials.at(0);
    };
    EXPECT_EQ(material(R"({"KHR_materials_ior": {"ior": 0}})").ior, 1e6f);
    EXPECT_TRUE(material(R"({"KHR_materials_unlit": {}})").unlit);
    EXPECT_FALSE(material(R"({"KHR_materials_volume": {"thicknessFactor": 1}})").solid);
    EXPECT_FALSE(material(R"({"KHR_materials_transmission": {"transmissionFactor": 1},
                              "KHR_materials_volume": {"attenuationDistance": 1}})")
                     .solid);
    const auto brushed = layeredWorld(R"({"KHR_materials_anisotropy": {"anisotropyStrength": 1}})");
    EXPECT_EQ(brushed.meshes.at(0)->tangents.at(0), glm::vec4(1, 0, 0, 1));
}

TEST(GltfLayers, GlossinessBecomesRoughness) {
    const scene::World world = layeredWorld(R"({"KHR_materials_pbrSpecularGlossiness": {
        "diffuseFactor": [0, 1, 0, 1], "specularFactor": [1, 0.5, 0], "glossinessFactor": 0.5,
        "specularGlossinessTexture": TEX}})");
    const scene::Material& m = world.materials.at(0);
    EXPECT_EQ((Numbers{m.baseColor.r, m.specularColor.g, m.ior, m.metallic, m.roughness}),
              (Numbers{0, 0.5, 1e6, 0, 1}));
    const auto texels = [&](const std::optional<scene::Texture>& texture) {
        return texture ? world.bitmaps.at(texture->bitmap)->rgba : Texels{};
    };
    EXPECT_EQ(texels(m.specularColorTexture), kGlossyTexel);
    EXPECT_EQ(texels(m.metallicRoughnessTexture).at(1), 255 - 51);
}

TEST(GltfImages, WebpIsDecodedAndBasisFallsBack) {
    const Texels other{1, 2, 3, 4};
    uint8_t* encoded = nullptr;
    const size_t size = WebPEncodeLosslessRGBA(other.data(), 1, 1, 4, &encoded);
    const std::string webp(encoded, encoded + size);
    WebPFree(encoded);

    GltfSample gltf(layered(R"({"KHR_materials_specular": {"specularTexture": TEX}})"));
    gltf.addAttribute("TEXCOORD_0", Numbers(8));
    gltf.edit({{"/images/1/bufferView", gltf.addView(webp)},
               {"/textures/0/extensions/KHR_texture_basisu/source", "1"}});
    EXPECT_EQ(gltf.load().world.bitmaps.at(0)->rgba, kGlossyTexel);
    gltf.edit({{"/textures/0/extensions/EXT_texture_webp/source", "1"}});
    EXPECT_EQ(gltf.load().world.bitmaps.at(0)->rgba, other);
    gltf.edit({{"/images/1/bufferView", gltf.addView(webp.substr(0, size - 6))}});
    EXPECT_THAT(gltf.load().warnings, isOneLineWith("the WebP image is damaged"));
    gltf.edit({{"/extensionsRequired", R"(["KHR_texture_basisu"])"}});
    expectRefusal(gltf.write(), "requires Basis Universal textures (KHR_texture_basisu)");
}

// The same triangles, in any order and from any corner.
void expectTheQuad(const importer::Imported& imported) {
    const Numbers n = placedTriangles(imported);
    ASSERT_EQ(n.size(), 18u);
    std::vector<glm::vec3> sums;
    for (size_t i = 0; i < n.size(); i += 9) {
        const glm::vec3 a(n[i], n[i + 1], n[i + 2]);
        const glm::vec3 b(n[i + 3], n[i + 4], n[i + 5]);
        const glm::vec3 c(n[i + 6], n[i + 7], n[i + 8]);
        sums.push_back(a + b + c + cross(b - a, c - a));
    }
    EXPECT_THAT(sums, testing::UnorderedElementsAre(glm::vec3(2, 1, 1), glm::vec3(1, 2, 1)));
}

const std::string kDracoPlace = kPrimitive + "/extensions/KHR_draco_mesh_compression";

std::string dracoQuad(int method) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int positions =
        builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int colors = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
    const Texels color{255, 51, 0};
    for (uint32_t face = 0; face < 2; ++face) {
        const float* p = &kQuadTriangles[9 * face];
        builder.SetAttributeValuesForFace(positions, draco::FaceIndex(face), p, p + 3, p + 6);
        builder.SetPerFaceAttributeValueForFace(colors, draco::FaceIndex(face), color.data());
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer buffer;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
    return {buffer.data(), buffer.size()};
}

TEST(GltfCompression, DracoGivesTheMeshOrNamesTheFault) {
    for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        GltfSample gltf({{"/extensionsRequired", R"(["KHR_draco_mesh_compression"])"},
                         {"/accessors/0/bufferView", "null"},
                         {"/accessors/1/bufferView", "null"},
                         {"/accessors/2", R"({"normalized": true})"},
                         {kPrimitive + "/attributes/COLOR_0", "2"},
                         {kDracoPlace + "/attributes", R"({"POSITION": 0, "COLOR_0": 1})"}});
        const std::string stream = dracoQuad(method);
        gltf.edit({{kDracoPlace + "/bufferView", gltf.addView(stream)}});
        expectTheQuad(gltf.load());
        EXPECT_EQ(gltf.load().world.meshes.at(0)->colors.at(0), glm::vec4(1, 0.2, 0, 1));

        gltf.edit({{kDracoPlace + "/attributes/COLOR_0", "7"}});
        expectRefusal(gltf.write(), "/attributes/COLOR_0 is 7, but the Draco data has no such");
        for (size_t size = 0; size < stream.size(); size += 3) {
            gltf.edit({{"/bufferViews/2/byteLength", std::to_string(size)}});
            expectRefusal(gltf.write(), kDracoPlace + " holds");
        }
        gltf.edit({{"/bufferViews/2/byteLength", "99"}, {"/accessors/1/count", "3"}});
        gltf.addView(std::string(99, ' '));
        expectRefusal(gltf.write(), "holds 2 triangles, but its primitive states 1");
    }
}

// Moves a view's bytes into a meshopt stream, and leaves it a buffer that has no data.
void packView(GltfSample& gltf, int view, const Texels& stream, const std::string& members) {
    const size_t offset = gltf.buffer().size();
    gltf.addView(bytesOf(stream));
    gltf.edit({{"/buffers/1/byteLength", "99"},
               {fmt::format("/bufferViews/{}/buffer", view), "1"},
               {fmt::format("/bufferViews/{}/extensions/EXT_meshopt_compression", view),
                fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}, {}}})", offset,
                            stream.size(), members)}});
}

TEST(GltfCompression, MeshoptGivesTheMeshOrNamesTheFault) {
    Numbers filtered(12);
    meshopt_encodeFilterExp(filtered.data(), 4, 12, 15, kQuadPositions.data());
    Texels vertices(999);
    vertices.resize(meshopt_encodeVertexBuffer(vertices.data(), 999, filtered.data(), 4, 12));
    const std::vector<uint32_t> corners{0, 1, 2, 0, 2, 3};
    Texels triangles(999);
    triangles.resize(meshopt_encodeIndexBuffer(triangles.data(), 999, corners.data(), 6));
    Texels sequence(999);
    sequence.resize(meshopt_encodeIndexSequence(sequence.data(), 999, corners.data(), 6));

    const std::string place = "/bufferViews/0/extensions/EXT_meshopt_compression";
    const auto write = [&](GltfSample& gltf) {
        packView(gltf, 0, vertices,
                 R"("mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "byteStride": 12, "count": 4)");
        packView(gltf, 1, triangles, R"("mode": "TRIANGLES", "byteStride": 2, "count": 6)");
    };
    GltfSample gltf;
    write(gltf);
    expectTheQuad(gltf.load());
    packView(gltf, 1, sequence, R"("mode": "INDICES", "byteStride": 2, "count": 6)");
    expectTheQuad(gltf.load());

    for (const auto& [member, value, words] : std::vector<std::array<std::string, 3>>{
             {"/byteLength", "20", " holds damaged meshopt data"},
             {"/byteStride", "6", "/byteStride is 6, which ATTRIBUTES does not allow"},
             {"/byteStride", "0", "/byteStride is 0"},
             {"/filter", R"("QUATERNION")", "/byteStride is 12, which QUATERNION does not allow"},
             {"/mode", R"("ZIP")", "/mode is \"ZIP\""},
             {"/count", "1e8", "/count is 100000000, which is more than"},
             {"/count", "1e15", "/count is 1000000000000000, which is more than"}}) {
        write(gltf);
        gltf.edit({{place + member, value}});
        expectRefusal(gltf.write(), place + words);
    }
}

}  // namespace
}  // namespace raypool::test

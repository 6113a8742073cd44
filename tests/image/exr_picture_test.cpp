#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>

#include <cmath>
#include <map>

#include "core/files.hpp"
#include "core/scratch.hpp"
#include "image/decode.hpp"
#include "image/image_files.hpp"

namespace raypool::test {
namespace {

using Values = std::map<std::string, float>;  // each channel has one throughout

class ExrPicture : public testing::Test {
protected:
    Image read(const std::vector<Values>& parts) {
        std::vector<Imf::Header> headers(parts.size(), header);
        for (size_t i = 0; i < parts.size(); ++i) {
            headers[i].setName(std::to_string(i));
            headers[i].setType(Imf::SCANLINEIMAGE);
            for (const auto& [name, value] : parts[i])
                headers[i].channels().insert(name, Imf::FLOAT);
        }
        {
            Imf::MultiPartOutputFile file(path.c_str(), headers.data(),
                                          static_cast<int>(parts.size()));
            for (int i = 0; i < file.parts(); ++i) {
                const Imath::Box2i& window = header.dataWindow();
                const size_t pixels = size_t{1} * (window.size().x + 1) * (window.size().y + 1);
                std::map<std::string, std::vector<float>> planes;
                Imf::FrameBuffer slices;
                for (const auto& [name, value] : parts[i]) {
                    planes[name].assign(pixels, value);
                    slices.insert(name, Imf::Slice::Make(Imf::FLOAT, planes[name].data(), window));
                }
                Imf::OutputPart part(file, i);
                part.setFrameBuffer(slices);
                part.writePixels(window.size().y + 1);
            }
        }
        return image::readPicture(path);
    }

    static Values rgb(const std::string& layer, float r, float g, float b) {
        return {{layer + "R", r}, {layer + "G", g}, {layer + "B", b}};
    }

    // The stored values below have four digits.
    static auto isOrange() {
        return testing::Pointwise(testing::FloatNear(1e-3f), {0.8, 0.2, 0.1, 1.0});
    }

    Scratch folder;
    std::filesystem::path path = folder / "a.exr";
    Imf::Header header{1, 1};
};

TEST_F(ExrPicture, EveryColourSpaceBecomesRec709) {
    Imf::addChromaticities(header, {});
    EXPECT_THAT(read({rgb("", 0.8, 0.2, 0.1)}).rgba, testing::ElementsAre(0.8f, 0.2f, 0.1f, 1));
    Imf::addChromaticities(header, {{0, 0}, {0, 0}, {0, 0}, {0, 0}});
    EXPECT_THAT(read({rgb("", 0.8, 0.2, 0.1)}).rgba, isOrange());
    Imf::addChromaticities(header, {{1, 0}, {0, 1}, {0, 0}, {1 / 3.0f, 1 / 3.0f}});
    EXPECT_THAT(read({rgb("", 0.4195, 0.3204, 0.1344)}).rgba, isOrange());
    Imf::addChromaticities(header,
                           {{0.7347, 0.2653}, {0, 1}, {0.0001, -0.077}, {0.32168, 0.33767}});
    EXPECT_THAT(read({rgb("", 0.4460, 0.2442, 0.1234)}).rgba, isOrange());
    EXPECT_EQ(readImage(path).rgba[0], 0.4460f) << "a comparison sees what is stored";
    EXPECT_TRUE(std::isfinite(read({rgb("", INFINITY, 1, 1)}).rgba[1]));

    // As Blender 5 converts and names them.
    for (const auto& [id, values] : {std::pair{"lin_ap1_scene", rgb("", 0.5631, 0.2408, 0.1254)},
                                     {"lin_rec2020_scene", rgb("", 0.5721, 0.2403, 0.1203)},
                                     {"lin_p3d65_scene", rgb("", 0.6935, 0.2199, 0.1192)}}) {
        header.insert("colorInteropID", Imf::StringAttribute(id));
        EXPECT_THAT(read({values}).rgba, isOrange()) << id;
    }
}

TEST_F(ExrPicture, TheFinishedLayerIsChosenAmongThePasses) {
    const Values combined = rgb("ViewLayer.Combined.", 0.8, 0.2, 0.1);
    Values passes = rgb("ViewLayer.AO.", 1, 1, 1);
    EXPECT_THAT(read({{{"depth.Z", 9}}, passes, combined}).rgba, isOrange());
    passes.insert(combined.begin(), combined.end());
    EXPECT_THAT(read({passes}).rgba, isOrange());
    EXPECT_THAT(image::decodeLinear(readFile(path)).rgba, isOrange());
    EXPECT_THAT(read({{{"sky.red", 0.8}, {"sky.green", 0.2}, {"sky.blue", 0.1}, {"Y", 5}}}).rgba,
                isOrange());
    EXPECT_THAT(([&] {
                    read({{{"N.X", 0}, {"N.Y", 1}}});
                }),
                isRefused(ErrorCode::InvalidInput, "only N.X, N.Y"));
}

TEST_F(ExrPicture, TheDisplayWindowIsThePicture) {
    header.displayWindow() = {{0, 0}, {1, 1}};
    header.dataWindow() = {{1, -3}, {5, 0}};
    EXPECT_THAT(read({rgb("", 1, 2, 3)}).rgba,
                testing::ElementsAre(0, 0, 0, 0, 1, 2, 3, 1, 0, 0, 0, 0, 0, 0, 0, 0));
    header.displayWindow() = {{0, 0}, {40000, 1}};
    EXPECT_THAT(([&] { read({rgb("", 1, 2, 3)}); }), isRefused(ErrorCode::InvalidInput, "40001x2"));
}

TEST_F(ExrPicture, ATextureHasStraightAlphaAndIsRefusedIfCut) {
    read({{{"R", 0.5}, {"G", 0}, {"B", 0}, {"A", 0.5}}});
    std::vector<uint8_t> file = readFile(path);
    EXPECT_THAT(image::decodeTexture(file).rgba,
                testing::ElementsAre(255, 255, 0, 0, 0, 0, 0, 128));
    for (file.pop_back(); file.size() > 7; file.resize(file.size() - 7)) {
        EXPECT_THAT([&] { image::decodeTexture(file); },
                    isRefused(ErrorCode::InvalidInput, "cut short"));
    }
}

}  // namespace
}  // namespace raypool::test

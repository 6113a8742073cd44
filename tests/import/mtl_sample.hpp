#pragma once

#include <string>

#include "import/samples.hpp"

namespace raypool::test {

inline const Texels kRed{200, 0, 0, 255};

class Mtl : public testing::Test {
protected:
    // A triangle whose OBJ begins with `head`.
    importer::Imported loadWith(const std::string& head) const {
        return importer::importScene(folder.write(
            "scene.obj", head + "\nv 0 0 0\nv 1 0 0\nv 1 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"));
    }

    // A triangle whose material has these statements.
    importer::Imported load(const std::string& statements) const {
        folder.write("scene.mtl", header + "newmtl a\n" + statements + "\n");
        return loadWith("mtllib scene.mtl\nusemtl a");
    }

    scene::Material material(const std::string& statements) const {
        return load(statements).world.materials.at(0);
    }

    Scratch folder;
    std::string header;  // of the MTL file
};

}  // namespace raypool::test

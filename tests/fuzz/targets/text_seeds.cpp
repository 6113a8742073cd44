#include "fuzz/targets/targets.hpp"
#include "jobs/batch/transforms.hpp"

namespace raypool::fuzz {

std::vector<std::string> posesSeeds() {
    const Camera plain{.eye = {1, 2, 3}};
    const Camera flat{.eye = {0, 0, 9}, .orthographicHeight = 2};
    return {
        jobs::describeTransforms({}, {}, {{plain, {8, 6}}, {plain, {5, 7}, "red", 0.5}}, {}),
        jobs::describeTransforms({}, {}, {{flat, {8, 6}}}, {}),
        R"({"camera_angle_x":0.7,"frames":[{"transform_matrix":[[0,0,2,5],[0,2,0,6],[-2,0,0,7]]},
            {"camera_angle_y":1,"transform_matrix":[[1,0,0,0],[0,1,0,0],[0,0,1,0],[0,0,0,1]]}]})",
        "\xEF\xBB\xBF// A comment\r\n"
        R"({"camera_model":"OPENCV_FISHEYE","w":20.0,"h":10,"fl_x":5,"fl_y":6,"cx":9,"cy":4,
            "k1":0.1,"k2":0,"p1":0, /* another */ "frames":[
            {"transform_matrix":[[1,0,0,1],[0,0.8,-0.6,2],[0,0.6,0.8,3]]},
            {"camera_model":"SIMPLE_PINHOLE","w":4,"h":4,
             "transform_matrix":[[1,0,0,1],[0,1,0,2],[0,0,1,3]]}]})",
    };
}

std::vector<std::string> checkpointSeeds() {
    const std::string film = std::string(40, '\0') + "\n\n=\xFF";
    return {"raypool checkpoint 1\n--bounces=12\n\n" + film,
            "raypool checkpoint 1\n--size=2x1\n--variant=a=b\nscene=0123456789abcdef\n\n" + film};
}

std::vector<std::string> objSeeds() {
    const std::string corners = "v 0 0 0\nv 1 0 0 1 0.5 0\nv 1 1 0\nv 0.6 0.4 0\nv 0 1 0\n";
    return {
        corners + "o a\ns 1\nf 1 2 3 4 5 # concave\ng b\ns off\nf -1 -2 \\\r\n-3\nl 1 2\np 1\n",
        "mtllib scene.mtl\n" + corners +
            "vt 0 0\nvt 1 0\nvt 1 1\nvn 0 0 1\nusemtl a\nf 1/1/1 2/2/1 3/3/1\n"
            "usemtl b\nf 1//1 3//1 5//1\n"
            "newmtl a\nKd 0.5 0.4 0.3\nKs 0.1 0.1 0.1\nKe 1 2 3\nNs 50\nd 0.5\nillum 2\n"
            "map_Kd -s 2 2 1 -o 0.5 0 0 -clamp on a.png\nmap_Bump -bm 2 b.png\nmap_d c.png\n"
            "newmtl b\nNi 1.5\nTr 0.9\nTf 1 0.5 1\nillum 7\nPr 0.2\nPm 0\nPs 0.3\nPc 1\nPcr 0.1\n"
            "aniso 0.5\nanisor 0.25\nnorm d.png\n",
        "# Blender 4.2.1 MTL File: 'None'\nmtllib old/scan.mtl\nv 500000.01 3 5400000.01\n"
        "v 500001.01 3 5400000.01\nv 500000.01 4 5400000.01\ns 1\nusemtl Paint #A\n"
        "f 1/0/0 2/0/0 3/0/0\nf 3 2 1\nnewmtl Paint #A # metal\nNs 250\nKa 0.5 0.5 0.5\n"
        "Kd undefined\nKs 1 1 1\nNi 2\nillum 6\nd 0.5\nPc 4\nmap_Ns e.png\nmap_refl f.png\n",
    };
}

}  // namespace raypool::fuzz

#include "jobs/dataset/bop.hpp"

namespace raypool::jobs {

BopIndex::BopIndex(const Dataset& dataset, const Numbering& numbering, IndexDrafts& drafts)
    : dataset_(dataset),
      numbering_(numbering),
      drafts_(drafts),
      files_{&drafts.emplace_back(dataset, "bop/scene_camera.json"),
             &drafts.emplace_back(dataset, "bop/scene_gt.json"),
             &drafts.emplace_back(dataset, "bop/scene_gt_info.json")},
      cameras_(*files_[0], "{"),
      poses_(*files_[1], "{"),
      measures_(*files_[2], "{") {}

void BopIndex::add(uint32_t number, Json described) {
    for (Json& pose : described.at("poses"))
        pose["obj_id"] = numbering_.models.at(pose.at("obj_id"));
    cameras_.add(number, described.at("camera"));
    poses_.add(number, described.at("poses"));
    measures_.add(number, described.at("measures"));
}

void BopIndex::finish() {
    for (Draft* file : files_) file->append("\n}\n");
    addModels();
}

void BopIndex::addModels() {
    std::map<uint32_t, Json> models;
    for (const auto& [model, id] : numbering_.models) models[id] = model;
    Draft& file = drafts_.emplace_back(dataset_, "bop/models/models_info.json");
    JsonList list(file, "{");
    for (const auto& [id, model] : models) {
        const std::string category = model.at(0);
        const std::string digest = model.at(1);
        Json info = Json::parse(readText(keptModelPath(dataset_, digest, ".json")));
        info["category"] = category;
        info["category_id"] = numbering_.categories.at(category);
        list.add(id, info);
        Draft& ply = drafts_.emplace_back(dataset_, fmt::format("bop/models/obj_{:06}.ply", id));
        ply.append(readText(keptModelPath(dataset_, digest, ".ply")));
        ply.close();
    }
    file.append("\n}\n");
}

}  // namespace raypool::jobs

#pragma once

#include <memory>

#include "api/scene/contents.hpp"

// How a scene's options shape all of its models. docs/scene-files.md has the rules.
namespace raypool::api {

// Reads a model, under those of the options that decide what is read.
std::shared_ptr<const Source> readSource(const std::filesystem::path& path,
                                         const LoadOptions& options);

// A scene of that file alone, or an empty one for a null `source`.
Contents contentsOfFile(const std::shared_ptr<const Source>& source, const LoadOptions& options);

// Throws InvalidArgument for options that would need a file to be read again.
void applyOptions(Contents& contents, const LoadOptions& options);

// An added model as the scene shows it. It is `own` itself if the options leave that alone.
std::shared_ptr<const Model> shapedBy(const Contents& contents,
                                      const std::shared_ptr<const Model>& own);

// Of the loaded file or of an added model. It also validates the group.
void poseGroup(const Contents& contents, Group& group, const Pose& pose);

// `has` is hasVariant or hasAnimation.
bool someModelHas(const Contents& contents,
                  bool (*has)(const importer::Imported&, const std::string&),
                  const std::string& name);

// Of the options' lights, those that take an object's id.
uint32_t countPanels(const LoadOptions& options);

// A point of the world, in the coordinates of the scene's objects and added lights.
Vector3 beforeFit(const Scene& scene, const Vector3& point);

// Also checks what only the whole can show.
Scene sceneOfContents(Contents contents);

}  // namespace raypool::api

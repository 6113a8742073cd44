// The table of settings, and the jobs that keywords become.
#include "python/convert.hpp"
#include "python/watch.hpp"

namespace raypool::python {
namespace {

JobKind kindOf(bool hasRig) {
    return hasRig ? JobKind::Batch : JobKind::Render;
}

nb::list describeSettings(bool hasRig) {
    nb::list rows;
    for (const Setting* setting : settingsFor(kindOf(hasRig))) {
        if (setting->isHidden || setting->isArgument) continue;
        nb::dict row;
        row["name"] = toPython(setting->name);
        row["value"] = toPython(setting->valueName);
        row["help"] = messageOf(setting->help);
        row["default"] = messageOf(setting->defaultText);
        row["group"] = toPython(setting->group);
        row["is_flag"] = setting->type == SettingType::Flag;
        row["is_interval"] = setting->type == SettingType::Interval;
        row["repeats"] = setting->repeats;
        rows.append(row);
    }
    return rows;
}

// Of a scene that is in memory, the settings are those that its file had when it was loaded.
void applyFiles(Job& job, const Scene* loaded, bool hasRig, bool hasCameras) {
    for (const Setting& row : allSettings()) {
        if (hasCameras && isSceneFile(job.input) && row.group == findSetting("eye").group)
            job.given[row.name];
    }
    if (loaded == nullptr) return applyConfig(job, kindOf(hasRig));
    const std::filesystem::path input = job.input;
    job.load.takesFileOptions = false;
    applyConfig(job, kindOf(hasRig));
    if (!job.load.additions.empty() || (job.input != input && job.input == job.config)) {
        throw Error(
            ErrorCode::InvalidArgument,
            "‹config› has objects, lights or materials, which only a scene's file can be given");
    }
    applySceneSettings(job, *loaded, kindOf(hasRig));
}

void bindWatch(nb::module_& module) {
    nb::class_<Watch>(module, "Watch")
        .def(nb::init<>())
        .def("cancel", &Watch::cancel)
        .def("progress", [](const Watch& watch) { return toPython(watch.progress()); })
        .def("take_messages", [](Watch& watch) {
            nb::list messages;
            for (const auto& [tone, message] : watch.takeMessages())
                messages.append(nb::make_tuple(tone >= Tone::Warning, messageOf(message)));
            return messages;
        });
}

}  // namespace

void bindJobs(nb::module_& module) {
    bindWatch(module);
    module.def("settings", describeSettings);

    nb::class_<Environment>(module, "Environment")
        .def("__init__",
             [](Environment* made, uint32_t width, uint32_t height, const Array<float>& rgba) {
                 new (made) Environment(std::make_shared<Image>(
                     Image{width, height, {rgba.data(), rgba.data() + rgba.size()}}));
             });

    nb::class_<Job>(module, "Job")
        .def(nb::init<>())
        .def("copy", [](const Job& job) { return job; })
        .def("set",
             [](Job& job, nb::handle name, nb::handle text, bool hasRig) {
                 applySetting(job, findSetting(bytesOfText(name), kindOf(hasRig)),
                              bytesOfText(text));
             })
        .def("text",
             [](const Job& job, nb::handle name) { return toPython(job.text(bytesOfText(name))); })
        .def("shapes_the_file",
             [](const Job& job, nb::handle name) {
                 const Setting& row = findSetting(bytesOfText(name));
                 return row.write(job) == row.write(Job{.load = job.load});
             })
        .def("apply_files", applyFiles, nb::arg().none(), nb::arg(), nb::arg())
        .def("read_all_uvs", [](Job& job) { job.load.spareUvs = true; })
        .def("check", checkJob)
        .def("set_environment",
             [](Job& job, const Environment& environment) {
                 job.settings.environment = environment;
                 job.environmentFile.clear();
             })
        .def("read_environment", [](const Job& job) {
            if (job.settings.environment) return job.settings.environment;
            return withoutGil([&] { return loadEnvironment(job.environmentFile); });
        });
}

}  // namespace raypool::python

#pragma once

#include <map>
#include <random>
#include <vector>

#include "render/ask.h"
#include "render/device_scene.hpp"
#include "render/kernel_cache.hpp"
#include "support/worlds.hpp"

namespace raypool::test {

using interop::Question;

inline constexpr uint32_t kAsk[] = {
#include "spirv/ask.inc"
};

// A world on the device, whose shaders answer questions.
class Oracle {
public:
    explicit Oracle(const scene::World& world, RenderSettings settings = {},
                    uint64_t mostCopied = pack::kMostCopiedTriangles) {
        scene_.update(std::make_shared<scene::World>(world), {.mostCopiedTriangles = mostCopied});
        if (!settings.environment) settings.environment = environmentMap(1, 1, {glm::vec3(1)});
        const View view;
        const render::Staging staging =
            scene_.stage({&view, 1}, settings, environment_.stage(settings));
        features_ = staging.features;
        frame_ = queue_.upload(std::vector{staging.frame}, "the frame");
    }

    std::vector<glm::vec4> ask(uint32_t what, const std::vector<Question>& questions) {
        const std::vector<uint32_t> constants = render::constantsOf(0, 0, features_, what);
        const gpu::Kernel& kernel =
            kernels_.try_emplace(what, device_, kAsk, constants, &frame_).first->second;
        const gpu::Buffer asked = queue_.upload(questions, "questions");
        const gpu::Buffer answers(device_, questions.size() * sizeof(glm::vec4), "answers");
        const interop::AskArguments arguments{asked.address(), answers.address(),
                                              static_cast<uint32_t>(questions.size())};
        queue_.submit([&](gpu::Commands& commands) {
            commands.dispatch(kernel, arguments.count / 64 + 1, arguments);
        });
        return queue_.download<glm::vec4>(answers);
    }

    // The densities, which are answers' fourth components, of `directions` in `setting`.
    std::vector<double> densities(uint32_t what, const std::vector<glm::dvec3>& directions,
                                  Question setting) {
        std::vector<Question> questions;
        for (const glm::dvec3& direction : directions)
            questions.emplace_back(setting).given = direction;
        std::vector<double> found;
        for (const glm::vec4& answer : ask(what, questions)) found.push_back(answer.w);
        return found;
    }

private:
    gpu::Device device_{"auto"};
    gpu::Queue queue_{device_};
    render::DeviceScene scene_{queue_};
    render::DeviceEnvironment environment_{queue_};
    gpu::Buffer frame_;
    interop::Features features_;
    std::map<uint32_t, gpu::Kernel> kernels_;
};

class Dice {
public:
    glm::vec3 operator()(float lo = 0, float hi = 1) {
        std::uniform_real_distribution<float> uniform(lo, hi);
        return {uniform(engine_), uniform(engine_), uniform(engine_)};
    }

private:
    std::mt19937 engine_{5};
};

}  // namespace raypool::test
